import numpy as np
import pandas as pd
import pytest
from pytest import approx

from oddsmith import InputError, compare
from oddsmith.stats.r_random import r_sample
from oddsmith.stats.repeated_splits import most_splits, repeat_splits, usual_splits
from oddsmith.stats.sampling import draw_sample
from oddsmith.stats.scores import brier
from oddsmith.stats.spec import ModelSpec
from oddsmith.stats.splitting import Split

CHOICES = {"outcome": "y", "positive": 1, "predictors": ["x"]}


def splits_of(table, count, threshold=0.5):
    whole = compare(pd.DataFrame(table), **CHOICES).logistic
    return repeat_splits(whole, Split(0.25), count, threshold)


def seeds_by_rows_held(rows, size, count):
    """The seeds that put each number of these rows in the test set."""
    held = [
        len(set(rows) & set(r_sample(size, seed)[size * 3 // 4 :])) for seed in range(count + 1)
    ]
    return {n: tuple(s for s in range(1, count + 1) if held[s] == n) for n in range(len(rows) + 1)}


def test_each_split_scores_as_the_single_split_of_its_seed():
    rng = np.random.default_rng(2)
    x = rng.normal(size=90)
    table = pd.DataFrame({"x": x, "y": (x + rng.logistic(size=90) > 0).astype(int)})
    table.loc[::9, "x"] = np.nan
    runs = splits_of(table, 6, 0.4)
    assert runs.seeds == (1, 2, 3, 4, 5, 6)
    for seed, mse, accuracy in zip(runs.seeds, runs.mse, runs.accuracy, strict=True):
        fits = compare(table, **CHOICES, test_share=0.25, seed=seed)
        both = fits.linear, fits.logistic
        assert mse == approx([brier(fits.sample.actual, fit.predicted) for fit in both])
        assert accuracy == approx([fit.confusion(0.4).accuracy for fit in both])


def test_a_rare_level_makes_splits_separated_or_unfitted():
    # The rare level has one row of each class: testing one separates it, and both removes it.
    runs = splits_of(
        {"x": ["rare"] * 2 + ["a", "a", "b", "b"] * 19 + ["a"] * 2, "y": [0, 1] * 40}, 60
    )
    expected = seeds_by_rows_held([0, 1], 80, 60)
    assert (runs.seeds, runs.separated, runs.unfitted) == (expected[0], expected[1], expected[2])
    assert runs.unfitted and runs.tried == 60
    # With one category, both models predict each level's share.
    assert runs.wins("mse") == runs.wins("accuracy") == (0, len(runs.seeds), 0)


def test_separated_data_is_refused():
    with pytest.raises(InputError, match="even with every row"):
        splits_of({"x": range(20), "y": [0] * 10 + [1] * 10}, 5)


@pytest.mark.parametrize("count", [0, 2.5, 1001])
def test_a_bad_count_is_refused(count):
    with pytest.raises(InputError, match=r"whole number|the limit is 1,000 splits"):
        splits_of({"x": range(20), "y": [0, 1] * 10}, count)


@pytest.mark.parametrize(
    ("rows", "levels", "usual", "most"),
    [(100, 2, 100, 1000), (26_000, 25, 10, 102), (500_000, 100, 5, 2)],
)
def test_the_number_of_splits_follows_the_size_of_the_problem(rows, levels, usual, most):
    table = pd.DataFrame({"x": np.arange(rows) % levels, "y": np.arange(rows) % 3 == 0}).astype(int)
    sample = draw_sample(table, ModelSpec.build(**CHOICES, categorical=["x"]))
    assert (usual_splits(sample), most_splits(sample)) == (usual, most)
