import pytest

from tests.topics.against_r import BOTH_KINDS, Shown, assert_cells, assert_points, split_models


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_the_influential_rows_are_those_of_cooks_distance(place, kind, in_r):
    exhibit = Shown("influential_rows", split_models()[place])
    measures = f"d <- cooks.distance({kind}); h <- hatvalues({kind}); top <- order(-d)[1:5];"
    columns = "train[c('default', 'age', 'arrears', 'region')]"
    table = in_r(f"{measures} rows(names(d), d, h, fitted({kind}), {columns})[top, ]")
    assert_cells(exhibit.tables[0].rows, [row[:8] for row in table])
    every, marked = exhibit.figures[0]["data"]
    assert_points(every, in_r(f"{measures} cbind(h, d)"))
    assert_points(marked, in_r(f"{measures} cbind(h, d)[top, ]"))
