"""A model's terms as each language spells them."""

import re
from collections.abc import Callable

from oddsmith.listings.syntax import Code, Value, column, exact, literal, r_number
from oddsmith.stats.design import INTERCEPT, Factor, Term, Variable
from oddsmith.stats.sample import Sample
from oddsmith.stats.transform import Transform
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


def r_variable(variable: Variable, spell: Callable[[str], str], spelled_out: bool = False) -> str:
    """The variable in a formula. If `spelled_out`, scale() is told the mean and the spread."""
    name = spell(variable.column)
    match variable.transform:
        case Transform("split" | "cap" as kind, at):
            point = r_number(at) if float(r_number(at)) == at else exact(at)
            name = f"I({name} > {point})" if kind == "split" else f"pmin({name}, {point})"
        case _:
            name = variable.unscaled(name)
    if not variable.scale:
        return name
    return f"scale({', '.join([name, *map(r_number, variable.scale * spelled_out)])})"


def _r_square(variable: Variable, spell: Callable[[str], str]) -> str:
    """predict() remembers only a bare scale(). One inside I() would scale by the new rows."""
    return f"I({r_variable(variable, spell, spelled_out=True)}^2)"


def r_formula_terms(
    sample: Sample, spell: Callable[[str], str] = r_name, spelled_out: bool = False
) -> list[str]:
    labels = r_term_labels(sample, spell, spelled_out)
    is_crossed_pair = len(labels) == 3 and sample.spec.interactions
    return [" * ".join(labels[:2])] if is_crossed_pair else labels


def r_term_labels(
    sample: Sample, spell: Callable[[str], str] = printed_name, spelled_out: bool = False
) -> list[str]:
    """Each whole term, as R's tables name it."""
    variables = sample.design.variables
    spelled = {v.column: r_variable(v, spell, spelled_out) for v in variables}
    main = [t for v in variables for t in [spelled[v.column], *[_r_square(v, spell)] * v.squared]]
    return [*main, *(f"{spelled[a]}:{spelled[b]}" for a, b in sample.spec.interactions)]


def r_term_name(term: Term, spelled_out: bool = False) -> str:
    """As R prints it, which differs from ours by the backticks around an awkward header."""
    return ":".join(_r_factor_name(f, spelled_out) for f in term.factors) or INTERCEPT


def _r_factor_name(factor: Factor, spelled_out: bool) -> str:
    variable = factor.variable
    if factor.is_square:
        return _r_square(variable, printed_name)
    suffix = "TRUE" if variable.is_split else factor.level or ""
    return r_variable(variable, printed_name, spelled_out) + suffix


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
            values = f"({values} > {exact(at)})"
        case Transform("cap", at):
            values = f"np.minimum({values}, {exact(at)})"
        case Transform(kind):
            values = f"np.{kind}({values})"
    if scale := factor.variable.scale:
        values = f"(({values} - {exact(scale[0])}) / {exact(scale[1])})"
    # A float power, because whole numbers would overflow.
    return f"({values} ** 2.0)" if factor.is_square else values


def python_term(sample: Sample, term: Term) -> str:
    factors = [python_factor(sample, factor) for factor in term.factors]
    if len(factors) == 2:
        # Whole numbers would overflow.
        return f"1.0 * {factors[0]} * {factors[1]}"
    only = factors[0] if factors else "1.0"
    return only[1:-1] if only.startswith("(") else only
