"""Seeded, made-up rows for a practice story. lessons/practice/lesson.toml describes a story."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_STORY_ROWS, MEGABYTE
from oddsmith.basics.wording import fixed
from oddsmith.datasets import Dataset, Model
from oddsmith.datasets.memo import Memo
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import Reading, read_file
from oddsmith.topics.registry import lesson_function

Story = Mapping[str, Any]
# One problem on screen for each of a class of 100, and some to spare.
MODELS_KEPT = 160
DOTS = 36


def _simulate(story: Story, seed: int, rows: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each row's predictor, group and outcome."""
    if not 0 < rows <= MAX_STORY_ROWS:
        raise InputError(f"A story can have up to {MAX_STORY_ROWS:,} rows.")
    # RandomState is promised to give the same numbers in every version of NumPy.
    generator = np.random.RandomState(seed)
    low, high = story["span"]
    x = generator.randint(low, high + 1, rows)
    group = generator.randint(0, len(story["levels"]), rows)
    middle, slope = logit(generator.uniform(*story["rate"])), generator.uniform(*story["slope"])
    log_odds = middle + slope * (x - (low + high) / 2) + np.array(story["shifts"])[group]
    return x, group, (generator.random_sample(rows) < expit(log_odds)).astype(int)


@lesson_function
def story_model(story: Story, seed: int, rows: int, classes: Sequence[str] = ()) -> Model:
    """A logistic model of simulated rows, from a practice story. `classes` name 0 and 1."""
    return _story_model(json.dumps(story), seed, rows, tuple(classes))


@lru_cache(maxsize=MODELS_KEPT)
def _story_model(story_json: str, seed: int, rows: int, classes: tuple[str, ...]) -> Model:
    story = json.loads(story_json)
    x, group, y = _simulate(story, seed, rows)
    table = pd.DataFrame(
        {
            story["x"]: x,
            story["group"]: pd.Categorical.from_codes(group, story["levels"]),
            story["y"]: pd.Categorical.from_codes(y, classes) if classes else y,
        }
    )
    alike = _reading_of(",".join(table.columns), tuple(story["levels"]), classes)
    reading, memo = replace(alike, table=table), Memo(MEGABYTE // 8)
    data = Dataset(reading, table, "Made-up rows", memo, simulated=True, name="simulated")
    spec = ModelSpec.build(
        outcome=story["y"],
        positive=classes[1] if classes else 1,
        predictors=[story["x"], story["group"]],
    )
    return data.model(spec, "logistic", "model")


@lru_cache(maxsize=64)
def _reading_of(header: str, levels: tuple[str, ...], classes: tuple[str, ...]) -> Reading:
    """A file with these columns, read once for each story: reading costs more than the fit."""
    pairs = enumerate(product(levels, classes or "01"))
    lines = [header, *(f"{x},{level},{outcome}" for x, (level, outcome) in pairs)]
    return read_file("\n".join(lines).encode(), "simulated.csv")


@lesson_function
def story_dots(story: Story, seed: int, flaw: str) -> dict[str, Any]:
    """A few rows with a flaw: "separation", "outlier" or "none". Gives x, y and their overlap."""
    x, _, y = _simulate(story, seed, DOTS)
    rises = story["slope"][0] > 0
    if flaw == "separation":
        y = ((x > np.quantile(x, 0.4 + 0.1 * (seed % 3))) == rises).astype(int)
    lower, upper = x[y != rises], x[y == rises]
    both = bool(len(lower) and len(upper))
    edges = [lower.max(), upper.min()] if both else [0, 0]
    if flaw == "outlier":
        # Far out, and against the trend.
        x, y = np.append(x, story["span"][1] * 3 + seed % 10), np.append(y, int(not rises))
    return {
        "x": x,
        "y": y,
        "lower_ends": edges[0],
        "upper_starts": edges[1],
        "has_trend": both and upper.mean() - lower.mean() > np.ptp(story["span"]) / 6,
        "fewest": min(len(lower), len(upper)),
    }


@lesson_function
def story_calls(
    seed: int, threshold: float, tn: int, fp: int, fn: int, tp: int
) -> list[tuple[str, str]]:
    """Probabilities, highest first, and outcomes that give this confusion matrix."""
    generator, cut = np.random.RandomState(seed), round(100 * threshold)
    rows = []
    for hundredths, yeses, noes in ((range(cut, 96), tp, fp), (range(4, cut), fn, tn)):
        chances = np.sort(generator.choice(hundredths, yeses + noes, replace=False))[::-1] / 100
        # The likelier rows tend to be the ones where it happened.
        luck = chances + generator.normal(0, 0.2, len(chances))
        outcomes = np.where(np.argsort(np.argsort(-luck)) < yeses, "yes", "no").tolist()
        rows += [(fixed(chance, 2), did) for chance, did in zip(chances, outcomes, strict=True)]
    return rows
