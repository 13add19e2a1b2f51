"""Whether rows given a probability turn out positive about that often."""

from dataclasses import dataclass

import numpy as np

from oddsmith.stats.classification import ROUNDING_PLACES
from oddsmith.stats.counts import Counts, size
from oddsmith.stats.curves import observed_shares

MOST_GROUPS = 10
FEWEST_GROUPS = 3
ROWS_PER_GROUP = 10


@dataclass(frozen=True, eq=False)
class Calibration:
    """Each group's mean prediction, and its observed share with a 95% Wilson interval."""

    predicted: np.ndarray
    observed: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    count: np.ndarray


def group_count(rows: int) -> int:
    return min(max(rows // ROWS_PER_GROUP, FEWEST_GROUPS), MOST_GROUPS)


def calibration(actual: np.ndarray, predicted: np.ndarray, counts: Counts = None) -> Calibration:
    """Rows in groups of about equal size, by prediction. Equal predictions stay together."""
    from statsmodels.stats.proportion import proportion_confint

    groups = group_count(size(actual, counts))
    # Rounding error must not part rows that have the same prediction on paper.
    shares = observed_shares(predicted.round(ROUNDING_PLACES), actual, counts, groups)
    positives = np.rint(shares.share * shares.count)
    lower, upper = proportion_confint(positives, shares.count.astype(float), method="wilson")
    return Calibration(shares.x, shares.share, lower, upper, shares.count)
