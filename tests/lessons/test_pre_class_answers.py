"""The pre-class tasks against the handout's own code, and against answers that come close."""

import re
from itertools import takewhile

import pytest

from oddsmith.course.progress import Entry, Progress
from oddsmith.course.task_trial import graded_in_r
from oddsmith.datasets.catalog import served
from tests.conftest import program
from tests.lessons.studying import lesson

pytestmark = pytest.mark.r
CODE = re.compile(r"#|[\w.$]+ <- |[a-z][\w.]*\(")
SPLIT = """set.seed({}); rows <- sample(100, 80); train <- airbnb.data[rows, ]
test <- airbnb.data[-rows, ]; m <- glm(rats ~ distance, binomial, train)
p <- predict(m, test, type = "response")
"""
AT = "data.frame(distance = c(0, 1, 6))"
# A step, some code, and "right", a mistake's id, or "" for wrong with no diagnosis.
ANSWERS = [
    ("q1", "for (name in names(airbnb.data)) hist(airbnb.data[[name]])", "right"),
    (
        "q1",
        "library(ggplot2); ggplot(stack(airbnb.data), aes(values)) + geom_histogram() +"
        'facet_wrap(~ind, scales = "free")',
        "right",
    ),
    (
        "q1",
        'rm(list = ls()); d <- read.csv("airbnb_logistic.csv"); c <- t <- data <- predict <- 1\n'
        "list <- length <- paste <- function(...) stop(); hist(d$rats); hist(d$distance)",
        "right",
    ),
    ("q1", "library(ggplot2); p <- ggplot(airbnb.data, aes(rats)) + geom_histogram()", ""),
    ("q1", "# hist(airbnb.data$rats)", ""),
    ("q1", "hist(airbnb.data$rats); hist(airbnb.data$rats, breaks = 1)", "unfinished"),
    ("q2", "confint(stats::lm(rats ~ ., airbnb.data))", "right"),
    ("q2", "test <- function(d) summary(aov(rats ~ distance, d)); test(airbnb.data)", "right"),
    ("q2", "summary(lm(rats ~ distance - 1, airbnb.data))", "other_predictors"),
    ("q2", 'summary(lm(rats ~ distance, airbnb.data)); stop("late")', "error"),
    ("q3", "0.56044 - 0.10907 * c(0, 1, 6)", "right"),
    ("q3", f'predict(linear_model, {AT}, interval = "confidence")', "right"),
    ("q3", f'paste0(round(100 * predict(linear_model, {AT})), "%")', "right"),
    ("q3", 'cat("0.560, 0.451, -0.094")', "typed"),
    ("q3", "summary(linear_model)", ""),
    (
        "q3",
        "attach(airbnb.data); predict(lm(rats ~ distance), data.frame(x = c(0, 1, 6)))",
        "newdata_misnamed",
    ),
    ("q4", "exp(confint(glm(rats ~ distance, binomial, airbnb.data)))", "right"),
    (
        "q4",
        "drop1(glm(cbind(rats, 1 - rats) ~ distance, binomial, airbnb.data), test = 'LRT')",
        "right",
    ),
    ("q4", 'summary(lm(rats ~ distance, airbnb.data, family = "binomial"))', "line_for_curve"),
    ("q5", "z <- 2.8 - 2.51 * c(0, 1, 6); exp(z) / (1 + exp(z))", "right"),
    ("q5", f'cat(sprintf("%.1f%%", 100 * predict(logistic_model, {AT}, "response")))', "right"),
    ("q5", 'predict(logistic_model, list(distance = 0:70 / 10), "response")', "right"),
    ("q5", "predict(logistic_model, data.frame(distance = 6))", "no_response"),
    ("q5", 'predict(logistic_model, type = "response")', "no_newdata"),
    (
        "q5",
        'at <- data.frame(distance = 0:1); at$p <- predict(logistic_model, at, "response"); at',
        "some_values",
    ),
    ("q6", 'data$s <- 0; data$s[data$satisfaction == "satisfied"] <- 1', "right"),
    ("q6", 'data$s <- as.numeric(grepl("satisfied", data$satisfaction))', "one_value"),
    ("q6", "copy <- data", ""),
    ("q7", "summary(data$satisfied)", "right"),
    ("q7", "11403 / 25976", "right"),
    ("q7", "43.9 / 100", "typed"),
    ("q7", "data <- 0.439", "typed"),
    ("q7", "round(mean(data$satisfied), 1)", ""),
    ("q7", "str(data)", ""),
    ("q9", 'plot(data$Flight.Distance, data$Gender == "Male", pch = ".")', ""),
    ("q10", "hist(log(data$Flight.Distance))", ""),
    ("q11", "data$logged <- log2(data$Flight.Distance)", ""),
    ("q12", 'lm(rats ~ ifelse(distance < 1, "near", "far"), airbnb.data)', "right"),
    ("q12", "set.seed(1); lm(rats ~ distance + rnorm(100), airbnb.data)", "not_from_predictor"),
    ("q13", SPLIT.format(3) + "mean(p - test$rats)^2", "unfinished"),
    # With this seed one test row's distance is the error, rounded.
    ("q13", SPLIT.format(201), "unfinished"),
    ("q14", "mean((predict(linear_model, test_df) - test_df$rats)^2)", "all_rows"),
    ("q14", "train_df", ""),
    *(("q13", SPLIT.format(n) + "mean((p - test$rats)^2)", "right") for n in range(200, 210)),
    *(
        ("q13", SPLIT.format(n) + "mean((fitted(m) - train$rats)^2)", "training_rows")
        for n in range(200, 210)
    ),
]


