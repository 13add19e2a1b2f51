"""Training and test rows, shuffled as R shuffles them."""

import math
from dataclasses import dataclass

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_SHUFFLED_ROWS
from oddsmith.stats.r_random import shuffled_rows

LARGEST_SEED = 2**31 - 1


@dataclass(frozen=True)
class Split:
    """Shuffle the rows as R does for this seed, and keep the last of them for testing."""

    test_share: float = 0.2
    seed: int = 123

    def __post_init__(self) -> None:
        share = self.test_share
        if not isinstance(share, float) or not 0 < share < 1:
            # The workbench takes a percentage, and cannot give a share that needs this advice.
            advice = "" if share in (0, 1) else ": write 20% as the number 0.2"
            raise InputError(
                f"The share of rows kept for testing must be above 0% and below 100%{advice}."
            )
        if not isinstance(self.seed, int) or abs(self.seed) > LARGEST_SEED:
            raise InputError(f"The seed must be a whole number, at most {LARGEST_SEED:,}.")

    def train_count(self, rows: int) -> int:
        return math.floor(round(rows * (1 - self.test_share), 6))

    def parts(self, rows: int) -> list[np.ndarray]:
        """The places of the training rows, and of the test rows."""
        check_shuffle(rows)
        return np.split(shuffled_rows(rows, self.seed), [self.train_count(rows)])


def check_shuffle(rows: int) -> None:
    if rows > MAX_SHUFFLED_ROWS:
        raise InputError(
            f"The counts stand for {rows:,} rows. A split shuffles them one by one, as R does, and "
            f"the limit for that is {MAX_SHUFFLED_ROWS:,}. Fit and score on all of them instead."
        )
