import pytest

from tests.topics.against_r import Shown, assert_points, split_models


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), [(0, "logistic"), (1, "linear")])
def test_precision_and_recall_at_every_cutoff(place, kind, in_r):
    exhibit = Shown("precision_recall_curves", split_models(), 0.4)
    traces = exhibit.figures[0]["data"]
    points = in_r(f"""p <- chance({kind}); t(sapply(sort(unique(p), TRUE), function(cut)
        c(mean(p[test$y == 1] >= cut), mean(test$y[p >= cut]))))""")
    assert_points(traces[place], [[0, points[0][1]], *points])
    flagged, *mark = in_r(f"""m <- caret_at({kind}, 0.4)
        c(sum(m$table["Yes", ]), m$byClass[c("Recall", "Precision")])""")
    assert_points(traces[3 + place], mark)
    exhibit.assert_says(f"{kind} model flags {{}} rows: recall {{}}, precision {{}}", flagged, mark)
    exhibit.assert_says("would give a precision of {}", in_r("mean(test$y)"))
