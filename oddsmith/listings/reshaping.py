"""Code that names a column's levels, and code that writes counted rows out one by one."""

import pandas as pd

from oddsmith.listings.syntax import (
    Code,
    column,
    comment,
    joined,
    lines,
    literal,
    python_call,
    r_call,
    r_vector_argument,
    vector,
)
from oddsmith.stats.grouping import FAILURE, SUCCESS, Grouping
from oddsmith.stats.preparation import NameLevels
from oddsmith.tables.columns import as_levels, kind_of


def name_levels(table: str, step: NameLevels, before: pd.DataFrame) -> Code:
    values, levels = column(table, step.column), as_levels(before[step.column])[1]
    is_number = kind_of(before[step.column]) == "number"
    old = [float(level) if is_number else level for level in levels]
    new = [step.name_of(level) for level in levels]
    # R spells 100000 in one way as an integer and in another as a double.
    source = f"as.numeric({values.r})" if is_number else values.r
    r = [source, r_vector_argument("levels", old), r_vector_argument("labels", new)]
    pairs = (f"{literal(a).python}: {literal(b).python}" for a, b in zip(old, new, strict=True))
    code = Code(
        r_call(f"{values.r} <- factor(", r),
        python_call(f"{values.python} = {values.python}.map({{", pairs, "})"),
    )
    merges = " Those that share a name are merged." * (len(set(new)) < len(new))
    return joined([comment(f"Name the levels.{merges}"), code])


def successes_and_trials(table: str, step: Grouping, before: pd.DataFrame) -> tuple[Code, Code]:
    """With weights, the second is the count and the first means nothing."""

    def whole(name: str) -> Code:
        code, values = column(table, name), before[name]
        is_exact = kind_of(values) != "number" or not (values % 1 > 0).any()
        return code if is_exact else Code(f"round({code.r})", f"{code.python}.round()")

    successes, other = whole(step.outcome), whole(step.column)
    if step.has_shares(before):
        share = column(table, step.outcome)
        python = f"({share.python} * {other.python}).round()"
        successes = Code(f"round({share.r} * {other.r})", python)
    if step.kind == "failures":
        other = Code(f"({successes.r} + {other.r})", f"({successes.python} + {other.python})")
    return successes, other


def drop_uncounted(table: str, step: Grouping, before: pd.DataFrame) -> Code:
    if not (gaps := [name for name in step.columns if before[name].hasnans]):
        return Code("", "")
    names = vector(gaps)
    return Code(
        f"{table} <- {table}[complete.cases({table}[{names.r}]), ]",
        f"{table} = {table}.dropna(subset={names.python})",
    )


def write_out(table: str, step: Grouping, before: pd.DataFrame) -> Code:
    successes, trials = successes_and_trials(table, step, before)
    note = "Write out each row as often as it is counted, so that every result is per case."
    pieces = [comment(note), drop_uncounted(table, step, before)]
    r = f"{table} <- {table}[rep(seq_len(nrow({table})), {trials.r}), ]"
    python = f"{table} = {table}.loc[{table}.index.repeat({trials.python}.astype(int))].copy()"
    if step.has_successes:
        outcome = column(table, step.outcome)
        sides = f'"{SUCCESS}", "{FAILURE}"'
        r = lines(
            f"place <- sequence({trials.r})",
            r,
            f"{outcome.r} <- ifelse(place <= {successes.r}, {sides})",
        )
        python = lines(
            python,
            f"place = {table}.groupby(level=0).cumcount() + 1",
            f"{outcome.python} = np.where(place <= {successes.python}, {sides})",
        )
    renumber = Code(f"rownames({table}) <- NULL", f"{table} = {table}.reset_index(drop=True)")
    return joined([*pieces, Code(r, python), renumber])
