from tests.topics.against_r import Shown


def test_an_authors_figures_and_text_are_shown_as_given():
    items = [["Rows", 1234, "in all"], ["Slope", -0.25]]
    assert Shown("figures", items).text == "Rows | 1,234 | in all\nSlope | −0.25"
    table = Shown("table", ["x", 2], [[0.1 + 0.2, 1000]], "Sums")
    assert table.text == "x | 2\n0.3 | 1,000\nSums"
    assert Shown("printout", " a  -1.50").text == " a  -1.50"
