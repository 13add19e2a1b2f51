from oddsmith.basics.escaping import markdown_text
from oddsmith.display.rich_text import rich_line, rich_text


def test_math_becomes_mathml():
    assert '<math xmlns="http://www.w3.org/1998/Math/MathML" display="block">' in rich_text(
        "$$\nx\n$$"
    )
    assert "<mfrac>" in rich_line(r"so $\frac{p}{1-p}$ is")


def test_no_text_becomes_a_tag():
    for text in ("<img src=x>", r"$\text{<img src=x>}$", markdown_text("<img src=x> $a$")):
        assert "<img" not in rich_text(text)


def test_dollars_in_code_or_before_prices_are_not_math():
    for text in ("`a$b` and `c$d`", r"\$5 or \$6", "$5 or $6"):
        assert "<math" not in rich_text(text)
