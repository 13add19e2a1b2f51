"""A model's terms as each language spells them."""

import re
from collections.abc import Callable

from oddsmith.listings.syntax import Code, Value, column, exact, literal, r_number
from oddsmith.stats.design import INTERCEPT, Factor, Term, Variable
from oddsmith.stats.sample import Sample
from oddsmith.stats.spec import Transform
from oddsmith.tables.columns import kind_of, level_text
from oddsmith.tables.quoting import r_name, syntactic_name


def level_value(sample: Sample, name: str, level: str) -> Value:
    """A level as the file holds it: a number, if its column is one."""
    return float(level) if kind_of(sample.table[name]) == "number" else level


def level_literal(sample: Sample, name: str, level: str) -> Code:
    """A level for new rows. R has made the column a factor, so there it is always text."""
    return Code(literal(level).r, literal(level_value(sample, name, level)).python)


def printed_name(name: str) -> str:
    """A column's name as R prints it back, which is less cautious than how we write it."""
    if name == syntactic_name(name):
        return name
    escapes = str.maketrans({"\\": "\\\\", "`": "\\`", "\n": "\\n", "\r": "\\r", "\t": "\\t"})
    return f"`{name.translate(escapes)}`"


def r_variable(variable: Variable, spell: Callable[[str], str]) -> str:
    """The variable in a formula."""
    name = spell(variable.column)
    match variable.transform:
        case Transform("split" | "cap" as kind, at):
            point = r_number(at) if float(r_number(at)) == at else exact(at)
            return f"I({name} > {point})" if kind == "split" else f"pmin({name}, {point})"
    return variable.spelled(name)


def r_formula_terms(sample: Sample, spell: Callable[[str], str] = r_name) -> list[str]:
    spelled = {v.column: r_variable(v, spell) for v in sample.design.variables}
    return [*spelled.values(), *(f"{spelled[a]}:{spelled[b]}" for a, b in sample.spec.interactions)]


def r_term_name(term: Term) -> str:
    """As R prints it, which differs from ours by the backticks around an awkward header."""
    names = (
        r_variable(f.variable, printed_name) + ("TRUE" if f.variable.is_split else f.level or "")
        for f in term.factors
    )
    return ":".join(names) or INTERCEPT


def r_term_index(sample: Sample, position: int) -> str:
    """Picks a term from coef() or the model matrix: by name, if R is sure to spell it so."""
    name = r_term_name(sample.design.terms[position])
    if re.fullmatch(r"[\w .():]+", name, re.ASCII) and name == sample.design.names[position]:
        return literal(name).r
    return str(position + 1)


def python_factor(sample: Sample, factor: Factor, rows: str = "rows") -> str:
    name = factor.variable.column
    values = column(rows, name).python
    if factor.level is not None:
        level = level_value(sample, name, factor.level)
        if not isinstance(level, str) and len(level_text(level)) > 14:
            # A level's name has 15 digits, and the number behind it may have more.
            return f'({values}.map("{{:.15g}}".format) == {literal(factor.level).python})'
        return f"({values} == {literal(level).python})"
    match factor.variable.transform:
        case Transform("split", at):
            return f"({values} > {exact(at)})"
        case Transform("cap", at):
            return f"np.minimum({values}, {exact(at)})"
        case Transform(kind):
            return f"np.{kind}({values})"
    return values


def python_term(sample: Sample, term: Term) -> str:
    factors = [python_factor(sample, factor) for factor in term.factors]
    if len(factors) == 2:
        # Whole numbers would overflow.
        return f"1.0 * {factors[0]} * {factors[1]}"
    only = factors[0] if factors else "1.0"
    return only[1:-1] if only.startswith("(") else only
