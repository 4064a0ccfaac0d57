"""The design matrix that a batch of regressions shares."""

import numpy as np
from scipy import sparse

SPARSE_DENSITY = 0.08  # below it, sparse products are the faster
INTERCEPT_PENALTY = 0.25  # keeps the logit of a constant target finite


class Design:
    """Centred inputs and an intercept. Coefficients are (width, inputs + 1, targets), the
    intercept last, and predictors (width, rows, targets); all are float32."""

    def __init__(self, inputs: np.ndarray) -> None:
        self.rows, self.inputs = inputs.shape
        self.mean = inputs.mean(0, dtype=float).astype(np.float32)
        thin = np.count_nonzero(inputs) < SPARSE_DENSITY * inputs.size
        self._matrix = sparse.csr_array(inputs) if thin else inputs
        self.spectrum, self._basis = _principal_axes(inputs - self.mean)

    def predict(self, coefficients: np.ndarray) -> np.ndarray:
        plain = self.uncentred(coefficients)
        predictors = np.stack([self._matrix @ each[:-1] for each in plain])
        predictors += plain[:, -1:]
        return predictors

    def correlate(self, residuals: np.ndarray) -> np.ndarray:
        """The transpose of `predict`."""
        totals = residuals.sum(1, keepdims=True)
        products = np.stack([self._matrix.T @ each for each in residuals])
        return np.concatenate([products - self.mean[:, None] * totals, totals], axis=1)

    def uncentred(self, coefficients: np.ndarray) -> np.ndarray:
        """The same function, of the inputs as they are."""
        plain = coefficients.copy()
        plain[:, -1] -= self.mean @ coefficients[:, :-1]
        return plain

    def penalties(self, penalty: float) -> np.ndarray:
        return np.array([penalty] * self.inputs + [INTERCEPT_PENALTY], np.float32)[:, None]

    def solve(self, gradient: np.ndarray, weight: np.ndarray, penalty: float) -> np.ndarray:
        """The Newton step if all rows had one IRLS weight, given for each target."""
        slopes = gradient[:, :-1]
        along = self._basis.T @ slopes
        inverse = 1 / (self.spectrum[:, None] * weight + penalty)
        if len(self.spectrum) == self.inputs:
            step = self._basis @ (inverse * along)
        else:
            step = self._basis @ ((inverse - 1 / penalty) * along) + slopes / penalty
        intercept = gradient[:, -1:] / (self.rows * weight + INTERCEPT_PENALTY)
        return np.concatenate([step, intercept], axis=1)

    def unexplained(self, penalty: float) -> float:
        """The share of the rows' degrees of freedom that a ridge regression leaves unused."""
        used = 1 + float((self.spectrum / (self.spectrum + penalty)).sum())
        return max(1 - used / self.rows, 0.1 / self.rows)


def _principal_axes(centred: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Eigenvalues and eigenvectors of the Gram matrix, by way of its smaller side."""
    rows, inputs = centred.shape
    if inputs <= rows:
        spectrum, basis = np.linalg.eigh(centred.T @ centred)
        return spectrum.clip(0), basis
    spectrum, basis = np.linalg.eigh(centred @ centred.T)
    kept = spectrum > 1e-5 * abs(spectrum[-1])
    return spectrum[kept], centred.T @ (basis[:, kept] / np.sqrt(spectrum[kept]))
