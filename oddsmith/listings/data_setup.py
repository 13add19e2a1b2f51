"""Code that reads each file once and prepares the data sets that come from it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import pandas as pd

from oddsmith.datasets import Dataset
from oddsmith.listings.python_reader import python_reader
from oddsmith.listings.r_reader import r_reader
from oddsmith.listings.reshaping import name_levels, write_out
from oddsmith.listings.syntax import Code, Value, column, comment, comparison, joined, lines, vector
from oddsmith.stats.grouping import Grouping
from oddsmith.stats.preparation import (
    Condition,
    Flag,
    Keep,
    Log,
    NameLevels,
    Preparation,
    Undersample,
)
from oddsmith.tables.columns import as_levels, kind_of, match_level
from oddsmith.tables.quoting import python_string, syntactic_name


def read(data: Dataset, variable: str, used: Iterable[str]) -> Code:
    wanted = set(used)
    columns = [name for name in _headers(data) if name in wanted]

    def write() -> Code:
        what, names = (data.reading, variable, columns), data.syntactic_names
        return Code(
            r_reader(*what, syntactic_names=names), python_reader(*what, syntactic_names=names)
        )

    # Every snippet of a script asks for this.
    return data.memo.get(("reader code", data.syntactic_names, variable, *columns), write)


def copy(source: str, variable: str) -> Code:
    return Code(f"{variable} <- {source}", f"{variable} = {source}.copy()")


def inputs(step: Preparation) -> list[str]:
    if isinstance(step, Flag | Keep):
        return list(dict.fromkeys(condition.column for condition in step.where))
    return list(step.columns) if isinstance(step, Grouping) else [step.column]


def prepare(data: Dataset, variable: str, done: int) -> Code:
    """The data set's steps, after the first `done` of them."""
    return joined(list(_steps(data, variable))[done:])


def _headers(data: Dataset) -> dict[str, str]:
    """The reader's header for each of the data set's column names."""
    rename = syntactic_name if data.syntactic_names else str
    return {rename(header): header for header in data.reading.table.columns}


def _steps(data: Dataset, table: str) -> Iterator[Code]:
    source = _table_after(data, 0)
    made: dict[str, bool] = {}
    for done, step in enumerate(data.steps):
        from_file = {n: source[n] for n in inputs(step) if n not in made}
        gaps = [n for n in inputs(step) if (made[n] if n in made else from_file[n].hasnans)]
        match step:
            case Flag():
                yield _flag(table, step, from_file, gaps)
            case Keep():
                yield _keep(table, step, from_file, gaps)
            case Log():
                new, old = column(table, step.name), column(table, step.column)
                yield Code(f"{new.r} <- log({old.r})", f"{new.python} = np.log({old.python})")
            case Undersample():
                yield _undersample(table, step, _table_after(data, done)[step.column])
            case NameLevels():
                yield name_levels(table, step, _table_after(data, done))
            case Grouping():
                yield write_out(table, step, _table_after(data, done))
        if isinstance(step, Flag | Log):
            made[step.name] = bool(gaps)
        elif isinstance(step, NameLevels | Grouping) and data.steps[done + 1 :]:
            source = _table_after(data, done + 1)


def _table_after(data: Dataset, done: int) -> pd.DataFrame:
    earlier = replace(data, table=data.reading.table, steps=(), syntactic_names=False)
    earlier = earlier.with_r_names() if data.syntactic_names else earlier
    for step in data.steps[:done]:
        earlier = earlier.prepared(step)
    return earlier.table


def _value(given: float | str, values: pd.Series | None) -> Value:
    if not isinstance(given, str) or values is None:
        return float(given)
    level = match_level(given, as_levels(values)[1], str(values.name))
    return float(level) if kind_of(values) == "number" else level


def _test(table: str, condition: Condition, values: pd.Series | None) -> Code:
    name, given = condition.column, condition.value
    if not isinstance(given, tuple):
        return comparison(table, name, condition.operator, _value(given, values))
    left, levels = column(table, name), vector(_value(level, values) for level in given)
    return Code(f"{left.r} %in% {levels.r}", f"{left.python}.isin({levels.python})")


def _tests(table: str, step: Flag | Keep, from_file: dict[str, pd.Series]) -> list[Code]:
    return [_test(table, condition, from_file.get(condition.column)) for condition in step.where]


def _flag(table: str, step: Flag, from_file: dict[str, pd.Series], gaps: list[str]) -> Code:
    tests, new = _tests(table, step, from_file), column(table, step.name)
    r = f"{new.r} <- ifelse({' & '.join(test.r for test in tests)}, 1, 0)"
    holds = " & ".join(
        f"(({test.python}) | {column(table, condition.column).python}.isna())"
        if condition.column in gaps
        else f"({test.python})"
        for test, condition in zip(tests, step.where, strict=True)
    )
    if not gaps:
        holds = holds if len(tests) == 1 else f"({holds})"
        return Code(r, f"{new.python} = {holds}.astype(int)")
    python = lines(
        "# As in R, the result is missing where a missing value could have changed it.",
        f"possible = {holds}",
        f"unknown = possible & {table}[{vector(gaps).python}].isna().any(axis=1)",
        f"{new.python} = possible.astype(float).mask(unknown)",
    )
    return Code(r, python)


def _keep(table: str, step: Keep, from_file: dict[str, pd.Series], gaps: list[str]) -> Code:
    tests = _tests(table, step, from_file)
    r = " & ".join(test.r.removeprefix(f"{table}$") for test in tests)
    python = " & ".join(f"({test.python})" for test in tests) if tests[1:] else tests[0].python
    ending = f".dropna(subset={vector(gaps).python})" if gaps else ".copy()"
    return Code(f"{table} <- subset({table}, {r})", f"{table} = {table}[{python}]{ending}")


def _undersample(table: str, step: Undersample, values: pd.Series) -> Code:
    name, (codes, levels) = python_string(step.column), as_levels(values)
    fewest = pd.Series(codes[codes >= 0]).value_counts().min()
    tests = (comparison(table, step.column, "==", _value(level, values)).r for level in levels)
    r = lines(
        f"set.seed({step.seed})",
        f"{table} <- {table}[sample(nrow({table})), ]",
        "kept_rows <- c(",
        ",\n".join(f"  head(which({test}), {fewest})" for test in tests),
        ")",
        f"{table} <- {table}[sort(kept_rows), ]",
    )
    python = lines(
        f"{table} = {table}.iloc[r_sample(len({table}), seed={step.seed})]",
        f"groups = {table}.groupby({name}, observed=True)",
        f"{table} = groups.head(groups.size().min()).reset_index(drop=True)",
    )
    note = comment("Shuffle, then keep as many rows of each level as the rarest level has.")
    return joined([note, Code(r, python)])
