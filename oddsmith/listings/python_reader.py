"""Python code that reads a file as Oddsmith did."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

from oddsmith.listings.reader_plan import ReaderPlan, Wanted
from oddsmith.listings.syntax import python_call
from oddsmith.tables.quoting import python_string
from oddsmith.tables.reading import Reading

call = partial(python_call, fill=True)

# What pandas takes as missing unless it is told otherwise.
_PANDAS_MISSING = frozenset(
    {"", "NA", "N/A", "n/a", "<NA>", "NULL", "null", "None", "NaN", "-NaN", "nan", "-nan"}
    | {"#N/A", "#N/A N/A", "#NA", "1.#IND", "-1.#IND", "1.#QNAN", "-1.#QNAN"}
)
# pandas guesses a column's type a block of rows at a time, so one such level is enough.
_CONVERTIBLE = r"(?i)true|false|[-+]?(nan|inf|infinity)|[-+]?[.,0-9]+(e[-+]?[0-9]+)?"
_NOT_SYNTACTIC = r"[^\w.]"


def python_reader(
    reading: Reading, variable: str, columns: Sequence[str], *, syntactic_names: bool = False
) -> str:
    """Code that follows `import numpy as np` and `import pandas as pd`."""
    plan = ReaderPlan(reading, variable, columns, syntactic_names)
    source, data = plan.source, plan.variable
    arguments = [python_string(plan.reading.name)]
    seen: dict[int, str | None] = dict(enumerate(source.headers))
    if source.format in ("spss", "stata"):
        function = f"read_{source.format}"
        if any(column.recipe.labelled for column in plan.columns) or source.format == "stata":
            arguments.append("convert_categoricals=False")
    else:
        function = "read_csv" if source.format == "text" else "read_excel"
        seen = _header_names(plan)
        arguments += _file_arguments(plan) + _row_arguments(plan)
        arguments += _value_arguments(plan, seen)
    lines = [call(f"{data} = pd.{function}(", arguments), *_rename(plan, seen)]
    for column in plan.columns:
        lines += _convert(plan, column)
    return "\n".join(lines)


def _strings(opening: str, texts: Iterable[str]) -> str:
    return call(f"{opening}[", map(python_string, texts), "]")


def _by_position(plan: ReaderPlan) -> bool:
    return plan.source.uneven or not plan.options.header


def _header_names(plan: ReaderPlan) -> dict[int, str | None]:
    source = plan.source
    count = source.first_column + source.width
    if _by_position(plan):
        return {j: f"V{j + 1}" if source.format == "text" else None for j in range(count)}
    written = [
        header.lstrip(" ") if header and source.quotes == "spaced" else header
        for header in source.headers
    ]
    return {
        j: name if name and name.isprintable() and written.index(name) == j else None
        for j, name in enumerate(written)
    }


def _file_arguments(plan: ReaderPlan) -> list[str]:
    source, options = plan.source, plan.options
    if source.format == "excel":
        is_first = options.sheet == plan.reading.sheets[0]
        sheet = [] if is_first else [f"sheet_name={python_string(options.sheet or '')}"]
        # The default engine, openpyxl, is not among our requirements.
        return [*sheet, 'engine="calamine"']
    arguments = []
    if options.separator != ",":
        arguments.append(f"sep={python_string(options.separator or '')}")
        arguments += ['decimal=","'] if options.decimal == "," else []
    if not source.encoding.startswith("utf-8"):
        arguments.append(f'encoding="{source.encoding}"')
    if source.quotes != "plain":
        arguments.append("quoting=3" if source.quotes == "literal" else "skipinitialspace=True")
    return arguments


def _row_arguments(plan: ReaderPlan) -> list[str]:
    source, options = plan.source, plan.options
    above = options.skip_rows or 0
    arguments = []
    if _by_position(plan):
        above += bool(options.header)
        arguments.append("header=None")
        if source.format == "text":
            arguments.append(f'names=[f"V{{i}}" for i in range(1, {source.width + 1})]')
    if source.gaps:
        arguments.append(call("skiprows=[", map(str, [*range(above), *source.gaps]), "]"))
    elif above:
        arguments.append(f"skiprows={above}")
    if source.has_footer:
        arguments.append(f"nrows={len(plan.reading.table)}")
    return arguments


def _value_arguments(plan: ReaderPlan, seen: dict[int, str | None]) -> list[str]:
    arguments, spellings = [], plan.shared_missing
    if any(map(plan.is_level, _PANDAS_MISSING)):
        arguments.append("keep_default_na=False")
    else:
        spellings = [text for text in spellings if text not in _PANDAS_MISSING]
    if spellings:
        arguments.append(_strings("na_values=", spellings))
    guarded = [column.recipe.position for column in plan.columns if _is_text(plan, column)]
    keys = [str(j) if (name := seen.get(j)) is None else python_string(name) for j in guarded]
    if keys:
        arguments.append(call("dtype={", (f"{key}: str" for key in keys), "}"))
    return arguments


def _is_text(plan: ReaderPlan, column: Wanted) -> bool:
    """Whether pandas must be told to read the column as text."""
    if column.is_numeric:
        return not plan.is_plain_number(column)
    return bool(column.words.str.fullmatch(_CONVERTIBLE).any())


def _rename(plan: ReaderPlan, seen: dict[int, str | None]) -> list[str]:
    data, changes = plan.variable, plan.renames(seen)
    if not changes:
        return []
    if plan.syntactic and None not in seen.values():
        dotted = {j: re.sub(_NOT_SYNTACTIC, ".", name or "") for j, name in seen.items()}
        copies = Counter(dotted.values())
        if all(
            dotted[c.recipe.position] == c.name and copies[c.name] == 1 for c in plan.columns
        ) and all(column.name.isascii() for column in plan.columns):
            pattern = f'r"{_NOT_SYNTACTIC}"'
            return [f'{data}.columns = {data}.columns.str.replace({pattern}, ".", regex=True)']
    pairs = (
        f"{f'{data}.columns[{j}]' if (old := seen.get(j)) is None else python_string(old)}: "
        f"{python_string(new)}"
        for j, new in changes.items()
    )
    return [call(f"{data} = {data}.rename(columns={{", pairs, "})")]


def _convert(plan: ReaderPlan, column: Wanted) -> list[str]:
    recipe, source = column.recipe, plan.source
    target = f"{plan.variable}[{python_string(column.name)}]"
    is_stored_number = recipe.stored == "number" and source.format in ("spss", "stata")
    literal = str if is_stored_number else python_string
    if recipe.labels:
        pairs = (f"{literal(code)}: {python_string(label)}" for code, label in recipe.labels)
        trim = "" if is_stored_number else ".str.strip()"
        return [call(f"{target} = {target}{trim}.map({{", pairs, "})")]
    if recipe.stored == "date":
        return []

    steps = []
    arrives_numeric = is_stored_number or plan.is_plain_number(column)
    if is_stored_number and source.format == "stata":
        steps.append(".astype(float)")  # Stata's small integers overflow when squared.
    if not arrives_numeric and plan.needs_trimming(column):
        steps.append(".str.strip()")
    if source.carriage_returns and column.words.str.contains("\n").any():
        steps.append(r'.str.replace(r"\r\n?", "\n", regex=True)')
    changes = [f"{literal(text)}: np.nan" for text in plan.own_missing(column)]
    respellings = dict(recipe.respellings)
    if source.format == "excel":
        # pandas spells a sheet's TRUE as Python does.
        for word in {"TRUE", "FALSE"} & set(column.words):
            respellings.setdefault(word.title(), respellings.get(word, word))
    changes += [
        f"{python_string(a)}: {python_string(b)}" for a, b in sorted(respellings.items()) if a != b
    ]
    if changes:
        steps.append(call(".replace({", changes, "})"))
    if column.is_numeric and not arrives_numeric:
        for pattern, replacement in recipe.substitutions or ():
            regex = ", regex=True" if pattern != "," else ""
            steps.append(
                f".str.replace({python_string(pattern)}, {python_string(replacement)}{regex})"
            )
        steps.append(".astype(float)")
    if column.is_numeric and column.is_category:
        steps.append('.map("{:.15g}".format, na_action="ignore")')

    value = target + "".join(steps)
    if recipe.date_format:
        format = python_string(recipe.date_format)
        return [call(f"{target} = pd.to_datetime(", [value, f"format={format}", "utc=True"])]
    if len(steps) > 1 and len(target + value) > 85:
        return [f"{target} = (\n    " + "\n".join([target, *steps]).replace("\n", "\n    ") + "\n)"]
    return [f"{target} = {value}"] if steps else []
