"""What was understood of a file, in a line or two."""

from collections import Counter

from oddsmith.basics.wording import counted, listed, quoted
from oddsmith.tables.columns import kind_of
from oddsmith.tables.kinds import Typed
from oddsmith.tables.reading import SEPARATORS, ReadOptions, Source

_KINDS = {"number": "numbers", "category": "categories", "date": "dates"}


def summarise(typed: Typed, source: Source, options: ReadOptions, sheets: tuple[str, ...]) -> str:
    rows, columns = typed.table.shape
    kinds = Counter[str](kind_of(column) for _, column in typed.table.items())
    shares = [f"{kinds[kind]:,} of {plural}" for kind, plural in _KINDS.items() if kinds[kind]]
    parts = [f"{counted(rows, 'row')} and {counted(columns, 'column')} ({', '.join(shares)})"]
    if options.sheet is not None:
        others = f" (one of {len(sheets)})" if len(sheets) > 1 else ""
        parts.append(f"from the sheet {quoted(options.sheet)}{others}")
    elif options.separator is None:
        parts.append(f"from {'an SPSS' if source.format == 'spss' else 'a Stata'} file")
    elif source.width > 1:
        parts.append(f"separated by {SEPARATORS[options.separator]}")
    if options.decimal == ",":
        parts.append("with decimal commas")
    if source.encoding == "cp1252":
        parts.append("in Windows-1252 text")
    sentences = [", ".join(parts) + "."]
    if options.skip_rows:
        sentences.append(f"Skipped {counted(options.skip_rows, 'row')} above the table.")
    if not options.header:
        sentences.append("There is no header, so the columns are V1, V2 and so on.")
    tally = [
        f"{quoted(text) if text else 'blank'} ({counted(count, 'cell')})"
        for text, count in typed.missing_cells.most_common()
    ]
    sentences.append(
        f"Counted as missing: {listed(tally, 12)}." if tally else "Nothing is missing."
    )
    return " ".join(sentences)


def file_notes(typed: Typed, source: Source) -> list[str]:
    notes = []
    if source.format == "text" and source.width == 1:
        notes.append(
            "The file has only one column. If it should have more, they must be separated by "
            "commas, semicolons, tabs or bars."
        )
    if source.quotes == "literal":
        notes.append('The quotation marks (") do not enclose cells, so they were kept as text.')
    return notes
