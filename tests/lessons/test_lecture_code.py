"""The base-R code of the spam and attrition handouts passes its tasks, read from the handouts."""

import pytest

from oddsmith.course.progress import Entry, Progress
from oddsmith.course.task_trial import graded_in_r
from oddsmith.datasets.catalog import served
from tests.conftest import program
from tests.lessons.studying import lesson

pytestmark = pytest.mark.r

OWN_SAMPLE = """
set.seed(42)
gone <- attrition$Attrition == "Yes"
nattr <- attrition[c(sample(which(!gone), sum(gone)), which(gone)), ]
nattr$Y <- as.numeric(nattr$Attrition == "Yes")
"""


def between(text, start, end):
    """From the first `start` up to the next `end`."""
    return text[(at := text.index(start)) : text.index(end, at)]


def verdicts(name, answers, progress=None):
    found = lesson(name)
    steps = [(found.step(step), code) for step, code in answers]
    graded = graded_in_r(program("Rscript"), found, steps, served, progress)
    return [(verdict.outcome, verdict.mistake, error) for verdict, error in graded]


def test_spam(shared, originals):
    text = (shared / "handouts" / "3-spam.txt").read_text("utf-8")
    predictions = [line for line in text.splitlines() if line.startswith("predict(")]
    fit = between(text, "glm(formula", "\n")
    answers = [("notation", f"summary({fit})"), ("predict", "\n".join(predictions))]
    assert verdicts("spam", answers) == [("right", "", "")] * 2


def test_attrition_on_a_students_own_sample(shared, originals):
    """Its sample is drawn with dplyr and no seed, so one of ours stands in for it."""
    text = (shared / "handouts" / "4-attrition.txt").read_text("utf-8")
    fit = OWN_SAMPLE + between(text, "model_glm <-", "##")
    ratios = between(text, "exp(coef", "##") + "\n" + between(text, "exp(confint", "##")
    first_world = between(text, "f <- function(x)", "Simulate one")
    second_world = between(text, "beta1 <-", "replicate")
    runs = [line.partition("replicate(100")[2].removesuffix("%>%") for line in text.splitlines()]
    simple, both, alone = (f"\nreplicate(100{run}" for run in runs if run)
    answers = [
        ("welch", between(text, "t.test(", "##")),
        ("balance", between(text, "table(attrition", "##")),
        ("undersample", fit),
        ("odds", ratios),
        ("flagged", between(text, "mean(predict", "##")),
        ("sampling", f"set.seed(11)\n{first_world}{simple}"),
        ("hidden", f"set.seed(12)\n{second_world}{both}{alone}"),
    ]
    progress = Progress([Entry.new("code", fit, lesson="attrition", step="undersample")])
    assert verdicts("attrition", answers, progress) == [("right", "", "")] * len(answers)
