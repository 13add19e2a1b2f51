import contextlib

import pandas as pd
import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from oddsmith.basics.errors import InputError
from oddsmith.listings.python_reader import python_reader
from oddsmith.listings.r_reader import r_reader
from oddsmith.tables import read_file, read_table
from oddsmith.tables.collation import collation_key
from oddsmith.tables.levels import in_order

WORDS = ["red", "Green", "None", "a, b", "c; d", 'say "hi"', "two\nlines", "café", "=1+1", "x|y"]
VALUES = [
    st.integers(-(10**9), 10**9),
    st.none() | st.floats(-1e12, 1e12).map(lambda value: round(value, 2)),
    st.none() | st.sampled_from(WORDS),
]
PIECES = [*',,;\t|""\n\n\n\r .-#$%()é', "1", "0", "2,5", "1.234", "NA", "a", "Total", "2024-01-02"]


@st.composite
def tables(draw):
    rows = draw(st.integers(1, 8))
    table = {"row id": list(range(1, rows + 1))}
    for index, values in enumerate(draw(st.lists(st.sampled_from(VALUES), min_size=1, max_size=4))):
        cells = st.lists(values, min_size=rows, max_size=rows)
        table[f"größe {index}"] = draw(cells.filter(lambda cells: set(cells) != {None}))
    return table


@given(
    tables(),
    st.sampled_from([(",", "."), (";", ","), (";", "."), ("\t", "."), ("\t", ","), ("|", ".")]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", "A title\n\n"]),
)
@settings(max_examples=75)
def test_a_written_table_reads_back_unchanged(plain_values, table, marks, encoding, end, title):
    text = pd.DataFrame(table).to_csv(
        sep=marks[0], decimal=marks[1], lineterminator=end, index=False
    )
    read = read_table((title + text).encode(encoding))
    assert {name: plain_values(column) for name, column in read.items()} == table


def table_or_refusal(raw):
    with contextlib.suppress(InputError):
        reading = read_file(raw, "data")
        names = list(reading.table)
        assert len(reading.table) and len(set(names)) == len(names)
        assert all(name and name == name.strip() for name in names)
        assert r_reader(reading, "data", names).startswith("data <- ")
        compile(python_reader(reading, "data", names), "listing", "exec")


@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join).map(str.encode))
@settings(max_examples=200)
def test_any_bytes_give_a_table_or_a_refusal(raw):
    table_or_refusal(raw)


@given(st.floats(0, 0.999), st.integers(0, 255))
@settings(max_examples=75)
def test_a_damaged_workbook_gives_a_table_or_a_refusal(make_workbook, place, byte):
    raw = bytearray(make_workbook(Data=[["x", "y"], [1, "a"]]))
    raw[int(place * len(raw))] = byte
    table_or_refusal(bytes(raw))


@given(st.lists(st.text(st.characters(max_codepoint=127)), min_size=1, unique=True))
def test_the_quick_sort_of_levels_follows_the_collation_key(levels):
    assert [levels[i] for i in in_order(pa.array(levels))] == sorted(levels, key=collation_key)
