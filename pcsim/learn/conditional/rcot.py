"""RCoT, the randomised conditional correlation test (Strobl, Zhang and Visweswaran, 2019).

Features and residuals belong to a variable, so all pairs of targets share two matrix products:
one for their statistics, and one for the null distributions.
"""

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.spatial.distance import pdist

from pcsim.learn.conditional.chi_square_sums import tail_probability

EVIDENCE_FEATURES = 100
TARGET_FEATURES = 5
BANDWIDTH_ROWS = 500
RIDGE = 1e-8  # for each row
PAIRS_AT_ONCE = 20_000


def rcot(targets: np.ndarray, evidence: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The p-value of "independent given the evidence" for each pair of columns of `targets`.

    A missing target takes its row out of that target's pairs.
    """
    rows, count = targets.shape
    basis = _evidence_features(evidence, min(EVIDENCE_FEATURES, rows // 4), random)
    present = ~np.isnan(targets)
    residuals = _residuals_where(present, _target_features(targets, random), basis)
    # The regression uses up degrees of freedom, which the moments of its residuals do not show.
    unused = (1 - (basis.shape[1] + 1) / present.sum(0).clip(1)).clip(0)
    products = _feature_products(residuals)
    p_values = np.ones((count, count))
    step = max(1, PAIRS_AT_ONCE // count)
    for start in range(0, count, step):
        block = slice(start, start + step)
        statistic = (_cross_products(residuals, block) ** 2).sum((2, 3))
        moments = _cross_products(products, block)
        first, second = np.triu_indices(len(statistic), 1, count - start)
        weights = _null_weights(moments[first, second], residuals.shape[2])
        correction = np.minimum(unused[start + first], unused[start + second])
        found = tail_probability(weights, correction * statistic[first, second])
        p_values[start + first, start + second] = p_values[start + second, start + first] = found
    return p_values


def _evidence_features(evidence: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    points = _standardised(evidence)
    return _standardised(_fourier_features(points, count, random))


def _target_features(targets: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """(rows, targets, features). Every function of a binary target is linear in it."""
    points = _standardised(targets)
    if (np.isin(targets, (0, 1)) | np.isnan(targets)).all():
        return points[:, :, None]
    features = [_fourier_features(column[:, None], TARGET_FEATURES, random) for column in points.T]
    return _standardised(np.stack(features, axis=1))


def _fourier_features(points: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Of a Gaussian kernel as wide as the median distance between distinct points."""
    distances = pdist(points[random.permutation(len(points))[:BANDWIDTH_ROWS]])
    width = np.median(distances[distances > 0]) if distances.any() else 1.0
    frequencies = random.normal(size=(points.shape[1], count)) / width
    return np.cos(points @ frequencies + random.uniform(0, 2 * np.pi, count))


def _standardised(values: np.ndarray) -> np.ndarray:
    """Missing values, and constant columns, become 0."""
    known = np.maximum(np.isfinite(values).sum(0), 1)
    centred = np.nan_to_num(values - np.nansum(values, 0) / known)
    deviation = np.sqrt((centred**2).sum(0) / known)
    return centred / np.where(deviation > 1e-9, deviation, np.inf)


def _residuals_where(present: np.ndarray, features: np.ndarray, basis: np.ndarray) -> np.ndarray:
    """A target with gaps is regressed on its own rows, or the evidence's effect would remain."""
    residuals = _residuals(features, basis) * present[:, :, None]
    for target in np.flatnonzero(present.any(0) & ~present.all(0)):
        rows = present[:, target]
        own, known = features[rows, target], basis[rows]
        residuals[rows, target] = _residuals(own - own.mean(0), known - known.mean(0))
    return residuals


def _residuals(features: np.ndarray, basis: np.ndarray) -> np.ndarray:
    flat = features.reshape(len(features), -1)
    gram = basis.T @ basis + RIDGE * len(basis) * np.eye(basis.shape[1])
    fitted = basis @ cho_solve(cho_factor(gram), basis.T @ flat)
    return (flat - fitted).reshape(features.shape)


def _feature_products(residuals: np.ndarray) -> np.ndarray:
    """Each target's residuals times one another, each pair once."""
    first, second = np.triu_indices(residuals.shape[2])
    return np.ascontiguousarray(residuals[:, :, first] * residuals[:, :, second])


def _cross_products(values: np.ndarray, block: slice) -> np.ndarray:
    """Sums over rows, (block's targets, targets from the block's first on, width, width)."""
    rows, _, width = values.shape
    left, right = values[:, block].reshape(rows, -1), values[:, block.start :].reshape(rows, -1)
    return (left.T @ right).reshape(left.shape[1] // width, width, -1, width).swapaxes(1, 2)


def _null_weights(moments: np.ndarray, width: int) -> np.ndarray:
    """The eigenvalues of the covariance of a pair's cross products, from its fourth moments."""
    product = np.zeros((width, width), int)
    product[np.triu_indices(width)] = np.arange(moments.shape[1])
    product = np.maximum(product, product.T)
    covariance = moments[:, product[:, None, :, None], product[None, :, None, :]]
    return np.linalg.eigvalsh(covariance.reshape(-1, width**2, width**2)).clip(0)
