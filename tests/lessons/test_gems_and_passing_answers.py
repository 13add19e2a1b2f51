"""The R in these two handouts, read from them, passes each task on the course's own files."""

import re

import pytest

from oddsmith.course.progress import Entry, Progress
from oddsmith.course.task_trial import graded_in_r
from oddsmith.datasets.catalog import served
from tests.conftest import program
from tests.lessons.studying import lesson

pytestmark = [pytest.mark.r, pytest.mark.usefixtures("originals")]

PACKAGES = "library(dplyr); library(ggplot2)"
# The gems handout has this column from an earlier chapter.
GEM_AS_FACTOR = """airbnb$gem <- factor(
  airbnb$overall_satisfaction == 5 & airbnb$reviews >= 30, labels = c("no gem", "gem"))"""


def failures(name, answers, has_done_the_rest):
    taught = lesson(name)
    cases = [(taught.step(step), f"{PACKAGES}\n{code}") for step, code in answers.items()]
    done = (Entry.new("code", code, lesson=name, step=step.id) for step, code in cases)
    progress = Progress(done if has_done_the_rest else ())
    results = graded_in_r(program("Rscript"), taught, cases, served, progress)
    return {
        step: (verdict.say, error)
        for step, (verdict, error) in zip(answers, results, strict=True)
        if verdict.outcome != "right"
    }


@pytest.mark.parametrize("has_done_the_rest", [True, False])
def test_gems(shared, has_done_the_rest):
    paragraphs = (shared / "handouts" / "2-gems.txt").read_text(encoding="utf-8").split("\n\n")
    is_code = re.compile(r"[\w.]+ <- |(#.*\n)?table\(").match
    model, _, chances, half, table, low, again = filter(is_code, paragraphs)
    answers = {
        "outcome": GEM_AS_FACTOR,
        "interaction": model,
        "probability": chances,
        "no-gems": f"{half}\n{table}",
        "hit-rate": f"{low}\n{again}",
    }
    assert failures("gems", answers, has_done_the_rest) == {}


@pytest.mark.parametrize("has_done_the_rest", [True, False])
def test_passing(shared, has_done_the_rest):
    slides = (shared / "handouts" / "5-passing.txt").read_text(encoding="utf-8")
    # The slides have lost their line ends, and mark a highlighted line with a star.
    chunks = [
        re.sub(r" (?=(?:tidy|summary|head)\()", "\n", chunk.replace("*", ""))
        for chunk in re.findall(r"``` r (.*?) ```", slides)
    ]

    def having(*words):
        return "\n".join(next(chunk for chunk in chunks if word in chunk) for word in words)

    answers = {
        "line": having("<- lm(").replace("tidy", ""),
        "plots": having("geom_point", "geom_boxplot"),
        "curve": having("<- glm(", "geom_smooth"),
        "odds-ratio": having("exp("),
        "cutoff": having("predict(", "if_else"),
        "matrix": "caret::" + having("$pred_50"),
        "two-cutoffs": "caret::" + having("$pred_64"),
    }
    assert failures("passing", answers, has_done_the_rest) == {}
