"""Says what was understood of a student's file, and lets them correct it or forget the file."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, listed
from oddsmith.datasets import Dataset
from oddsmith.display.parts import Text
from oddsmith.tables import Reading, ReadOptions
from oddsmith.tables.columns import kind_of
from oddsmith.ui.kept_files import forget_button
from oddsmith.ui.parts import say, show, when_open
from oddsmith.ui.store.widgets import tracked
from oddsmith.ui.uploads import Upload

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}
DECIMALS = {".": "point, as in 1.5", ",": "comma, as in 1,5"}
HEADERS = {True: "column names", False: "data"}
SPELLINGS = {True: "one level", False: "three levels"}


def show_understanding(upload: Upload, forget: Callable[[], None]) -> Dataset | None:
    """Gives the data, if the file can be read."""
    file, key, data = upload.file, f"reading-{upload.file.id}", None
    with st.container(gap="xsmall"):
        try:
            data = upload.data()
        except InputError as error:
            say(str(error) if file.state == "lost" else f"{file.name}: {error}", "warning")
        else:
            notes = [data.reading.summary, *data.reading.notes, *_applied(upload)]
            show([Text(note, "caption") for note in notes], key)
            if (stored := upload.slot.shelf.find(file.id)) and stored.reading:
                upload.slot.shelf.save(upload.as_read(data))
        forget_button(file, forget, is_in_use=data is not None)
    if file.state != "lost":
        draw = partial(_corrections, upload, data.reading if data else None)
        when_open("Change how it is read", key, draw)
    return data


def _applied(upload: Upload) -> list[str]:
    """Corrections pass from file to file, so they are never left unsaid."""
    options, found = upload.corrected.options, upload.corrected.found
    missing = found if options.missing is None else options.missing
    added = [f"“{mark}”" for mark in missing if mark not in found]
    removed = [f"“{mark}”" for mark in found if mark not in missing]
    said = [
        options.sheet and f"the sheet is {options.sheet}",
        options.separator and f"the separator is a {SEPARATORS[options.separator]}",
        options.decimal and f"the decimal mark is a {DECIMALS[options.decimal]}",
        options.header is not None and f"the first row holds {HEADERS[bool(options.header)]}",
        options.skip_rows and f"skip {counted(options.skip_rows, 'line')}",
        added and f"count {listed(added)} as missing",
        removed and f"do not count {listed(removed)} as missing",
        options.merge_spellings is False and "keep spellings apart",
        options.kinds and f"read {listed(dict(options.kinds))} as numbers",
    ]
    phrases = [phrase for phrase in said if isinstance(phrase, str) and phrase]
    return [f"Your corrections: {'; '.join(phrases)}."] if phrases else []


def _correct(upload: Upload, field: str, value: Any) -> None:
    if field == "sheet":
        # Where the table starts on one sheet says nothing about another.
        upload.correct(header=None, skip_rows=None)
    if field == "kinds":
        value = [(name, "number") for name in value]
    upload.correct(**{field: value})


def _corrections(upload: Upload, reading: Reading | None) -> None:
    asked = upload.corrected.options
    found = reading.options if reading else asked

    def field(widget: Any, label: str, name: str, value: Any, **settings: Any) -> None:
        save = partial(_correct, upload, name)
        tracked(widget, label, f"{upload.file.id} {name}", value, save, **settings)

    def choose(label: str, name: str, names: dict[Any, str]) -> None:
        value = getattr(found, name) if getattr(found, name) in names else None
        field(st.selectbox, label, name, value, options=list(names), format_func=names.get)

    if reading and len(reading.sheets) > 1:
        choose("Sheet", "sheet", {sheet: sheet for sheet in reading.sheets})
    if found.separator or not reading:
        choose("Columns are separated by", "separator", SEPARATORS)
    choose("Decimal mark", "decimal", DECIMALS)
    if found.header is not None or not reading:
        choose("The first row holds", "header", HEADERS)
        skipped = found.skip_rows or 0
        field(st.number_input, "Lines to skip above it", "skip_rows", skipped, min_value=0)
    marks = [mark for mark in found.missing or () if mark]
    field(
        st.multiselect,
        "Besides blanks, count as missing",
        "missing",
        marks,
        options=marks,
        accept_new_options=True,
        placeholder="Type a spelling, such as -99",
    )
    choose("Yes, yes and YES are", "merge_spellings", SPELLINGS)
    if reading:
        forced = [name for name, _ in asked.kinds if name in reading.table]
        offered = [n for n, c in reading.table.items() if n in forced or kind_of(c) == "category"]
        label = "Read these as numbers, and their other values as missing"
        field(st.multiselect, label, "kinds", forced, options=offered, select_all=False)
    if asked != ReadOptions():
        undo = partial(upload.correct, **vars(ReadOptions()))
        st.button("Undo my changes", f"undo-{upload.file.id}", on_click=undo)
