import re

import pytest
from pytest import approx

from oddsmith.basics.errors import InputError
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.write_up import report_sentence

CROSSED = {"predictors": ["x", "group", "age"], "interactions": [("x", "group")]}


@pytest.fixture
def model(upload, table):
    data = upload(table)
    return lambda kind="logistic", **choices: data.model(
        ModelSpec.build(outcome="y", positive="1", **choices), kind
    )


def sentence(model, term=None):
    return report_sentence(model, term)[0].text.replace("−", "-")


@pytest.mark.r
@pytest.mark.parametrize(
    ("kind", "fit", "sizes"),
    [
        ("logistic", "glm(f, binomial, d)", "exp(cbind(coef(m), confint.default(m)))"),
        ("linear", "lm(f, d)", "100 * cbind(coef(m), confint(m))"),
    ],
)
def test_every_figure_is_rs(kind, fit, sizes, model, tmp_path, run_r):
    fitted = model(kind, **CROSSED, references={"group": "north"})
    printed = run_r(
        f"""d <- read.csv("table.csv"); d$group <- factor(d$group, c("north", "South", "west"))
        f <- y ~ x * group + age; m <- {fit}
        write.table(cbind({sizes}, coef(summary(m)))[-1, ], quote = FALSE, col.names = FALSE)""",
        tmp_path,
    )
    rows = [line.split() for line in printed.splitlines()]
    assert len(rows) == 6
    for term, *expected in rows:
        text = sentence(fitted, term)
        shown = list(map(float, re.findall(r"(?:by|interval|to|=|<) (-?[\d.]*\d)", text)))
        assert shown[:6] == approx(list(map(float, expected[:6])), rel=0.006, abs=0.0005), text
        assert shown[6] == approx(float(expected[6]), abs=0.001)
        assert ("was not statistically" in text) == (float(expected[6]) >= 0.05)


def test_with_an_interaction_it_says_where_the_term_holds(model):
    crossed = model(**CROSSED, references={"group": "west"})
    assert "adjusting for age, where group is west, the odds" in sentence(crossed, "x")
    assert "where x is 0, the odds" in sentence(crossed, "groupnorth")
    assert "odds ratio" in sentence(crossed, "x:groupnorth")
    assert "where" not in sentence(crossed, "age")


def test_a_transformed_term_is_named_as_fitted(model):
    assert "unit of log(x)" in sentence(model(predictors=["x"], transforms={"x": "log"}))
    assert "above 2 rather" in sentence(model(predictors=["x"], transforms={"x": ("split", 2)}))


@pytest.mark.parametrize(
    ("predictors", "term", "reason"),
    [
        (["age", "months"], "months", "redundant"),
        (["leak"], "leak", "no sound estimate"),
        (["x"], "(Intercept)", "can be reported are x"),
    ],
)
def test_refuses_a_term_with_nothing_to_report(predictors, term, reason, model):
    with pytest.raises(InputError, match=reason):
        report_sentence(model(predictors=predictors), term)
