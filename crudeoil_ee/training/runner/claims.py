"""Whether one experiment beats another by more than the folds differ."""

from collections.abc import Sequence
from math import sqrt
from statistics import mean, stdev


def verdict(differences: Sequence[float]) -> tuple[str, str]:
    """The mean over the folds with its 95% interval (a paired t-test), and what it says."""
    from scipy.stats import t

    if len(differences) < 2:
        return "not run", ""
    average = mean(differences)
    margin = t.ppf(0.975, len(differences) - 1) * stdev(differences) / sqrt(len(differences))
    word = "within noise" if abs(average) <= margin else "holds" if average > 0 else "does not hold"
    return f"{average:+.3f} ± {margin:.3f}", word
