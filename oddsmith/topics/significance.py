"""A test's result, as figures and as a sentence that says what its p-value means."""

from oddsmith.basics.wording import counted, fixed, p_value, percent
from oddsmith.display.parts import Stat, Stats
from oddsmith.stats.sentences import SIGNIFICANT
from oddsmith.stats.term_tests import Significance

STATISTIC = {"logistic": "Chi-squared", "linear": "F"}


def headline(test: Significance, statistic: str = "Chi-squared") -> Stats:
    df = counted(test.df, "degree") + " of freedom"
    figure = Stat(statistic, fixed(test.statistic, 2), f"on {df}")
    return Stats([figure, Stat("p-value", p_value(test.p_value))])


def p_meaning(p: float, supposing: str, result: str) -> str:
    """`supposing` follows "If", and `result` is what could have turned up by chance."""
    if 0.001 <= p <= 0.999:
        often = f"about {percent(p)}"
    else:
        often = "less than 0.1%" if p < 0.001 else "nearly all"
    return f"If {supposing}, {result} would turn up in {often} of samples like this one."


def verdict(p: float, finding: str) -> str:
    """`finding` follows "evidence that"."""
    level = f"At the {SIGNIFICANT:.0%} level,"
    if p < SIGNIFICANT:
        return f"{level} that is evidence that {finding}."
    return f"{level} that is too little evidence that {finding}. It does not prove the opposite."
