"""Listings are run in R and Python, and must print the numbers that we display."""

import json

import pandas as pd
import pytest

from oddsmith.datasets import Dataset
from oddsmith.listings.script import assemble
from oddsmith.listings.snippet import Snippet
from oddsmith.stats.effects import typical_row
from oddsmith.stats.preparation import Condition, Flag, Keep, Log, Undersample
from oddsmith.stats.r_random import shuffled_rows
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from oddsmith.topics.classification import confusion_code
from oddsmith.topics.coefficients import summary_code
from oddsmith.topics.curves import curve_code
from oddsmith.topics.distributions import histogram_code
from oddsmith.topics.predictions import prediction_code
from oddsmith.topics.registry import SNIPPETS
from oddsmith.topics.scores import mse_code
from oddsmith.topics.workbench_script import workbench_snippets
from tests.listings.running import assert_reproduces

FEATURES = [
    {"predictors": ["x", "group", "grade", "owner"], "categorical": ["grade"]},
    {"predictors": ["sex", "grade"], "categorical": ["grade"], "references": {"sex": "male"}},
    {"interactions": [("x", "group"), ("x", "age"), ("group", "sex")]},
    {"predictors": ["x", "age"], "transforms": {"x": "log", "age": "log1p"}},
    {"interactions": [("x", "age")], "transforms": {"x": ("cap", 4.5), "age": ("split", 40)}},
    {"predictors": ["gappy", "sex"], "outcome": "answer", "positive": "Yes"},
    {"predictors": ["gappy", "rare"], "outcome": "answer", "positive": "No", "test_share": 0.25},
    {"predictors": ["x", "outcome"], "outcome": "three", "positive": "high"},
    {"outcome": "gappy", "outcome_cut": 0.25},
    {"outcome": "logical", "positive": "TRUE", "test_share": 0.3, "seed": -7},
    {"outcome": "coded", "positive": 2},
    {"positive": 0},
    {"predictors": ["age", "months", "x"]},
    {"predictors": ["huge", "tiny"], "interactions": [("huge", "x")]},
    {"predictors": ["stamp", "x"]},
    {"predictors": ["leak"]},
    {"predictors": ["quasi", "x"]},
]


def spec(**choices):
    return ModelSpec.build(**{"outcome": "y", "positive": 1, "predictors": ["x"], **choices})


def everything(data, chosen, plots=1):
    """The workbench's listing, and more. Plots are slow, so only the first few are kept."""
    models = data.both_models(chosen)
    row = typical_row(models[0].sample)
    snippets = workbench_snippets(models, 0.4, None, None, row)
    snippets += [*map(mse_code, models), prediction_code(models[1], row, scale="link")]
    curves = [snippet for snippet in snippets if "ggplot(" in snippet.r]
    return assemble([snippet for snippet in snippets if snippet not in curves[plots:]])


@pytest.mark.r
def test_every_kind_of_model(table, upload, tmp_path, run_r):
    table["rare"] = table["sex"]
    table.loc[shuffled_rows(len(table), 123)[-3:], "rare"] = "other"
    data = upload(table)
    listings = [
        everything(data, spec(**choices), plots=2 * (index in (1, 4, 6, 9, 16)))
        for index, choices in enumerate(FEATURES)
    ]
    assert "no training row" in listings[6].r
    assert_reproduces(listings, tmp_path, run_r)


@pytest.mark.r
def test_ties_at_the_threshold_and_an_empty_row_of_the_matrix(upload, tmp_path, run_r):
    data = upload(pd.DataFrame({"x": list("aaaabbbbbb"), "y": [0, 1, 0, 1, 0, 0, 0, 0, 1, 1]}))
    linear = data.model(spec(), "linear")
    tied, none = (assemble([confusion_code(linear, cut)]) for cut in (0.5, 0.9))
    assert "        0 4 2\n        1 2 2" in tied.r_output
    assert "        1 0 0" in none.r_output
    assert_reproduces([tied, none], tmp_path, run_r)


@pytest.mark.r
def test_preparation_steps(table, upload, tmp_path, run_r):
    data = upload(table)
    both = (Condition("gappy", ">", -0.5), Condition("answer", "==", "yes"))
    flagged = data.prepared(Flag("good", both))
    logged = data.prepared(Log("log_x", "x"))
    kept = flagged.prepared(Keep((Condition("answer", "!=", "No"), Condition("age", "<", 65))))
    balanced = data.prepared(Undersample("answer", 9))
    models = [
        flagged.model(spec(outcome="good"), "logistic"),
        logged.model(spec(predictors=["log_x"]), "logistic"),
        kept.model(spec(outcome="good"), "linear"),
        balanced.model(spec(test_share=0.2), "logistic"),
    ]
    snippets = [code(model) for model in models for code in (summary_code, confusion_code)]
    together = assemble(snippets)
    assert together.r.count("table.csv") == together.python.count("table.csv") == 1
    assert together.files == ("table.csv",)
    alone = [assemble([summary_code(model)]) for model in models]
    assert_reproduces([together, *alone], tmp_path, run_r)


