import pytest

from tests.topics.against_r import Shown, assert_cells, loan_models, split_models


@pytest.mark.r
def test_the_odds_ratio_table_has_wald_intervals(in_r):
    (table,) = Shown("odds_ratio_table", split_models()[1]).tables
    ratios = "rows(names(coef(logistic)), exp(cbind(coef(logistic), confint.default(logistic))))"
    assert_cells(table.rows, in_r(ratios)[1:])


@pytest.mark.r
@pytest.mark.parametrize("pairs", [[], [("age", "region")]])
def test_marginal_effects_are_average_changes_in_rs_predictions(pairs, in_r):
    models = loan_models("age", "region", interactions=pairs, test_share=0.3, seed=7)
    expected = in_r(f"""
        formula <- y ~ age {"*" if pairs else "+"} region
        effects <- function(m) {{
          at <- function(...) mean(chance(m, transform(train, ...)))
          c((at(age = age + 1e-4) - at(age = age - 1e-4)) / 2e-4,
            c(at(region = "North"), at(region = "south")) - at(region = "east"))
        }}
        rows(c("age", "regionNorth", "regionsouth"),
             effects(lm(formula, train)), effects(glm(formula, binomial, train)))""")
    assert_cells(Shown("marginal_effect_table", models[1]).tables[0].rows, expected)
