"""Seeded random circuits, and their values by the definition, for tests of any package."""

import itertools
import math

import numpy as np

from pcsim.circuit import nodes as kinds
from pcsim.circuit.builder import NodeBuilder
from pcsim.circuit.circuit import Circuit
from pcsim.circuit.layers import EinsumLayer, LeafLayer, MixingLayer, ProductLayer, SumLayer
from pcsim.circuit.tensor_graph import TensorGraph
from pcsim.circuit.variables import Variable

DISCRETE = tuple(Variable(cardinality=states) for states in (2, 3, 2, 2, 4))
MIXED = (Variable(), Variable("count", 0), Variable(cardinality=3), Variable("continuous", 0))


def binary(count):
    return (Variable(),) * count


def random_circuit(seed, variables=DISCRETE, *, deterministic=False, normalised=True):
    """A smooth, decomposable DAG. Only discrete variables can be deterministic."""
    random, builder, made = np.random.default_rng(seed), NodeBuilder(), {}

    def weights(count):
        return random.dirichlet(np.ones(count)) * (1 if normalised else random.uniform(0.3, 3))

    def decision(variable, rest):
        states = range(variables[variable].cardinality)
        branches = [builder.leaf(kinds.INDICATOR, variable, [state]) for state in states]
        if rest:
            branches = [builder.product([branch, factors(rest)]) for branch in branches]
        return builder.sum(branches, weights(len(branches)))

    def factors(scope):
        parts = np.array_split(random.permutation(scope), min(len(scope), random.integers(2, 4)))
        return builder.product([node(tuple(sorted(part.tolist()))) for part in parts])

    def new_node(scope):
        if deterministic or (variables[scope[0]].kind == "discrete" and random.random() < 0.2):
            return decision(scope[0], scope[1:])
        if len(scope) == 1:
            kind, parameters = _random_leaves(random, variables[scope[0]], 1)
            return builder.leaf(kind, scope[0], parameters[0])
        children = [factors(scope) for _ in range(random.integers(1, 4))]
        return builder.sum(children, weights(len(children)))

    def node(scope):
        if scope not in made or random.random() < 0.6:
            made[scope] = new_node(scope)
        return made[scope]

    node(tuple(range(len(variables))))
    return Circuit(variables, builder.nodes())


def random_tensor_graph(seed, variables=DISCRETE, width=3):
    """A normalised model of two or more variables, with every kind of layer."""
    random, count = np.random.default_rng(seed), len(variables)

    def weights(*shape):
        return random.dirichlet(np.ones(math.prod(shape[2:])), shape[:2]).reshape(shape)

    layers = []
    for position, variable in enumerate(variables):
        kind, parameters = _random_leaves(random, variable, width)
        layers.append(LeafLayer(kind, np.array([position]), parameters[None]))
    orders = np.array([random.permutation(count) for _ in range(2)])
    layers += [ProductLayer(orders[:, : count // 2]), ProductLayer(orders[:, count // 2 :])]
    halves = count + np.array([[0, 2], [1, 3]])
    return TensorGraph(
        variables,
        [
            *layers,
            EinsumLayer(halves, weights(2, width + 1, width, width)),
            MixingLayer(count + np.array([[4, 5]]), weights(1, width + 1, 2)),
            SumLayer(np.array([count + 6]), weights(1, 1, width + 1)),
        ],
    )


def _random_leaves(random, variable, count):
    if variable.kind == "count":
        return kinds.POISSON, random.uniform(0.5, 6, (count, 1))
    if variable.kind == "continuous":
        return kinds.GAUSSIAN, random.uniform([-2, 0.5], [2, 2], (count, 2))
    if variable.cardinality == 2 and random.random() < 0.7:
        return kinds.BERNOULLI, random.uniform(0.05, 0.95, (count, 1))
    return kinds.CATEGORICAL, random.dirichlet(np.ones(variable.cardinality), count)


def random_rows(seed, variables, count=20, missing=0.0):
    """Rows of legal values, with that share of the cells empty."""
    random = np.random.default_rng(seed)
    columns = [
        random.normal(size=count)
        if variable.kind == "continuous"
        else random.integers(variable.cardinality or 8, size=count)
        for variable in variables
    ]
    rows = np.array(columns, float).T
    return np.where(random.random(rows.shape) < missing, np.nan, rows)


def all_states(variables):
    return np.array(list(itertools.product(*(range(v.cardinality) for v in variables))), float)


def linear_values(circuit, rows):
    """The root's value on each row, from the definitions. Only a density's cell may be empty."""
    nodes, values = circuit.nodes, []
    for node, kind in enumerate(nodes.kind):
        edges = slice(*nodes.edge_start[node : node + 2])
        children = np.array([values[child] for child in nodes.child[edges]]).reshape(-1, len(rows))
        if kind == kinds.SUM:
            values.append(nodes.weight[edges] @ children)
        elif kind == kinds.PRODUCT:
            values.append(children.prod(axis=0))
        else:
            parameters = nodes.parameter[slice(*nodes.parameter_start[node : node + 2])]
            column = rows[:, nodes.variable[node]]
            values.append(np.array([_leaf_value(kind, parameters, x) for x in column]))
    return values[-1]


def _leaf_value(kind, p, x):
    if math.isnan(x):
        return 1.0
    return {
        kinds.INDICATOR: lambda: float(x == p[0]),
        kinds.BERNOULLI: lambda: p[0] if x else 1 - p[0],
        kinds.CATEGORICAL: lambda: p[int(x)],
        kinds.GAUSSIAN: lambda: math.exp(-(((x - p[0]) / p[1]) ** 2) / 2) / p[1] / math.tau**0.5,
        kinds.POISSON: lambda: p[0] ** x * math.exp(-p[0]) / math.factorial(int(x)),
    }[kind]()


def completions(variables, row):
    """Every way to fill the row's empty discrete cells."""
    choices = [
        range(variable.cardinality) if math.isnan(x) and variable.kind == "discrete" else [x]
        for variable, x in zip(variables, row, strict=True)
    ]
    return np.array(list(itertools.product(*choices)), float)


def brute_force(circuit, rows):
    """Each row's log probability, by adding up its completions."""
    totals = [linear_values(circuit, completions(circuit.variables, row)).sum() for row in rows]
    with np.errstate(divide="ignore"):
        return np.log(totals)
