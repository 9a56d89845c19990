"""Whether one experiment beats another by more than the folds differ."""

from collections.abc import Sequence
from math import sqrt
from statistics import mean, stdev


def verdict(leads: Sequence[float]) -> tuple[str, str]:
    """The mean lead over the folds with its 95% interval (a paired t-test), and what it says."""
    from scipy.stats import t

    if len(leads) < 2:
        return "not run", ""
    lead = mean(leads)
    margin = t.ppf(0.975, len(leads) - 1) * stdev(leads) / sqrt(len(leads))
    word = "within noise" if abs(lead) <= margin else "holds" if lead > 0 else "does not hold"
    return f"{lead:+.3f} ± {margin:.3f}", word
