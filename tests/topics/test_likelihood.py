import pytest

from oddsmith.datasets.catalog import served
from oddsmith.listings.script import assemble
from oddsmith.stats.preparation import Undersample
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.flagging import flagged_code
from oddsmith.topics.groups import box_plot_code, welch_code
from oddsmith.topics.likelihood import MIXED_KINDS, fit_measure_code, fit_measures
from oddsmith.topics.pairs import pairs_code
from oddsmith.topics.profile import profile_odds_ratio_code
from tests.listings.running import assert_reproduces

SPEC = ModelSpec.build(outcome="Attrition", positive="Yes", predictors=["Age", "JobRole"])


@pytest.mark.r
def test_the_measures_are_rs_and_the_two_kinds_carry_a_warning(tmp_path, run_r):
    data = served("attrition")
    data.table.to_csv(tmp_path / "t.csv")
    code = """
        d <- read.csv("t.csv"); f <- Attrition == "Yes" ~ Age + JobRole
        models <- list(lm(f, d), glm(f, binomial, d))
        for (of in c(deviance, logLik, AIC, BIC)) cat(sprintf("%.2f ", sapply(models, of)))
        cat(sprintf("%.4f", 1 - logLik(models[[2]]) / logLik(update(models[[2]], . ~ 1))))
    """
    table, warning = fit_measures(data.both_models(SPEC))
    rows = {name: cells for name, *cells in table.rows}
    shown = [cell for name in ("Deviance", "Log-likelihood", "AIC", "BIC") for cell in rows[name]]
    shown = " ".join([*shown, rows["McFadden's R²"][1]]).replace(",", "").replace("−", "-")
    assert shown.split() == run_r(code, tmp_path).split()
    assert warning.text == MIXED_KINDS


def test_models_of_different_rows_carry_a_warning():
    data = served("attrition")
    everyone = data.model(SPEC, "logistic", "a")
    balanced = data.prepared(Undersample("Attrition", 1)).model(SPEC, "logistic", "b")
    assert "different rows" in fit_measures([everyone, balanced])[-1].text
    assert len(fit_measures([everyone, everyone])) == 1


@pytest.mark.r
def test_r_and_python_print_the_numbers_shown(upload, table, tmp_path, run_r):
    data = upload(table)
    snippets = [welch_code(data, "gappy", by) for by in ("y", "answer", "logical")]
    snippets += [box_plot_code(data, "gappy", "grade"), pairs_code(data, ["x", "sex", "gappy"])]
    for choices in (
        {"predictors": ["x", "group"], "interactions": [("x", "group")]},
        {"predictors": ["age", "months", "gappy"], "test_share": 0.25, "seed": 3},
        {"predictors": ["x", "huge"], "transforms": {"x": "log"}},
    ):
        models = data.both_models(ModelSpec.build(outcome="answer", positive="Yes", **choices))
        snippets += [write(model) for model in models for write in (fit_measure_code, flagged_code)]
        snippets.append(profile_odds_ratio_code(models[1]))
    assert_reproduces([assemble([snippet]) for snippet in snippets], tmp_path, run_r)
