import pytest

from oddsmith.basics.escaping import markdown_text, spreadsheet_text


@pytest.mark.parametrize(
    "text",
    ["![x](http://a.b/c)", "$a$", "<b>", "**a**", ":smile:", "www.a.org", "a@b.org", "# a", "1. a"],
)
def test_what_markdown_would_act_on_goes_in_a_code_span(text):
    assert markdown_text(text) == f"` {text} `"


def test_ordinary_names_are_left_as_they_are():
    for text in ("Flight Distance", "room_type", "Cost: false positive (in %)", "On-board"):
        assert markdown_text(text) == text
    assert markdown_text("_a_") == r"\_a\_"
    assert markdown_text("a`\nb") == "`` a` b ``"


def test_no_cell_starts_a_formula():
    cells = ["=1+1", " +a", "-a", "@a", "a=1", ""]
    assert list(map(spreadsheet_text, cells)) == ["'=1+1", "' +a", "'-a", "'@a", "a=1", ""]
