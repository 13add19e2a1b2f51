"""Three standard tutorials, from the first look to the written result, against R's own."""

import csv
import io
import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    choose,
    counts,
    download,
    press,
    settle,
    show_section,
    tab,
    upload,
    visit,
)
from tests.listings.running import python_output, r_outputs
from tests.topics.against_r import assert_cells

pytestmark = [pytest.mark.browser, pytest.mark.r]

# Each gives the rows of one table on screen.
R_TABLES = """
rows <- function(...) data.frame(..., row.names = NULL)
estimates <- function(m) rows(names(coef(m)), coef(summary(m)))
each_term <- function(m) {
  found <- drop1(m, test = "Chisq")[-1, ]
  rows(rownames(found), found[c(1, 4, 5)])
}
written_up <- function(m, limits = confint.default(m)) {
  found <- coef(summary(m))
  rows(rownames(found), found[, 1:2], exp(found[, 1]), exp(limits), found[, 4])
}
chances <- function(m, at) {
  link <- predict(m, at, se.fit = TRUE)
  plogis(link$fit + outer(link$se.fit, qnorm(c(0.5, 0.025, 0.975))))
}
nested <- function(small, large) unlist(anova(small, large, test = "Chisq")[2, 4:5])
give <- function(...) cat(jsonlite::toJSON(list(...), digits = NA, dataframe = "values"))
"""


@pytest.fixture
def in_r(run_r, tmp_path):
    return lambda code: json.loads(run_r(R_TABLES + code, tmp_path))


def table(page, header, place=0):
    """The cells of a table in the open tab, with each interval as two."""
    column = page.get_by_role("columnheader", name=header, exact=True)
    found = page.get_by_role("tabpanel").locator("table").filter(has=column).nth(place)
    expect(found).to_be_visible()
    lines = (text.strip() for text in found.locator("tbody tr").all_inner_texts())
    return [re.split(r"\t| to ", line) for line in lines]


def assert_test(page, expected):
    figures = page.locator(".od-stats dd:not(.od-caption)")
    assert_cells([figures.all_inner_texts()[:2]], [expected])


def start(page, app, file):
    visit(page, f"{app}/workbench")
    upload(page, file)


def expand(page, label):
    page.get_by_text(label, exact=True).click()
    settle(page)


def as_categories(page, column):
    page.locator(".st-key-bench-categories").get_by_text(column, exact=True).click()
    settle(page)


def test_admissions_from_a_table_of_counts(app, page, in_r, tmp_path):
    r = in_r("""
        counted <- as.data.frame(UCBAdmissions); write.csv(counted, "ucb.csv", row.names = FALSE)
        d <- counted[rep(seq_len(nrow(counted)), counted$Freq), ]
        d$y <- d$Admit == "Admitted"; d$Gender <- relevel(d$Gender, "Female")
        alone <- glm(y ~ Gender, binomial, d); both <- update(alone, . ~ . + Dept)
        crossed <- update(alone, . ~ Gender * Dept); test <- chisq.test(d$Gender, d$y)
        cells <- expand.grid(Gender = levels(d$Gender), Dept = levels(d$Dept))
        give(alone = estimates(alone), chi = c(test$statistic, test$p.value),
             terms = each_term(both), nested = nested(alone, both), crossed = each_term(crossed),
             cells = rows(cells[2:1], chances(crossed, cells), c(table(d$Gender, d$Dept))))""")
    start(page, app, tmp_path / "ucb.csv")
    press(page, "Yes, count by Freq")
    expand(page, "Cross-table")
    assert_test(page, r["chi"])
    choose(page, "Predictors", "Gender")
    assert_cells(table(page, "z"), r["alone"])
    show_section(page, "Fit and tests", "Compare models")
    press(page, "Pin this model")
    choose(page, "Predictors", "Dept")
    assert_test(page, r["nested"])
    show_section(page, "Fit and tests", "Likelihood-ratio tests")
    assert_cells(table(page, "Chi-squared"), r["terms"])
    expand(page, "Transforms and interactions")
    choose(page, "Interactions", "Dept × Gender")
    assert_cells(table(page, "Chi-squared"), r["crossed"])
    show_section(page, "Predictions", "Interaction plot")
    assert_cells(table(page, "Probability"), r["cells"])
    expect(page.locator(".scatterlayer .js-line")).to_have_count(2)


