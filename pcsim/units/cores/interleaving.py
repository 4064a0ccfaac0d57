"""Several inferences in one graph, and back."""

import numpy as np

from pcsim.errors import InputError
from pcsim.lower.depths import depth_first
from pcsim.lower.opgraph import OpGraph


def interleaved(graph: OpGraph, copies: int) -> OpGraph:
    """Copies that share the constants. Inputs and outputs are listed copy by copy."""
    inputs, copy = graph.inputs * copies, np.arange(copies)
    constants = inputs + np.arange(len(graph.constants))
    results = inputs + len(constants) + np.arange(graph.operations * copies)
    number = np.vstack(
        [
            np.arange(graph.inputs)[:, None] + graph.inputs * copy,
            np.repeat(constants, copies).reshape(-1, copies),
            results.reshape(-1, copies),
        ]
    ).astype(np.int32)
    return OpGraph(
        inputs,
        graph.constants,
        np.repeat(graph.operation, copies),
        number[graph.left].ravel(),
        number[graph.right].ravel(),
        number[graph.outputs].T.ravel(),
    )


def first_copy(graph: OpGraph, copies: int) -> OpGraph:
    """One inference of an interleaved graph, all of whose inferences must compute alike."""
    if copies == 1:
        return graph
    graph = depth_first(graph)  # now the copies follow each other
    inputs, operations = graph.inputs // copies, graph.operations // copies
    numbering = [
        np.arange(graph.inputs) % max(inputs, 1),
        inputs + np.arange(len(graph.constants)),
        inputs + len(graph.constants) + np.arange(graph.operations) % max(operations, 1),
    ]
    number = np.concatenate(numbering).astype(np.int32)
    left, right = number[graph.left[:operations]], number[graph.right[:operations]]
    outputs = number[graph.outputs[: len(graph.outputs) // copies]]
    one = OpGraph(inputs, graph.constants, graph.operation[:operations], left, right, outputs)
    expected = depth_first(interleaved(one, copies))
    parts = "operation", "left", "right", "outputs"
    if not all(np.array_equal(getattr(graph, part), getattr(expected, part)) for part in parts):
        raise InputError("the program is illegal: its inferences do not all compute the same")
    return one
