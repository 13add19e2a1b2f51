import pytest

from tests.topics.against_r import Shown, assert_cells, loan_models, split_models


@pytest.mark.r
def test_a_pinned_model_and_the_current_one_are_scored_as_in_r(in_r):
    pinned = loan_models("age", "region", test_share=0.3, seed=7)
    exhibit = Shown("pinned_comparison", pinned, split_models(), 0.4)
    names = ["AUC", "Brier score", "Log loss", "Accuracy at 0.4", "AIC", "BIC"]
    for table, kind in zip(exhibit.tables, ("linear", "logistic"), strict=True):
        before, now = in_r(f"""lapply(list(update({kind}, . ~ . - arrears), {kind}), function(m)
            c(score(chance(m), test$y), caret_at(m, 0.4)$overall[[1]], AIC(m), BIC(m)))""")
        assert_cells(table.rows, list(zip(names, before, now, strict=True)))
    exhibit.assert_says("the same {} test rows", in_r("nrow(test)"))
