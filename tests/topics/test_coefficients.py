import pytest

from tests.topics.against_r import Shown, assert_cells, split_models


@pytest.mark.r
def test_the_coefficient_tables_are_rs_summaries(in_r):
    exhibit = Shown("coefficient_tables", split_models())
    for table, kind in zip(exhibit.tables, ("linear", "logistic"), strict=True):
        assert_cells(table.rows, in_r(f"s <- coef(summary({kind})); rows(rownames(s), s)"))
    exhibit.assert_says("R² {}", in_r("summary(linear)$r.squared"))
    measures = in_r("with(logistic, c(deviance, null.deviance, aic))")
    exhibit.assert_says("Deviance {}, from {} with no predictors. AIC {}", measures)
    exhibit.assert_says("From the {} training rows (seed 7)", in_r("nobs(logistic)"))
