import pytest

from tests.topics.against_r import Shown, assert_cells, assert_points, loans


@pytest.mark.r
@pytest.mark.parametrize(("place", "level"), [(0, "No"), (1, "Yes")])
def test_a_box_has_rs_quartiles_whiskers_and_outliers(place, level, in_r):
    exhibit = Shown("box_plots", loans(), "income", "default")
    count, quartiles, whiskers, beyond = in_r(f"""
        x <- loans$income[loans$default == "{level}"]; q <- unname(quantile(x, 1:3 / 4))
        inside <- x >= q[1] - 1.5 * IQR(x) & x <= q[3] + 1.5 * IQR(x)
        list(length(x), q, range(x[inside]), I(sort(x[!inside])))""")
    assert_cells([exhibit.tables[0].rows[place]], [[level, count, *quartiles]])
    box, dots = exhibit.figures[0]["data"][2 * place :][:2]
    assert box["q1"] + box["median"] + box["q3"] == quartiles
    assert box["lowerfence"] + box["upperfence"] == whiskers
    assert_points(dots, [[place, value] for value in beyond])


@pytest.mark.r
def test_the_welch_exhibit_is_rs_t_test(in_r):
    expected = in_r("""with(t.test(age ~ default, loans),
        c(estimate, -diff(estimate), conf.int, p.value, statistic, parameter))""")
    Shown("welch_test", loans(), "age", "default").assert_says(
        "Mean for No | {}\nMean for Yes | {}\nDifference | {} | 95% interval {} to {}\n"
        "p-value | {} | t = {} on {} degrees of freedom\n"
        "Welch's test of age by default: No minus Yes.",
        expected,
    )
