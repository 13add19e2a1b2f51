"""Takes a student's file, says what was understood, and lets them correct it."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from oddsmith.errors import InputError
from oddsmith.exhibits.parts import Text
from oddsmith.tables import Reading, ReadOptions, read_file
from oddsmith.tables.columns import kind_of
from oddsmith.tables.files import QUICK_BYTES
from oddsmith.ui.parts import patience, show, when_open

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}
DECIMALS = {".": "point, as in 1.5", ",": "comma, as in 1,5"}
HEADERS = {True: "column names", False: "data"}


@dataclass
class Upload:
    """The bytes are kept, in memory only, so that the file can be read again another way."""

    name: str
    raw: bytes
    options: ReadOptions = ReadOptions()  # noqa: RUF009 (it is frozen)
    reading: Reading | None = None
    error: str = ""
    is_stale: bool = True

    def refresh(self) -> bool:
        """Gives whether there is a new reading. After a failure, the last one stands."""
        if not self.is_stale:
            return False
        try:
            with patience("Reading the file…", len(self.raw) > QUICK_BYTES):
                self.reading, self.error = read_file(self.raw, self.name, self.options), ""
        except InputError as error:
            self.error = str(error)
        self.is_stale = False
        return not self.error


def taken_from(uploader_key: str) -> Upload | None:
    """A copy that outlives the uploader, which forgets its file on a page switch."""
    file = st.session_state[uploader_key]
    return Upload(file.name, file.getvalue()) if file else None


def show_understanding(upload: Upload, key: str) -> None:
    if upload.error:
        show([Text(upload.error, "warning")], key)
    elif upload.reading:
        notes = [Text(note, "caption") for note in upload.reading.notes]
        show([Text(upload.reading.summary, "caption"), *notes], key)
    form = f"{key}-{id(upload)}-{hash(upload.options)}"
    when_open("Change how it is read", f"{key}-corrections", lambda: _corrections(upload, form))


def _corrections(upload: Upload, key: str) -> None:
    reading = upload.reading
    found = reading.options if reading else upload.options

    def correct(**changes: Any) -> None:
        upload.options, upload.is_stale = replace(upload.options, **changes), True

    def choose(label: str, field: str, names: dict[Any, str]) -> None:
        def changed() -> None:
            if field == "sheet":
                # Corrections to one sheet say nothing about another.
                upload.options = ReadOptions()
            correct(**{field: st.session_state[f"{key}-{field}"]})

        value = getattr(found, field)
        index = list(names).index(value) if value in names else None
        st.selectbox(
            label, list(names), index, names.__getitem__, f"{key}-{field}", on_change=changed
        )

    if reading and len(reading.sheets) > 1:
        choose("Sheet", "sheet", {sheet: sheet for sheet in reading.sheets})
    if found.separator or not reading:
        choose("Columns are separated by", "separator", SEPARATORS)
    choose("Decimal mark", "decimal", DECIMALS)
    if found.header is not None or not reading:
        choose("The first row holds", "header", HEADERS)
        st.number_input(
            "Lines to skip above it",
            0,
            value=found.skip_rows or 0,
            key=f"{key}-skip",
            on_change=lambda: correct(skip_rows=st.session_state[f"{key}-skip"]),
        )
    spellings = [spelling for spelling in found.missing or () if spelling]
    st.multiselect(
        "Besides blanks, count as missing",
        spellings,
        spellings,
        key=f"{key}-missing",
        accept_new_options=True,
        placeholder="Type a spelling, such as -99",
        on_change=lambda: correct(missing=tuple(st.session_state[f"{key}-missing"])),
    )
    choose("Yes, yes and YES are", "merge_spellings", {True: "one level", False: "three levels"})
    if reading:
        forced = [name for name, _ in upload.options.kinds if name in reading.table]
        as_text = [name for name, column in reading.table.items() if kind_of(column) == "category"]
        st.multiselect(
            "Read these as numbers, and their other values as missing",
            list(dict.fromkeys([*forced, *as_text])),
            forced,
            key=f"{key}-kinds",
            select_all=False,
            on_change=lambda: correct(
                kinds=tuple((name, "number") for name in st.session_state[f"{key}-kinds"])
            ),
        )
    if upload.options != ReadOptions():
        st.button(
            "Undo my changes", on_click=correct, kwargs=vars(ReadOptions()), key=f"{key}-undo"
        )