def test_admissions_by_applicant(app, page, in_r, shared):
    file = shared / "uploads" / "ucla_binary.csv"
    r = in_r(f"""
        d <- read.csv("{file}")
        m <- glm(admit ~ gre + gpa + rank, binomial, transform(d, rank = factor(rank)))
        at <- data.frame(gre = median(d$gre), gpa = median(d$gpa), rank = factor(1:4))
        give(sd = sapply(d[-1], sd), terms = each_term(m),
             model = nested(update(m, . ~ 1), m),
             levels = rows(as.character(1:4), chances(m, at), c(table(d$rank))),
             results = written_up(m, suppressMessages(confint(m))))""")
    start(page, app, file)
    choose(page, "Predictors", "gre", "gpa", "rank")
    as_categories(page, "rank")
    tab(page, "Data")
    assert_cells([[row[4] for row in table(page, "SD")]], [r["sd"]])
    tab(page, "Fit and tests")
    assert_test(page, r["model"])
    assert_cells(table(page, "Chi-squared"), r["terms"])
    show_section(page, "Predictions", "Each level")
    assert_cells(table(page, "Probability"), r["levels"])
    show_section(page, "Report", "Profile, as confint()")
    assert_cells(table(page, "95% CI"), r["results"])


def test_low_birth_weight(app, page, in_r, run_r, tmp_path):
    r = in_r("""
        d <- MASS::birthwt; write.csv(cbind(id = sprintf("%04d", as.integer(rownames(d))), d),
                                      "birthwt.csv", row.names = FALSE)
        d$race <- factor(d$race); m <- glm(low ~ age + lwt + race + smoke, binomial, d)
        p <- fitted(m); group <- cut(p, quantile(p, 0:10 / 10), include.lowest = TRUE)
        due <- rowsum(cbind(1 - p, p), group); gaps <- sum((table(group, d$low) - due)^2 / due)
        set.seed(123); fold <- sample(rep_len(1:10, nrow(d)))
        brier <- sapply(1:10, function(k) with(d[fold == k, ], mean(
          (predict(update(m, data = d[fold != k, ]), d[fold == k, ], type = "response") - low)^2)))
        d$ptl <- factor(d$ptl)
        firth <- update(m, . ~ . + ptl, method = brglm2::brglmFit, type = "AS_mean",
                        epsilon = 1e-10, response_adjustment = 0.5)
        give(vif = rows(labels(terms(m)), car::vif(m)), results = written_up(m),
             fit = c(gaps, pchisq(gaps, 8, lower.tail = FALSE)), brier = c(mean(brier), sd(brier)),
             firth = written_up(firth), deviance = deviance(m))""")
    start(page, app, tmp_path / "birthwt.csv")
    choose(page, "Outcome", "low")
    choose(page, "Predictors", "age", "lwt", "race", "smoke")
    as_categories(page, "race")
    show_section(page, "Diagnostics", "Collinearity (VIF)")
    assert_cells(table(page, "GVIF"), r["vif"])
    show_section(page, "Fit and tests", "Hosmer–Lemeshow")
    assert_test(page, r["fit"])
    show_section(page, "Classification", "Cross-validation")
    assert_cells([table(page, "Mean of the folds", 1)[2][1:3]], [r["brier"]])
    tab(page, "Report")
    assert_cells(table(page, "95% CI"), r["results"])
    predictions = download(page, "Predictions (CSV)")[1].decode("utf-8-sig")
    assert next(csv.DictReader(io.StringIO(predictions)))["id"] == "0085"
    r_script, python = (download(page, f"{name} script")[1].decode() for name in ("R", "Python"))
    for printed in (*r_outputs([r_script], tmp_path, run_r), python_output(python, tmp_path)):
        assert f"Residual deviance: {r['deviance'][0]:.1f}"[:-1] in printed
    # The one mother with three early labors separates the outcome.
    choose(page, "Predictors", "ptl")
    as_categories(page, "ptl")
    assert table(page, "95% CI")[-1][:2] == ["ptl3", "no estimate"]
    press(page, "Use Firth's fit")
    assert_cells(table(page, "95% CI"), r["firth"])


def test_dose_and_response(app, page, in_r, tmp_path):
    r = in_r("""
        d <- MASS::menarche; write.csv(d, "menarche.csv", row.names = FALSE)
        m <- glm(cbind(Menarche, Total - Menarche) ~ Age, binomial, d)
        curved <- update(m, . ~ . + I(Age^2)); called <- fitted(m) >= 0.5
        give(slope = unname(coef(m)), model = nested(update(m, . ~ 1), m),
             nested = nested(m, curved),
             tp = sum(d$Menarche[called]), fp = sum((d$Total - d$Menarche)[called]))""")
    start(page, app, tmp_path / "menarche.csv")
    press(page, "Yes, Menarche out of Total")
    choose(page, "Predictors", "Age")
    assert_cells([[row[1] for row in table(page, "z")]], [r["slope"]])
    assert [counts(page, "logistic")[cell] for cell in ("tp", "fp")] == [*r["tp"], *r["fp"]]
    tab(page, "Fit and tests")
    assert_test(page, r["model"])
    show_section(page, "Fit and tests", "Compare models")
    press(page, "Pin this model")
    expand(page, "Transforms and interactions")
    choose(page, "Add the square of", "Age")
    assert_test(page, r["nested"])
    tab(page, "Report")
    assert b"Against the pinned model" in download(page, "Report (HTML)")[1]
    assert b"cbind(Menarche, Total - Menarche) ~ Age" in download(page, "R script")[1]