def results(answers, progress=None):
    found = lesson("pre-class")
    steps = [(found.step(step), code) for step, code in answers]
    graded = graded_in_r(program("Rscript"), found, steps, served, progress)
    return [
        verdict.mistake if verdict.outcome == "wrong" else verdict.outcome for verdict, _ in graded
    ]


def test_any_right_approach_passes_and_nothing_wrong_does():
    got = results([(step, code) for step, code, _ in ANSWERS])
    assert [
        (*answer, one) for answer, one in zip(ANSWERS, got, strict=True) if one != answer[2]
    ] == []


def test_a_split_that_separates_the_classes_is_not_called_a_mistake():
    assert results([("q13", SPLIT.format(66) + "mean((p - test$rats)^2)")]) == ["unreadable"]


def handout_answers(shared):
    """Each step with the paragraphs of code under its question. Q12 has two answers."""
    text = (shared / "handouts" / "1-pre-class.txt").read_text("utf-8")
    text = text[text.index("Binary Outcomes") : text.index("Footnotes")]
    pieces = re.split(r"^Pre-Class Q(\d+)$", text, flags=re.M)
    for number, question in zip(pieces[1::2], pieces[2::2], strict=True):
        for answer in question.split("Click to show code and output")[1:]:
            paragraphs = takewhile(
                lambda p: not re.fullmatch(r"[A-Z].*[.:!]", p), answer.split("\n\n")
            )
            yield f"q{number}", list(filter(CODE.match, map(str.strip, paragraphs)))


def test_the_handouts_own_answers_pass_on_the_originals(shared, originals):
    answers, written = [], {}
    for step, paragraphs in handout_answers(shared):
        base = [code for code in paragraphs if not code.startswith("ggplot")]
        written[step] = "\n".join(base)
        answers += [(step, written[step])] if base else []
        if base != paragraphs:
            answers.append((step, "\n".join(["library(ggplot2)", *paragraphs])))
    # Q9 has only a ggplot. Q2, Q4 and both answers to Q12 are tried with theirs and without.
    assert len(answers) == 19
    progress = Progress(
        Entry.new("code", code, lesson="pre-class", step=s) for s, code in written.items()
    )
    assert results(answers, progress) == ["right"] * len(answers)
