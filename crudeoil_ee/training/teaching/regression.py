"""Multinomial logistic regression from given starting logits, which scikit-learn's lacks."""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

_STEPS = 60


def regression(
    features: np.ndarray | csr_array,
    targets: np.ndarray,
    penalty: float,
    offsets: np.ndarray | float = 0.0,
) -> np.ndarray:
    """`targets` has each row's weight in the column of its class. The result has a row a feature
    and a column a class, and its logits add to `offsets`. There is no intercept."""
    totals = targets.sum(1, keepdims=True)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(-1, targets.shape[1]).astype(features.dtype)
        logs = log_softmax(features @ weights + offsets, 1)
        slopes = features.T @ (np.exp(logs) * totals - targets).astype(features.dtype)
        return penalty / 2 * flat @ flat - (logs * targets).sum(), penalty * flat + slopes.ravel()

    start = np.zeros(features.shape[1] * targets.shape[1])
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    weights: np.ndarray = found.x.reshape(-1, targets.shape[1]).astype(np.float32)
    return weights
