"""The script prints, in real R and Python, all that the report shows."""

import re

import numpy as np
import pytest

from oddsmith.listings.script import assemble
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.cross_table import cross_table_code
from oddsmith.topics.descriptives import summary_statistics_code
from oddsmith.topics.html_report import report_html
from oddsmith.topics.nesting import nested_code
from oddsmith.topics.term_tests import overall_test_code, term_test_code
from oddsmith.topics.workbench_script import workbench_snippets
from tests.listings.running import assert_reproduces
from tests.topics.showing import text_of

pytestmark = pytest.mark.r

PINNED = {"outcome": "y", "positive": 1, "predictors": ["x", "group"]}
MORE = {
    "predictors": ["x", "group", "smoke", "gappy"],
    "interactions": [("group", "smoke"), ("x", "smoke")],
    "transforms": {"x": "log"},
}
SHARED_CHOICES = {
    "all rows": {},
    "split": {"test_share": 0.3, "outcome": "three", "positive": "high"},
    "prepared": {
        "weights": "n",
        "keep": [("age", ">", 22)],
        "levels": {"group": {"north": "N", "South": "N"}},
        "standardized": ["x"],
    },
}


@pytest.fixture
def rows(table):
    rng = np.random.default_rng(1)
    return table.assign(smoke=rng.integers(0, 2, len(table)), n=rng.integers(0, 4, len(table)))


def models(data, **choices):
    return data.both_models(ModelSpec.build(**PINNED | choices))


@pytest.mark.parametrize("name", SHARED_CHOICES)
def test_the_whole_report(name, rows, upload, tmp_path, run_r):
    data, shared = upload(rows), SHARED_CHOICES[name]
    other = rows.head(60).copy()
    other.loc[[1, 2, 3], "group"] = ["WEST", "unheard of", None]
    other.loc[4, "x"], other.loc[7, ["y", "three"]] = 0, None
    current = models(data, **MORE, **shared)
    settings = {
        "pinned": models(data, **shared, transforms=MORE["transforms"]),
        "second_file": upload(other, "second.csv"),
        "validation": (5, 9),
        "costs": (1, 2.5),
    }
    listing = assemble(workbench_snippets(current, 0.4, **settings))
    assert_reproduces([listing], tmp_path, run_r)
    report = report_html(current, 0.4, {}, **settings).partition("</main>")[0]
    assert re.findall("<h2>(.*?)</h2>", report) == re.findall("# ---- (.*) ----", listing.r)
    assert listing.files == ("table.csv", "second.csv") and "anova(" in listing.r
    assert "that they share" in text_of(report)
    assert ("In group, N stands for South and north." in text_of(report)) == ("levels" in shared)
    drawn = report.count('class="chart"') + report.count('class="od-plot"')
    # The report draws both models' ROC curves in one chart, and so for precision and recall.
    assert len(re.findall(r"^(?:gg)?plot\(", listing.r, re.M)) == drawn + 2
    assert listing.python.count(".show()") == drawn + 2


def test_the_linear_model_can_be_left_out(rows, upload):
    data = upload(rows)
    logistic, pinned = models(data, **MORE)[1:], models(data)[1:]
    settings = {"pinned": pinned, "second_file": data, "validation": (5, 9)}
    listing = assemble(workbench_snippets(logistic, **settings))
    page = report_html(logistic, 0.5, {"R": listing.r, "Python": listing.python}, **settings)
    text = text_of(page.partition("<main>")[2].partition("</main>")[0])
    assert "Odds ratio" in text and not re.search(r"[Ll]inear[ _]|\blm\(|OLS", text)


def test_awkward_tests_and_tables(rows, upload, tmp_path, run_r):
    rows.loc[(rows["group"] == "west") & (rows["sex"] == "male"), "sex"] = "female"
    rows.loc[rows["group"] == "north", "gappy"] = np.nan
    data = upload(rows.assign(old=rows["age"] > 67))
    snippets = [summary_statistics_code(data, ["x", "gappy", "grade"])]
    for choices in (
        {"predictors": ["age", "months", "x"]},
        {"interactions": [("group", "sex")], "squared": ["x"]},
        {"predictors": ["x", "quasi"]},
    ):
        snippets += [
            f(m) for m in models(data, **choices) for f in (overall_test_code, term_test_code)
        ]
    # The shared rows lack the reference level.
    wider = models(data, predictors=["x", "group", "gappy"])
    snippets += map(nested_code, wider, models(data))
    for column, by in (("group", "three"), ("sex", "y"), ("grade", "answer"), ("old", "y")):
        snippets.append(cross_table_code(data, column, by))
    assert "fisher.test" in snippets[-1].r
    assert_reproduces([assemble([snippet]) for snippet in snippets], tmp_path, run_r)


def test_nested_models_whose_outcomes_have_different_names(rows, upload, tmp_path, run_r):
    data, named = upload(rows), {"outcome": "three", "positive": "high"}
    pinned = models(data, **named)
    merged = {"levels": {"group": {"north": "N", "South": "N"}}, "predictors": ["x", "group"]}
    renamed = {"levels": {"three": {"high": "top"}}, "predictors": ["x", "group", "age"]}
    listings = [
        assemble([nested_code(*pair)])
        for change in (merged, renamed)
        for pair in zip(pinned, models(data, **named | change), strict=True)
    ]
    assert all("nested" in listing.r_output for listing in listings)
    assert_reproduces(listings, tmp_path, run_r)