@pytest.mark.r
def test_models_that_treat_a_column_differently_share_a_script(table, upload, tmp_path, run_r):
    data, other = upload(table), upload(table[::2], "other.csv")
    specs = [
        spec(predictors=["grade"], categorical=["grade"], test_share=0.2),
        spec(predictors=["grade"], test_share=0.2),
        spec(predictors=["sex"], references={"sex": "male"}, test_share=0.2),
        spec(predictors=["sex", "gappy"], outcome="answer", positive="No", test_share=0.2, seed=1),
        spec(predictors=["owner"], outcome="answer", positive="Yes", test_share=0.2),
    ]
    models = [*(data.model(s, "logistic") for s in specs), other.model(specs[0], "logistic")]
    snippets = [code(model) for model in models for code in (summary_code, mse_code)]
    snippets += [histogram_code(data, name, 7) for name in ("grade", "gappy", "sex")]
    by_hand = Snippet(
        "nrow(train); nrow(test); nobs(logistic_model)",
        "print(len(train), len(test), logistic_model.nobs)",
        "[1] 128\n[1] 32\n[1] 128",
        "128 32 128",
        needs=(models[0],),
    )
    assert_reproduces([assemble([*snippets, by_hand])], tmp_path, run_r)


@pytest.mark.r
def test_awkward_text_stays_text(table, upload, tmp_path, run_r):
    texts = ['"); system("x', "a`b", "back\\slash", "two\nlines", "größe 年", "1st", "class"]
    texts += ["self", "check.names", "{x} # np.", "%{y}<b>"]
    levels = dict(zip(["north", "South", "west"], texts, strict=False))
    listings = []
    for index in range(0, len(texts), 2):
        outcome, number, category = (texts * 2)[index : index + 3]
        awkward = {
            outcome: table["y"].map({0: texts[index - 1], 1: texts[index]}),
            number: table["gappy"],
            category: table["group"].map(levels if index else {**levels, "west": texts[3]}),
        }
        data = upload(pd.DataFrame(awkward), f"it's {index}.csv")
        outcome, number, category = data.table.columns
        chosen = ModelSpec.build(
            outcome=outcome,
            positive=data.table[outcome][0],
            predictors=[],
            interactions=[(number, category)],
            test_share=0.2 if index % 4 else None,
        )
        kept = data.prepared(Keep((Condition(number, ">", -2),)))
        curve = curve_code(kept.model(chosen, "logistic"), along=category)
        listings += [everything(data, chosen, 0), assemble([curve, histogram_code(kept, number)])]
    assert_reproduces(listings, tmp_path, run_r)


@pytest.mark.r
def test_names_as_read_csv_gives_them(table, upload, tmp_path, run_r):
    data = upload(table.rename(columns={"x": "Flight Distance", "answer": "Happy?"})).with_r_names()
    logged = data.prepared(Log("log_Flight.Distance", "Flight.Distance"))
    chosen = spec(outcome="Happy.", positive="Yes", predictors=["log_Flight.Distance"])
    listing = assemble(
        [histogram_code(data, "Flight.Distance", 9), summary_code(logged.model(chosen, "logistic"))]
    )
    assert "data$log_Flight.Distance <- log(data$Flight.Distance)" in listing.r
    assert_reproduces([listing], tmp_path, run_r)


@pytest.mark.r
def test_headers_that_an_r_formula_would_misread(table, upload, tmp_path, run_r):
    data = upload(table.rename(columns={"x": ".", "age": "...", "sex": "..1"}))
    chosen = spec(predictors=["X.", "X...", "X..1"])
    assert_reproduces([assemble([summary_code(data.model(chosen, "logistic"))])], tmp_path, run_r)


@pytest.mark.r
def test_real_uploads(shared, tmp_path, run_r):
    listings = []
    for case in json.loads((shared / "uploads" / "cases.json").read_text()):
        source, link = shared / "uploads" / case["file"], tmp_path / case["file"]
        if not link.exists():
            link.symlink_to(source)
        chosen = ModelSpec.build(
            outcome=case["outcome"],
            positive=case["positive"],
            predictors=[name.strip() for name in case["predictors"]],
            categorical=case["as_categorical"],
        )
        data = Dataset.uploaded(read_file(source.read_bytes(), source.name))
        listings.append(everything(data, chosen, plots=0))
    assert_reproduces(listings, tmp_path, run_r)


def test_the_ordinary_case_reads_like_a_handout(table, upload):
    data = upload(table[["y", "x"]]).named("airbnb").with_r_names()
    listing = assemble([summary_code(data.model(spec(), "logistic", "logit"))])
    assert [line for line in listing.r.splitlines() if line] == [
        'airbnb <- read.csv("table.csv")',
        'logit <- glm(y ~ x, data = airbnb, family = "binomial")',
        "summary(logit)",
    ]
    assert "oddsmith" not in listing.python
    assert "plotly" not in listing.python


def test_separation_shows_no_estimates(table, upload):
    model = upload(table).model(spec(predictors=["leak"]), "logistic")
    for name in ("summary_code", "odds_ratio_code"):
        snippet = SNIPPETS[name](model)
        assert "separation" in snippet.r_output
        assert not any(map(str.isdigit, snippet.r_output + snippet.python_output))


def test_snippets_are_gathered_by_name():
    assert SNIPPETS["histogram_code"] is histogram_code
    assert "workbench_snippets" not in SNIPPETS
