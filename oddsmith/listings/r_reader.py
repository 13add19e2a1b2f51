"""R code that reads a file as Oddsmith did."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

from oddsmith.listings.reader_plan import ReaderPlan, Wanted, grouped
from oddsmith.listings.syntax import r_call
from oddsmith.tables.dates import ISO
from oddsmith.tables.quoting import r_name, r_string, syntactic_name
from oddsmith.tables.reading import Reading

call = partial(r_call, fill=True)

_ENCODINGS = {
    "utf-8-sig": "UTF-8-BOM",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16LE",
    "utf-16-be": "UTF-16BE",
    "cp1252": "windows-1252",
}
# A column made up of these would come out of `read.csv` as logical or numeric.
_CONVERTIBLE = r"(?i)t|f|true|false|[-+]?(na|nan|inf|infinity)i?|[-+.,0-9][-+.,0-9a-fxpil ]*"


def r_reader(
    reading: Reading, variable: str, columns: Sequence[str], *, syntactic_names: bool = False
) -> str:
    """Base R, with readxl or haven for their formats. Only `columns` are put right."""
    plan = ReaderPlan(reading, variable, columns, syntactic_names)
    format = plan.source.format
    if format == "text":
        lines, as_text = _read_text(plan)
    elif format == "excel":
        lines, as_text = _read_sheet(plan)
    else:
        read = "read_sav" if format == "spss" else "read_dta"
        name = r_string(plan.reading.name)
        lines, as_text = [f"{plan.variable} <- as.data.frame(haven::{read}({name}))"], False
        lines += _rename(plan, plan.renames(dict(enumerate(plan.source.headers))))
    for column in plan.columns:
        lines += _convert(plan, column, as_text)
    return "\n".join(lines)


def _vector(items: Iterable[str]) -> str:
    items = list(items)
    return items[0] if len(items) == 1 else call("c(", items)


def _strings(texts: Iterable[str]) -> str:
    return _vector(map(r_string, texts))


def _read_text(plan: ReaderPlan) -> tuple[list[str], bool]:
    """The lines, and whether every column arrives as text."""
    source, options = plan.source, plan.options
    separator, decimal = options.separator or ",", options.decimal
    function = {(";", ","): "read.csv2", ("\t", "."): "read.delim", ("\t", ","): "read.delim2"}.get(
        (separator, decimal or "."), "read.csv"
    )
    arguments = [r_string(plan.reading.name)]
    if function == "read.csv" and separator != ",":
        arguments += [f"sep = {r_string(separator)}", *(['dec = ","'] if decimal == "," else [])]
    if source.quotes == "literal":
        arguments.append('quote = ""')
    if source.encoding in _ENCODINGS:
        arguments.append(f'fileEncoding = "{_ENCODINGS[source.encoding]}"')

    seen: dict[int, str | None] = {j: f"V{j + 1}" for j in range(source.width)}
    by_position = source.uneven or not options.header
    if skip := source.lines_through_header if by_position else source.lines_above:
        arguments.append(f"skip = {skip}")
    if by_position:
        arguments.append("header = FALSE")
        if source.uneven:
            arguments.append(f'col.names = paste0("V", 1:{source.width})')
    else:
        seen, verbatim = _header_names(plan)
        arguments += ["check.names = FALSE"] if verbatim else []
    if source.has_footer:
        arguments.append(f"nrows = {len(plan.reading.table) + len(source.r_gaps)}")
    if spellings := _missing_spellings(plan):
        arguments.append(f"na.strings = {_strings(spellings)}")

    guarded = [column for column in plan.columns if _must_stay_text(plan, column)]
    names = [seen[column.recipe.position] for column in guarded]
    as_text = source.gaps_hold_text or None in names
    if as_text:
        arguments.append('colClasses = "character"')
    elif guarded:
        classes = (f'{r_name(name)} = "character"' for name in names if name)
        arguments.append(call("colClasses = c(", classes))
    lines = [call(f"{plan.variable} <- {function}(", arguments)]
    return [*lines, *_drop_gaps(plan), *_rename(plan, plan.renames(seen))], as_text


def _header_names(plan: ReaderPlan) -> tuple[dict[int, str | None], bool]:
    """The names that `read.csv` gives, and whether it must be told to leave them alone."""
    written = [(header or "").strip(" \t") for header in plan.source.headers]
    # R trims a header only if it is not in quotes, so a padded one is renamed to be sure.
    sure = [
        name == header and name != "NA" and name.isprintable() and plan.source.quotes != "spaced"
        for name, header in zip(written, plan.source.headers, strict=True)
    ]
    wanted = [column.name for column in plan.columns]
    verbatim = (
        not plan.syntactic
        and any(r_name(name) != name for name in wanted)
        and all(written)
        and len(set(written)) == len(written)
    )
    if verbatim:
        return {j: name if sure[j] else None for j, name in enumerate(written)}, True
    made = [syntactic_name(name) for name in written]
    copies = Counter(made)
    # Of the headers that would share a name, the first that needed no change keeps it.
    return {
        j: name
        if sure[j]
        and written[j].isascii()
        and (copies[name] == 1 or (written[j] == name and written.index(name) == j))
        else None
        for j, name in enumerate(made)
    }, False


def _missing_spellings(plan: ReaderPlan) -> list[str]:
    """What `na.strings` must be, or nothing if its default will do."""
    spellings = plan.shared_missing
    # R takes a blank among numbers as missing without being told.
    needed = {
        text
        for column in plan.columns
        for text in column.recipe.missing
        if text in spellings and (text.strip() or not column.is_numeric)
    }
    if plan.is_level("NA"):
        return spellings or [""]
    return spellings if needed - {"NA"} else []


def _must_stay_text(plan: ReaderPlan, column: Wanted) -> bool:
    if column.is_numeric:
        # Any mark that R does not know keeps a column as text, but it may know "1.234" wrongly.
        recipe = column.recipe
        reads_points = plan.options.decimal == "." or plan.options.separator == ","
        if reads_points:
            return recipe.decimal == "," and any(
                old != "," for old, _ in recipe.substitutions or ()
            )
        return recipe.decimal == "." and bool(recipe.substitutions)
    return column.is_category and bool(column.words.str.fullmatch(_CONVERTIBLE).all())


def _read_sheet(plan: ReaderPlan) -> tuple[list[str], bool]:
    source, options, table = plan.source, plan.options, plan.reading.table
    arguments = [r_string(plan.reading.name)]
    if options.sheet != plan.reading.sheets[0]:
        arguments.append(f"sheet = {r_string(options.sheet or '')}")
    first, rows = source.first_column, len(table) + len(source.r_gaps)
    top = options.skip_rows or 0
    if top or first or source.has_footer:
        last = f"{_letters(first + source.width - 1)}{top + bool(options.header) + rows}"
        arguments.append(f'range = "{_letters(first)}{top + 1}:{last}"')
    seen: dict[int, str | None] = dict.fromkeys(range(first, first + source.width))
    if options.header:
        written = {j: (source.headers[j] or "").strip(" \t") for j in seen}
        copies = Counter(written.values())
        for j, name in written.items():
            if copies[name] == 1 and name.isprintable() and ".." not in name:
                seen[j] = name
    else:
        arguments.append(f'col_names = paste0("V", 1:{source.width})')
        seen = {j: f"V{j - first + 1}" for j in seen}
    if spellings := {text.strip(" \t") for text in plan.shared_missing} - {""}:
        arguments.append(f"na = {_strings(['', *sorted(spellings)])}")
    dates = [c.recipe.position - first + 1 for c in plan.columns if c.recipe.stored == "date"]
    if source.gaps_hold_text and dates:
        places = _vector(map(str, dates))
        arguments.append(f'col_types = replace(rep("text", {source.width}), {places}, "date")')
    elif rows > 1000:
        # readxl would otherwise judge each column by its first 1,000 rows.
        arguments.append(f"guess_max = {rows}")
    lines = [call(f"{plan.variable} <- as.data.frame(readxl::read_excel(", arguments, "))")]
    lines += [*_drop_gaps(plan), *_rename(plan, plan.renames(seen))]
    return lines, source.gaps_hold_text


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _drop_gaps(plan: ReaderPlan) -> list[str]:
    if not (gaps := plan.source.r_gaps):
        return []
    runs = [
        [row + 1 for _, row in run] for _, run in groupby(enumerate(gaps), lambda p: p[1] - p[0])
    ]
    spans = (f"{run[0]}:{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    data, keep = plan.variable, ", drop = FALSE" if plan.source.width == 1 else ""
    return [
        call(f"{data} <- {data}[-c(", spans, f"), {keep}]") + "  # rows that are not data",
        f"rownames({data}) <- NULL",
    ]


def _rename(plan: ReaderPlan, changes: dict[int, str]) -> list[str]:
    if not changes:
        return []
    places = _vector(str(j - plan.source.first_column + 1) for j in changes)
    return [f"names({plan.variable})[{places}] <- {_strings(changes.values())}"]


def _convert(plan: ReaderPlan, column: Wanted, as_text: bool) -> list[str]:
    recipe, format = column.recipe, plan.source.format
    target = f"{plan.variable}${r_name(column.name)}"
    is_stored_number = recipe.stored == "number" and format in ("spss", "stata")
    literal = str if is_stored_number else r_string
    if recipe.labels:
        codes, labels = zip(*recipe.labels, strict=True)
        value = f"as.numeric({target})" if is_stored_number else f"trimws({target})"
        arguments = [
            value,
            f"levels = {_vector(map(literal, codes))}",
            f"labels = {_strings(labels)}",
        ]
        return [call(f"{target} <- factor(", arguments)]
    if recipe.stored == "date":
        return []

    lines, value = [], target
    if recipe.labelled:
        lines.append(f"{target} <- as.vector({target})")
    arrives_numeric = is_stored_number or (plan.is_plain_number(column) and not as_text)
    if recipe.stored == "logical":
        value = f"as.character({value})"
    if not arrives_numeric and plan.needs_trimming(column):
        if recipe.padding == "unicode":
            value = rf'trimws({value}, whitespace = "[\\h\\v]")'
        elif not (column.is_numeric and not recipe.substitutions) or plan.own_missing(column):
            value = f"trimws({value})"
    changes = {r_string(new): old for new, old in grouped(recipe.respellings).items()}
    if spellings := plan.own_missing(column):
        changes["NA"] = spellings
    if changes and value != target:
        lines.append(f"{target} <- {value}")
        value = target
    for new, old in changes.items():
        lines.append(f"{target}[{target} %in% {_vector(map(literal, old))}] <- {new}")

    if column.is_numeric and not arrives_numeric:
        for pattern, replacement in recipe.substitutions or ():
            value = f"gsub({r_string(pattern)}, {r_string(replacement)}, {value})"
        value = f"as.numeric({value})"
    if column.is_numeric and column.is_category:
        # R would name the level 100000 "1e+05".
        if column.values.cat.categories.str.contains("00000|[.]000").any():
            lines.append(f"{target} <- factor({value})")
            return [*lines, f'levels({target}) <- sprintf("%.15g", as.numeric(levels({target})))']
        value = f"factor({value})"
    elif recipe.date_format:
        value = _as_date(value, recipe.date_format)
    return [*lines, f"{target} <- {value}"] if value != target else lines


def _as_date(value: str, format: str) -> str:
    if format == ISO:
        return f'as.POSIXct(sub("T", " ", {value}), tz = "UTC")'
    format = format.replace("%S.%f", "%OS")
    return f'as.POSIXct({value}, format = {r_string(format)}, tz = "UTC")'
