from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from oddsmith.display.dot_plot import BADGE, Axis, Pile, stack

SIZES = st.floats(-1e9, 1e9) | st.sampled_from([0.0, 0.0268, 0.0276, 0.95, 1e-9])


def test_a_wild_value_goes_to_the_end_and_squashes_nothing():
    axis = Axis.covering([0.25, 0.75], [0.3, 1e6])
    assert (axis.has_lower, axis.has_higher) == (False, True)
    assert axis.at(0.75) - axis.at(0.25) > 70
    assert axis.slot(1e6) == axis.slots[-1] and axis.ticks()[-1][1] == "higher"


def test_the_first_value_keeps_its_place_and_its_neighbors_make_way():
    values = {"✓": 0.0268, "A": 0.0276, "B": 0.026, "C": -3.6}
    axis = Axis.covering(list(values.values()), [])
    (dots,) = stack([[Pile([v], "plain", badge, v) for badge, v in values.items()]], axis, 30)
    assert [column.badge for column in dots.columns] == ["C", "B", "✓", "A"]
    assert dots.columns[2].at == axis.at(0.0268)


@given(st.lists(SIZES, min_size=1, max_size=6), st.lists(SIZES, max_size=20), st.integers(1, 500))
def test_nothing_is_overprinted(named, others, count):
    axis = Axis.covering(named, others + named)
    piles = [Pile([value] * count, "plain", str(i), value) for i, value in enumerate(named)]
    (dots,) = stack([[*piles, Pile(others, "other")]], axis, 20)
    badged = [column for column in dots.columns if column.badge]
    assert [named[int(column.badge)] for column in badged] == sorted(named)
    assert all(b.at - a.at >= BADGE - 0.02 for a, b in pairwise(dots.columns))
    for column in dots.columns:
        assert -(-len(column.looks) // column.across) * dots.size <= 20 - BADGE + 1e-9
    # A letter is under 2.2% of the width, even on a phone.
    for (left, first), (right, second) in pairwise(axis.ticks()):
        assert right - left > 1.1 * (len(first) + len(second))
