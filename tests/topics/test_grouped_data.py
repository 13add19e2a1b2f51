"""A grouped table and its rows written out one by one give the same results, in every exhibit."""

import dataclasses
import inspect
import re
from itertools import islice, zip_longest

import numpy as np
import pandas as pd
import pytest

from oddsmith import InputError, compare
from oddsmith.datasets import Dataset
from oddsmith.display.parts import Drawing, Text
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from oddsmith.topics.registry import EXHIBITS, FUNCTIONS, SNIPPETS

SEEDS, PLAINEST = range(6), 0
# These show the table's own lines or their numbers, and are tested in test_grouped_fit.py.
BY_LINE = {
    *("first_rows", "influential_rows", "most_influential", "misclassified_rows", "disputed_rows"),
    *("fit_notes", "new_file_predictions", "columns", "column_summary", "prepared", "where"),
    *(
        "grouped_summary",
        "browse_rows",
    ),
}
# What only grouped data says, and what numbers a row by its line.
GROUPED_WORDS = re.compile(r" ?(With weights =|With cbind|This is lm\(\)).*|, one by one")
NUMBER = re.compile(r"(\d[\d,]*(?:\.\d+)?(?:e-?\d+)?)")


def dataset(table):
    return Dataset.uploaded(read_file(table.to_csv(index=False).encode(), "table.csv"))


def tables(seed):
    """Simulated counts, with zeros and gaps; the choices for them; and their rows written out."""
    rng = np.random.default_rng(seed)
    lines = pd.MultiIndex.from_product(
        [rng.choice(40, 6, replace=False) + 1.5, ["a", "b", "c"], [0, 1]], names=["x", "g", "smoke"]
    ).to_frame(index=False)
    lines["z"] = rng.integers(0, 9, len(lines)).astype(float)
    lines.loc[rng.integers(len(lines)), "z"] = np.nan
    n = rng.integers(0, 45, len(lines)) * (rng.random(len(lines)) < 0.9)
    yes = rng.binomial(n, 1 / (1 + np.exp(1.5 - 0.08 * lines["x"] - 0.6 * (lines["g"] == "b"))))
    long = lines.loc[lines.index.repeat(2)].assign(
        y=["success", "failure"] * len(lines), n=np.c_[yes, n - yes].ravel()
    )
    rows = long.iloc[np.repeat(np.arange(len(long)), long["n"])].drop(columns="n")
    forms = [
        (long, {"weights": "n", "positive": "success"}),
        (lines.assign(y=yes, n=n), {"trials": "n"}),
        (lines.assign(y=yes, n=n - yes), {"failures": "n"}),
    ]
    return *forms[seed % 3], rows


def choices(seed):
    more = [
        {},
        {"test_share": 0.3, "seed": 7, "standardized": ["z"]},
        {"interactions": [("x", "g")], "squared": ["z"]},
        {"test_share": 0.25, "penalty": "firth"},
        {"keep": [("g", "in", ["a", "b"])], "levels": {"g": {"a": "A"}}},
        {"transforms": {"x": "log"}, "penalty": "firth"},
    ]
    return {"outcome": "y", "predictors": ["x", "g", "smoke", "z"], "event": "winning"} | more[seed]


def offers(data, seed, counting):
    """A value for each argument that an exhibit or a lesson's function can take."""
    spec = ModelSpec.build(**choices(seed), **counting)
    simple = ModelSpec.build(outcome="y", predictors=["x"], event="winning", **counting)
    less = ModelSpec.build(**choices(seed) | {"predictors": ["x", "g", "z"]}, **counting)
    row = {"x": 9.0, "g": "b", "smoke": 1.0, "z": 2.0}
    for models in (data.both_models(spec), data.both_models(simple)):
        for model in models:
            yield {
                **dict.fromkeys(["models", "current"], models),
                **dict.fromkeys(["model", "original", "full"], model),
                **dict.fromkeys(["along", "column", "x", "predictor", "term", "first"], "x"),
                **dict.fromkeys(["y", "outcome", "second"], "z"),
                **{"pinned": data.both_models(less), "data": model.prepared, "by": "smoke"},
                **{"columns": ["x", "g", "z"], "at": 20, "count": 5, "splits": 3},
                **{"row": {name: row[name] for name in model.spec.predictors}},
                **{"rows": {name: [row[name]] for name in model.spec.predictors}},
                **{"operator": ">", "value": 9, "probability": 0.3, "position": 0.4},
                **{"fp_cost": 1, "fn_cost": 3, "intercept": -1, "slope": 0.1, "low": 0, "high": 40},
            }


