"""What a notebook gets, on R's UCBAdmissions as a table of counts."""

import json

import pandas as pd
import pytest
from pytest import approx

import oddsmith

IN_R = """
counted <- as.data.frame(UCBAdmissions); write.csv(counted, "ucb.csv", row.names = FALSE)
rows <- counted[rep(seq_len(nrow(counted)), counted$Freq), ]
both <- glm(Admit == "Admitted" ~ Gender + Dept, binomial, rows)
link <- predict(both, data.frame(Gender = c("Female", "Male"), Dept = "A"), se.fit = TRUE)
set.seed(123); fold <- sample(rep_len(1:3, nrow(rows)))
cat(jsonlite::toJSON(digits = NA, auto_unbox = TRUE, list(
  terms = as.matrix(drop1(both, test = "Chisq")[-1, c(1, 4, 5)]), vif = car::vif(both),
  model = both$null.deviance - deviance(both), ratios = exp(coef(both)),
  lower = plogis(link$fit - qnorm(0.975) * link$se.fit),
  chi = chisq.test(table(rows$Gender, rows$Admit))$statistic[[1]], sd = sd(counted$Freq),
  brier = sapply(1:3, function(k) {
    p <- predict(update(both, data = rows[fold != k, ]), rows[fold == k, ], type = "response")
    mean((p - both$y[fold == k])^2)
  })
)))
"""


@pytest.mark.r
def test_every_method_counts_the_rows(run_r, tmp_path):
    r = json.loads(run_r(IN_R, tmp_path))
    table = oddsmith.read_table(tmp_path / "ucb.csv")
    choices = {"outcome": "Admit", "positive": "Admitted", "weights": "Freq"}
    fit, smaller = (
        oddsmith.compare(table, predictors=names, **choices).logistic
        for names in (["Gender", "Dept"], ["Dept"])
    )
    terms = pd.DataFrame(r["terms"], ["Gender", "Dept"], ["df", "statistic", "p_value"])
    pd.testing.assert_frame_equal(fit.term_tests, terms, check_dtype=False, atol=0, rtol=1e-6)
    assert fit.nested_test(smaller).p_value == approx(terms.loc["Gender", "p_value"])
    assert fit.model_test.statistic == approx(r["model"])
    assert fit.vif.to_numpy().tolist() == [approx(row) for row in r["vif"]]
    assert fit.results()["odds_ratio"].tolist()[2:] == approx(r["ratios"][2:])
    assert fit.level_probabilities("Gender")["lower"].tolist() == approx(r["lower"])
    assert fit.cross_validate(3)["brier"].tolist() == approx(r["brier"])
    assert fit.hosmer_lemeshow().groups["rows"].sum() == 4526
    assert oddsmith.cross_table(table, "Gender", "Admit", "Freq").statistic == approx(r["chi"])
    assert oddsmith.describe(table).loc["Freq", "sd"] == approx(r["sd"])
