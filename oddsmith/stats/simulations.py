"""Simulated worlds in which the true coefficients are known."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import expit

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_REPEATS, MAX_SIMULATED_ROWS
from oddsmith.stats.r_draws import RDraws, ReplicatedDraws

INTERCEPT = 1
SLOPE = -2
BETAS = {"x1": -1, "x2": -2}
STRONGEST_PULL = 5
MOST_STEPS = 25
Target = Literal["x1", "u"]


@dataclass(frozen=True)
class World:
    """A hidden cause u drives x1 and x2, which drive y. `pull` is u's coefficient on x1."""

    pull: float = 3
    binary: bool = False

    def __post_init__(self) -> None:
        if not abs(self.pull) <= STRONGEST_PULL:
            raise InputError(f"The pull must lie from −{STRONGEST_PULL} to {STRONGEST_PULL}.")

    @property
    def x2_line(self) -> tuple[int, int]:
        """x2's intercept and slope on u. With 15 − 7u, a binary outcome is almost always 0."""
        return (0, -1) if self.binary else (15, -7)

    def rows(self, draws: RDraws, n: int, **fixed: float) -> dict[str, np.ndarray]:
        """x1, x2 and the true line f. Fixing u or x1 leaves every other draw as it was."""
        u = draws.rnorm(n)
        if "u" in fixed:
            u = np.full_like(u, fixed["u"])
        x1 = self.pull * u + draws.rnorm(n)
        if "x1" in fixed:
            x1 = np.full_like(u, fixed["x1"])
        x2 = self.x2_line[0] + self.x2_line[1] * u + draws.rnorm(n)
        return {"x1": x1, "x2": x2, "f": INTERCEPT + BETAS["x1"] * x1 + BETAS["x2"] * x2}


def sampled_slopes(n: int, repeats: int, seed: int, binary: bool = False) -> np.ndarray:
    """The fitted slope in each of many samples, with x uniform from 0 to 1."""
    _check_size(n, repeats, seed)
    draws = ReplicatedDraws(seed, repeats, n * (2 if binary else 3))
    x = draws.runif(n)
    return _slopes([x], _outcome(draws, INTERCEPT + SLOPE * x, binary), binary)[:, 0]


def omitted_slopes(
    world: World, term: str, n: int, repeats: int, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """A term's slope in each sample: with both predictors in the model, and on its own."""
    _check_size(n, repeats, seed)
    if term not in BETAS:
        raise InputError("The term must be x1 or x2.")
    draws = ReplicatedDraws(seed, repeats, n * (7 if world.binary else 8))
    rows = world.rows(draws, n)
    y = _outcome(draws, rows["f"], world.binary)
    both = _slopes([rows[name] for name in BETAS], y, world.binary)
    return both[:, list(BETAS).index(term)], _slopes([rows[term]], y, world.binary)[:, 0]


def intervened_means(
    world: World, target: Target, value: float, n: int, seed: int
) -> dict[str, float]:
    """The means when every row's `target` is set to `value`. A binary y is a probability."""
    _check_size(n, 1, seed)
    if target not in ("x1", "u") or not abs(value) <= 100:
        raise InputError("An intervention sets x1 or u to a value from −100 to 100.")
    draws = RDraws(seed)
    rows = world.rows(draws, n, **{str(target): value})
    line = rows.pop("f")
    rows["y"] = expit(line) if world.binary else _outcome(draws, line, binary=False)
    return {name: float(values.mean()) for name, values in rows.items()}


def _check_size(n: int, repeats: int, seed: int) -> None:
    if not all(isinstance(value, int) for value in (n, repeats, seed)) or abs(seed) >= 2**31:
        raise InputError("Rows, repeats and the seed must be whole numbers of up to nine digits.")
    if n < 5 or not 1 <= repeats <= MAX_REPEATS or n * repeats > MAX_SIMULATED_ROWS:
        raise InputError(
            f"A simulation takes 1 to {MAX_REPEATS:,} samples of at least 5 rows, and at most "
            f"{MAX_SIMULATED_ROWS:,} rows in all."
        )


def _outcome(draws: RDraws, line: np.ndarray, binary: bool) -> np.ndarray:
    return draws.rbinom(expit(line)) if binary else line + draws.rnorm(line.shape[-1])


def _slopes(predictors: list[np.ndarray], y: np.ndarray, binary: bool) -> np.ndarray:
    """Fits every sample at once, which statsmodels cannot: least squares, or Newton's method."""
    x = np.stack([np.ones_like(y), *predictors], axis=1)
    across, y = x.transpose(0, 2, 1), y[..., None]
    if not binary:
        return np.linalg.solve(x @ across, x @ y)[:, 1:, 0]
    coefficients = np.zeros((*x.shape[:2], 1))
    for _ in range(MOST_STEPS):
        p = expit(across @ coefficients)
        try:
            step = np.linalg.solve(x @ (across * (p * (1 - p))), x @ (y - p))
        except np.linalg.LinAlgError:
            break
        coefficients += step
        if np.abs(step).max() < 1e-5:
            return coefficients[:, 1:, 0]
    raise InputError(
        "In one of these samples the predictors sort the outcomes perfectly, so it has no logistic "
        "slope. Use more rows, or another seed."
    )
