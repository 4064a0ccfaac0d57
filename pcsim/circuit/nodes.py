"""The nodes of a scalar circuit, as flat arrays."""

from typing import NamedTuple

import numpy as np

SUM = 0
PRODUCT = 1  # without children it is the constant 1
INDICATOR = 2  # parameters: the state
BERNOULLI = 3  # P(1)
CATEGORICAL = 4  # the probability of each state
GAUSSIAN = 5  # mean, standard deviation
POISSON = 6  # mean
HISTOGRAM = 7  # n + 1 breaks, n densities, the value outside; not necessarily normalised
LEAF_NAMES = {
    INDICATOR: "indicator",
    BERNOULLI: "Bernoulli",
    CATEGORICAL: "categorical",
    GAUSSIAN: "Gaussian",
    POISSON: "Poisson",
    HISTOGRAM: "histogram",
}


class Nodes(NamedTuple):
    """Children come before their parents, and the root is last. Kernels take this as it is."""

    kind: np.ndarray  # uint8
    variable: np.ndarray  # int32; -1 for a sum or product
    edge_start: np.ndarray  # int64; node n has the edges edge_start[n]:edge_start[n + 1]
    child: np.ndarray  # int32, by edge
    weight: np.ndarray  # float64, by edge; linear, and 1 under a product
    parameter_start: np.ndarray  # int64; the same scheme for a leaf's parameters
    parameter: np.ndarray  # float64


def parents(nodes: Nodes) -> np.ndarray:
    """By edge."""
    return np.repeat(np.arange(len(nodes.kind)), np.diff(nodes.edge_start))
