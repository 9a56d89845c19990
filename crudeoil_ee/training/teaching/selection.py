"""Chooses the uses of trigger words whose labels would teach the most."""

import numpy as np

# The variance of a label's noise, against features of about length 2.
_NOISE = 0.5


def most_informative(
    vectors: np.ndarray, chances: np.ndarray, labelled: np.ndarray, count: int
) -> list[int]:
    """Rows of `vectors`. The nearest to the threshold would share one doubt, and the oddest would
    teach only of themselves. So each in turn is the one that most lowers a Bayesian linear model's
    variance over all the rows, of which the doubtful count more. `labelled` rows are known already.
    """
    prior = np.linalg.inv(np.eye(vectors.shape[1]) + labelled.T @ labelled / _NOISE)
    covariance = vectors @ prior @ vectors.T
    doubts, chosen = np.sqrt(chances * (1 - chances)) + 1e-6, list[int]()
    for _ in range(min(count, len(vectors))):
        variances = covariance.diagonal() + _NOISE
        gains = doubts * (doubts @ covariance**2) / variances
        gains[chosen] = -1
        chosen.append(row := int(gains.argmax()))
        covariance = covariance - np.outer(covariance[row], covariance[row]) / variances[row]
    return chosen
