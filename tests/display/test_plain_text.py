import pytest

from oddsmith.basics.escaping import markdown_text
from oddsmith.display.plain_text import plain_text


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("A **higher** `Seat_comfort *x*`\nrating", "A higher Seat_comfort *x* rating"),
        (r"The log-odds are $1.2 − 0.5\,x$", "The log-odds are 1.2 − 0.5 x"),
        (r"$\frac{e^{a + b}}{1 + e^{z}}$", "(e^(a + b))/(1 + e^z)"),
        (r"$\beta_1 \times \text{age}$", "β_1 × age"),
        ("From $5 to $10, or 2 * 3 * 4", "From $5 to $10, or 2 * 3 * 4"),
        ("room_type_2 and [a link](https://example.org)", "room_type_2 and a link"),
    ],
)
def test_markup_goes_and_the_meaning_stays(markdown, text):
    assert plain_text(markdown) == text


@pytest.mark.parametrize("name", ["_x_", "a`b", "<$25k", "*", "Private room"])
def test_it_undoes_the_escaping_of_a_name(name):
    assert plain_text(markdown_text(name)) == name
