"""The share of rows that a cutoff calls positive."""

from collections.abc import Iterable

import numpy as np

from oddsmith.stats.classification import is_positive
from oddsmith.stats.counts import Counts, how_many, size

USUAL_CUTOFFS = (0.3, 0.4, 0.5, 0.6, 0.7)


def flagged_share(predicted: np.ndarray, cutoffs: Iterable[float], counts: Counts) -> np.ndarray:
    flagged = [how_many(is_positive(predicted, cutoff), counts) for cutoff in cutoffs]
    return np.array(flagged) / size(predicted, counts)
