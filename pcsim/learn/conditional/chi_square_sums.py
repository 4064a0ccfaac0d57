"""Tails of weighted sums of chi-square variables, by the method of Lindsay, Pilla and Basak (2000).

The sum is replaced by a mixture of four gamma distributions of one shape, with the same first
eight moments. All sums are handled together; arrays have the sums along their last axis.
"""

import math

import numpy as np
from scipy.special import erfc, gammaincc

COMPONENTS = 4
BISECTIONS = 24


def tail_probability(weights: np.ndarray, statistic: np.ndarray) -> np.ndarray:
    """P(sum_k weights[n, k] * Z_k^2 > statistic[n]) for independent standard normal Z."""
    mean = weights.sum(1)
    result = np.ones(len(mean))
    varies = mean > 1e-12
    weights, statistic = weights[varies] / mean[varies, None], statistic[varies] / mean[varies]
    if weights.shape[1] == 1:
        result[varies] = erfc(np.sqrt(statistic / 2))
    else:
        spread, means, shares = _gamma_mixture(_moments(weights))
        result[varies] = (shares * gammaincc(1 / spread, statistic / (means * spread))).sum(0)
    return result.clip(0, 1)


def _moments(weights: np.ndarray) -> np.ndarray:
    orders = range(1, 2 * COMPONENTS + 1)
    cumulants = {r: 2 ** (r - 1) * math.factorial(r - 1) * (weights**r).sum(1) for r in orders}
    moments = [np.ones(len(weights))]
    for r in orders:
        terms = (math.comb(r - 1, k - 1) * cumulants[k] * moments[r - k] for k in range(1, r + 1))
        moments.append(np.sum(list(terms), axis=0))
    return np.array(moments)


def _gamma_mixture(moments: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The inverse of the common shape, and the components' means and shares.

    That inverse is the largest for which the means still have a distribution. Gaussian quadrature
    of that distribution (Golub and Welsch) then gives them.
    """
    low, high = np.zeros(moments.shape[1]), moments[2] - 1
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        feasible = (_eliminated(moments, middle).diagonal() > 0).all(1)
        low, high = np.where(feasible, middle, low), np.where(feasible, high, middle)
    upper = _eliminated(moments, low)
    pivots = upper.diagonal()[:, :COMPONENTS]
    index = np.arange(COMPONENTS)
    jacobi = np.zeros((len(low), COMPONENTS, COMPONENTS))
    jacobi[:, index, index] = np.diff(upper.diagonal(1) / pivots, prepend=0)
    jacobi[:, index[1:], index[:-1]] = np.sqrt(pivots[:, 1:] / pivots[:, :-1])
    means, vectors = np.linalg.eigh(jacobi)
    return low, means.T.clip(1e-12), vectors[:, 0].T ** 2


def _eliminated(moments: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """The Hankel matrix of the moments of the means, after Gaussian elimination."""
    growth = 1 + np.maximum(np.arange(len(moments)) - 1, 0)[:, None] * spread
    order = np.arange(COMPONENTS + 1)
    matrix = (moments / growth.cumprod(0))[order[:, None] + order]
    with np.errstate(divide="ignore", invalid="ignore"):
        for k in range(COMPONENTS):
            matrix[k + 1 :] -= matrix[k + 1 :, k, None] / matrix[k, k] * matrix[k]
    return matrix
