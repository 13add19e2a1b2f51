"""What each threshold that a student can pick would cost."""

import numpy as np

from oddsmith.stats.classification import sweep
from oddsmith.stats.fit import Fit
from oddsmith.stats.r_random import r_resample

PICK_STEPS = 100
PICKS = np.arange(PICK_STEPS + 1) / PICK_STEPS
PICKS.flags.writeable = False


def pick_costs(fit: Fit, costs: tuple[float, float]) -> np.ndarray:
    """The total cost at each of `PICKS`, given that of a false positive and a false negative."""
    return sweep(fit.sample.actual, fit.predicted, PICKS, fit.sample.scored_counts).cost(*costs)


def sampled_pick(fit: Fit, costs: tuple[float, float], size: int, seed: int) -> int:
    """The step that is cheapest on a sample of the scored rows. Of several, the lowest."""
    sample = fit.sample
    rows = sample.one_by_one(scored=True)[r_resample(sample.scored_size, size, seed)]
    return sweep(sample.actual[rows], fit.predicted[rows], PICKS).cheapest_step(*costs)
