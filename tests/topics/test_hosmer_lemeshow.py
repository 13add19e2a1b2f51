import pytest

from oddsmith import InputError
from tests.topics.against_r import Shown, assert_cells, loan_models


@pytest.mark.r
@pytest.mark.parametrize(("predictor", "groups"), [("income", 10), ("age", 7), ("age", 20)])
def test_groups_are_cut_at_quantiles_and_ties_stay_together(predictor, groups, in_r):
    exhibit = Shown("hosmer_lemeshow_test", loan_models(predictor)[1], groups)
    found = in_r(f"""model <- glm(y ~ {predictor}, binomial, loans); p <- fitted(model)
        group <- factor(cut(p, unique(quantile(p, seq(0, 1, 1 / {groups}))), include.lowest = TRUE))
        seen <- table(group, model$y); due <- rowsum(cbind(1 - p, p), group)
        statistic <- sum((seen - due)^2 / due); df <- nlevels(group) - 2
        list(test = c(statistic, df, pchisq(statistic, df, lower.tail = FALSE)),
             groups = rows(seq_len(df + 2), rowSums(seen), seen[, 2], due[, 2]))""")
    assert_cells(exhibit.tables[0].rows, found["groups"])
    exhibit.assert_says("Chi-squared | {} | on {} degrees of freedom\np-value | {}", found["test"])
    assert "weak evidence" in exhibit.text


def test_a_model_that_matches_every_group_has_nothing_to_check():
    with pytest.raises(InputError, match="nothing to check"):
        Shown("hosmer_lemeshow_test", loan_models("region")[1])