def outcome_of(function, offered):
    parameters = inspect.signature(function).parameters
    wanted = [
        name
        for name, p in parameters.items()
        if (p.default is p.empty and p.kind < p.VAR_POSITIONAL)
        or name in ("splits", "row", "model")
    ]
    special = {
        "probabilities_by_level": {"column": "g"},
        "nested_test": {"original": offered["pinned"][offered["model"].kind == "logistic"]},
    }
    offered = offered | special.get(function.__name__, {})
    positional = [
        offered[n] for n in wanted if parameters[n].kind == inspect.Parameter.POSITIONAL_ONLY
    ]
    named = {n: offered[n] for n in wanted[len(positional) :]}
    try:
        return function(*positional, **named)
    except InputError as error:
        return error


def takes_data(function):
    annotations = str([p.annotation for p in inspect.signature(function).parameters.values()])
    return "Model" in annotations or "Dataset" in annotations


def flat(value):
    """Every word and number in a result, in order."""
    match value:
        case Drawing():
            yield from flat(re.sub(r"<[^>]*>", " ", value.markup))
        case str() | InputError():
            text = GROUPED_WORDS.sub("", str(value)).replace("the trial is a", "y is")
            for place, piece in enumerate(NUMBER.split(text)):
                yield piece if place % 2 else piece.strip()
        case Text(text) if not GROUPED_WORDS.sub("", text):
            return
        case dict():
            yield from flat([item for key, item in value.items() if key != "number"])
        case list() | tuple() | np.ndarray():
            for item in value:
                yield from flat(item)
        case _ if dataclasses.is_dataclass(value):
            yield from flat(vars(value))
        case _:
            yield value


def agree(ours, theirs):
    if isinstance(ours, float) and isinstance(theirs, float):
        return ours == pytest.approx(theirs, rel=2e-5, abs=1e-9, nan_ok=True)
    return ours == theirs


def without_random_dots(name, result):
    """Dots are picked by their place among the rows, which a split shuffles, and lines do not."""
    if isinstance(result, InputError):
        return result
    if name in ("residual_plots", "scatter_plot"):
        return result[1:]
    if name == "outlier_pull":
        return [result[0].columns[1], result[0].columns[0][1].alt]
    if name == "first_predictions":
        return [[row[1:] for row in result[0].rows], result[0].caption]
    return result


@pytest.mark.parametrize("seed", SEEDS)
def test_every_exhibit_and_lesson_function(seed):
    table, counting, rows = tables(seed)
    pairs = list(
        zip(
            offers(dataset(table), seed, counting),
            offers(dataset(rows), seed, {"positive": "success"}),
            strict=True,
        )
    )
    functions = {n: f for n, f in (EXHIBITS | FUNCTIONS).items() if n not in {*SNIPPETS, *BY_LINE}}
    differing, unanswered = set(), set()
    for name, function in functions.items():
        if not takes_data(function) or name == "model_table":
            continue
        if all(isinstance(outcome_of(function, ours), InputError) for ours, _ in pairs):
            unanswered.add(name)
        for both in pairs:
            ours, theirs = (
                list(flat(without_random_dots(name, outcome_of(function, each)))) for each in both
            )
            if name != "quiz_row" or "test_share" not in choices(seed):
                unlike = (pair for pair in zip_longest(ours, theirs) if not agree(*pair))
                differing |= {(name, pair) for pair in islice(unlike, 1)}
    assert not differing, sorted(differing, key=str)
    # Two refusals agree too, so with the plainest model everything must give a result.
    assert seed != PLAINEST or not unanswered


def test_billions_of_rows_are_never_written_out():
    table, counting, _ = tables(2)
    data = dataset(table.assign(y=table["y"] * 10**8, n=table["n"] * 10**8))
    offered, refused = list(offers(data, 2, counting))[1], {}
    for name, function in (EXHIBITS | FUNCTIONS).items():
        is_tried = name not in SNIPPETS and takes_data(function) and name != "model_table"
        if is_tried and isinstance(result := outcome_of(function, offered), InputError):
            refused[name] = str(result)
    limited = {name for name, reason in refused.items() if "limit for that is 500,000" in reason}
    assert {"split_luck", "split_wins"} <= limited
    assert not {"threshold_panel", "calibration_plots", "histograms", "auc"} & set(refused)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_api(seed):
    table, counting, rows = tables(seed)
    ours = compare(table, **choices(seed), **counting)
    theirs = compare(rows, **choices(seed), positive="success")
    for fit, expected in ((ours.linear, theirs.linear), (ours.logistic, theirs.logistic)):
        pd.testing.assert_frame_equal(fit.coefficients, expected.coefficients, rtol=1e-7)
        figures = [dataclasses.replace(f.summary, iterations=0) for f in (fit, expected)]
        assert vars(figures[0]) == pytest.approx(vars(figures[1]), rel=1e-9, nan_ok=True)
        assert fit.confusion(0.4) == expected.confusion(0.4)
        assert len(fit.sample.rows) <= 2 * len(table) < fit.sample.size
