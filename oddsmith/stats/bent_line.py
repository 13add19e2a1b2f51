"""Simulated points that bend by a chosen amount, and the straight line fitted to them."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from oddsmith.basics.errors import InputError
from oddsmith.stats.r_random import r_sample

POINTS = 80
SEED = 4
MOST_BEND = 10


@dataclass(frozen=True, eq=False)
class BentLine:
    x: np.ndarray
    y: np.ndarray
    fitted: np.ndarray

    @property
    def r_squared(self) -> float:
        return float(self.fitted.var() / self.y.var())


def bent_line(bend: float) -> BentLine:
    """y = 3x + bend × (x − 5)² + noise. The noise is normal quantiles in R's shuffled order."""
    if not abs(bend) <= MOST_BEND:
        raise InputError(f"The bend must be from −{MOST_BEND} to {MOST_BEND}.")
    x = np.linspace(0, 10, POINTS)
    y = 3 * x + bend * (x - 5) ** 2 + ndtri((r_sample(POINTS, SEED) + 1) / (POINTS + 1))
    return BentLine(x, y, np.polyval(np.polyfit(x, y, 1), x))
