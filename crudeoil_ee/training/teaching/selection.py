"""Chooses the uses of trigger words whose labels would teach the most."""

import numpy as np

# The variance of a label's noise, against features of about length 2.
_NOISE = 0.5
# Small, since a model that was taught 20 examples is often sure and wrong.
_DOUBT_POWER = 0.2


def most_informative(
    vectors: np.ndarray, chances: np.ndarray, labelled: np.ndarray, count: int
) -> list[int]:
    """Rows of `vectors`. The nearest to the threshold would share one doubt, and the oddest would
    teach only of themselves. So each in turn is the one that most lowers a Bayesian linear model's
    variance over all the rows, of which the doubtful count more. `labelled` rows are known already.
    """
    known, shared = labelled @ labelled.T + _NOISE * np.eye(len(labelled)), labelled @ vectors.T
    covariance = vectors @ vectors.T - shared.T @ np.linalg.solve(known, shared)
    doubts, chosen = (chances * (1 - chances)) ** _DOUBT_POWER + 1e-6, list[int]()
    for _ in range(min(count, len(vectors))):
        variances = covariance.diagonal() + _NOISE
        gains = doubts * (doubts @ covariance**2) / variances
        gains[chosen] = -1
        chosen.append(row := int(gains.argmax()))
        covariance = covariance - np.outer(covariance[row], covariance[row]) / variances[row]
    return chosen
