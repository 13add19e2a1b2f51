import html
import re

import pytest

from oddsmith.display.markup import to_html
from oddsmith.display.parts import (
    Heading,
    Measure,
    Printout,
    Scorecard,
    SideBySide,
    Stat,
    Stats,
    Table,
    Text,
)

ODD = "<img src='x'>\n  \"&amp; {{ 1 }}"
COUNTS = {"tn": 1, "fp": 2, "fn": 3, "tp": 4}


@pytest.mark.parametrize(
    ("part", "times"),
    [
        (Text(ODD), 1),
        (Heading(ODD), 1),
        (Printout(ODD), 1),
        (Stats([Stat(ODD, ODD, ODD)]), 3),
        (Table([ODD, "b"], [[ODD, "1"], ["a", ODD], ["a", "1"]], ODD), 4),
        (Table(["a", ODD], [["a", ODD]], text_columns=[1]), 2),
        (Scorecard(ODD, ODD, [(ODD, COUNTS)], [Measure(ODD, ODD, [(ODD, ODD)])]), 10),
        (SideBySide([[Text(ODD)], [Text(ODD)]]), 2),
    ],
)
def test_text_is_escaped_exactly_once(part, times):
    markup = to_html([part])
    assert "<img" not in markup
    assert html.unescape(re.sub(r"<[^>]+>", "", markup)).count(ODD) == times


def test_a_row_has_the_same_cells_whether_or_not_it_needs_escaping():
    markup = to_html([Table(["", "a", "b"], [["r", "1", "2"], ["r", "<1", "2"]])])
    assert '<tr><th scope="row">r</th><td>1</td><td>2</td></tr>' in markup
    assert '<tr><th scope="row">r</th><td>&lt;1</td><td>2</td></tr>' in markup


def test_a_ragged_table_is_refused():
    with pytest.raises(ValueError, match="one cell for each header"):
        Table(["a", "b"], [["1"]])
