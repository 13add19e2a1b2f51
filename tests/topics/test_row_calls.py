import pytest

from tests.topics.against_r import BOTH_KINDS, Shown, assert_cells, split_models


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_the_worst_misclassified_rows_come_first(place, kind, in_r):
    exhibit = Shown("misclassified_rows", split_models()[place], 0.4, 4)
    counts = in_r(f"m <- caret_at({kind}, 0.4)$table; c(m[2] + m[3], sum(m), m[2], m[3])")
    exhibit.assert_says("{} of {} test rows: {} false positives and {} false negatives", counts)
    worst = in_r(f"""p <- chance({kind}); wrong <- (p >= 0.4) != test$y
        top <- order(-abs(p - test$y) * wrong, as.integer(rownames(test)))[1:4]
        rows(rownames(test)[top], test$default[top], p[top], yes_no(p[top] >= 0.4))""")
    assert_cells([[*row[:2], *row[2].split(" → ")] for row in exhibit.tables[0].rows], worst)


@pytest.mark.r
def test_the_rows_on_which_the_models_disagree(in_r):
    exhibit = Shown("disputed_rows", split_models(), 0.65)
    setup = "a <- chance(linear); b <- chance(logistic); differ <- (a >= 0.65) != (b >= 0.65);"
    counts = in_r(f"""{setup} right <- function(p) sum(differ & (p >= 0.65) == test$y)
        c(sum(differ), nrow(test), right(b), right(a))""")
    exhibit.assert_says(
        "disagree on {} of {} test rows. The logistic model gets {} of them right, and the "
        "linear model {}.",
        counts,
    )
    widest = in_r(f"""{setup} top <- order(-abs(a - b) * differ, as.integer(rownames(test)))
        top <- top[seq_len(sum(differ))]; rows(rownames(test)[top], a[top], b[top])""")
    cells = [[row[0], row[2].split()[0], row[3].split()[0]] for row in exhibit.tables[0].rows]
    assert_cells(cells, widest)
