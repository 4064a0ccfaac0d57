"""The layers of a circuit in block form.

A block is a vector of circuit nodes over one scope. A layer makes F blocks of one width K. Blocks
are numbered through the layers in order, and the last block, of width 1, is the root. Weights are
linear and float64, block numbers int32.
"""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class LeafLayer:
    """out[f, k] is a leaf over variable[f], with parameters as in `nodes`."""

    kind: int
    variable: np.ndarray  # (F,)
    parameter: np.ndarray  # (F, K, P)


@dataclass(frozen=True, eq=False)
class ProductLayer:
    """out[f, k] = prod_c block[child[f, c]][k]"""

    child: np.ndarray  # (F, C)


@dataclass(frozen=True, eq=False)
class SumLayer:
    """out[f, k] = sum_i weight[f, k, i] * block[child[f]][i]"""

    child: np.ndarray  # (F,)
    weight: np.ndarray  # (F, K, I)


@dataclass(frozen=True, eq=False)
class EinsumLayer:
    """out[f, k] = sum_ij weight[f, k, i, j] * block[child[f, 0]][i] * block[child[f, 1]][j]"""

    child: np.ndarray  # (F, 2)
    weight: np.ndarray  # (F, K, I, J)


@dataclass(frozen=True, eq=False)
class MixingLayer:
    """out[f, k] = sum_c weight[f, k, c] * block[child[f, c]][k]"""

    child: np.ndarray  # (F, C)
    weight: np.ndarray  # (F, K, C)


Layer = LeafLayer | ProductLayer | SumLayer | EinsumLayer | MixingLayer
