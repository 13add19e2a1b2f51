import io
import json
from functools import partial

import pandas as pd
import pytest

from oddsmith.tables import ReadOptions, read_file
from oddsmith.tables.corrections import Corrected, carried_over

TABLE = b"y,age,plan\n1,30,a\n0,-99,b\n1,50,a\n0,60,b\n"
# As wide as the table, so the reader takes the first of them for the header.
TITLES = b"Simulated,survey,results\nwave,one,draft\n"
OTHER = b"won,margin,side\n1,-99,home\n0,3,away\n1,7,home\n"


def corrected(raw, **options):
    """As it is stored once the student has made these corrections to the reader's own reading."""
    untouched = Corrected().after(read_file(raw, "first"))
    options = ReadOptions(**options)
    known = Corrected(options, found=untouched.found).after(read_file(raw, "first", options))
    return Corrected.from_json(json.loads(json.dumps(known.to_json())))


def carried(earlier, raw, is_related=False):
    read = partial(read_file, raw, "second")
    known = carried_over(earlier, read, is_related)
    return known, read(known.options).table


def values(column):
    return [None if pd.isna(value) else value for value in column]


def workbook(**sheets):
    with pd.ExcelWriter(file := io.BytesIO()) as writer:
        for name, raw in sheets.items():
            pd.read_csv(io.BytesIO(raw)).to_excel(writer, sheet_name=name, index=False)
    return file.getvalue()


@pytest.mark.parametrize("is_related", [True, False])
@pytest.mark.parametrize(("titles", "skipped"), [(TITLES, 2), (b"", None)], ids=["kept", "cut"])
def test_a_mended_file_is_read_whole_with_or_without_its_titles(titles, skipped, is_related):
    assert list(read_file(TITLES + TABLE, "first").table) != ["y", "age", "plan"]
    earlier = corrected(TITLES + TABLE, skip_rows=2, missing=["-99"])
    known, table = carried(earlier, titles + TABLE.replace(b"50", b"55"), is_related)
    assert known.options == ReadOptions(skip_rows=skipped, missing=["-99"])
    assert values(table["age"]) == [30, None, 55, 60]


def test_a_separator_is_dropped_when_the_file_is_saved_with_another():
    earlier = corrected(TABLE.replace(b",", b";"), separator=";", missing=["-99"])
    assert values(carried(earlier, TABLE)[1]["age"]) == [30, None, 50, 60]


def test_a_new_file_keeps_its_own_missing_marks():
    known, table = carried(corrected(TABLE, missing=["-99"]), TABLE.replace(b"50", b"NA"))
    assert known.options.missing == ("-99", "NA") and known.found == ("NA",)
    assert values(table["age"]) == [30, None, None, 60]


def test_a_mark_that_the_student_removed_stays_removed():
    marked = TABLE.replace(b",b", b",NA")
    assert values(read_file(marked, "first").table["plan"]) == ["a", None, "a", None]
    known = corrected(marked, missing=[])
    # Even after a file that does not have it.
    for raw, level in [(marked, "NA"), (TABLE, "b"), (marked, "NA")]:
        known, table = carried(known, raw.replace(b"50", b"?"))
        assert values(table["plan"]) == ["a", level, "a", level]
        assert values(table["age"]) == [30, -99, None, 60]
        known = known.after(read_file(raw, "second", known.options))


def test_forced_numbers_and_separate_spellings_hold():
    raw = b"y,age,plan\n1,30,Pro\n0,old,pro\n1,young,Pro\n0,unsure,basic\n"
    earlier = corrected(raw, kinds={"age": "number"}, merge_spellings=False)
    _, table = carried(earlier, raw.replace(b"30", b"31"))
    assert values(table["age"]) == [31, None, None, None]
    assert values(table["plan"]) == ["Pro", "pro", "Pro", "basic"]


def test_an_unrelated_file_takes_nothing():
    known, table = carried(corrected(TITLES + TABLE, skip_rows=2, missing=["-99"]), OTHER)
    assert known == Corrected() and values(table["margin"]) == [-99, 3, 7]


def test_a_related_file_with_other_columns_takes_the_marks_but_not_the_layout():
    known, table = carried(corrected(TITLES + TABLE, skip_rows=2, missing=["-99"]), OTHER, True)
    assert known.options.skip_rows is None and values(table["margin"]) == [None, 3, 7]


@pytest.mark.parametrize(
    ("header", "marks"), [(b"y,age,plan,z", ("-99",)), (b"y,age,p,z", ("-99",)), (b"y,a,p,z", None)]
)
def test_most_of_the_columns_make_a_file_related(header, marks):
    known, _ = carried(corrected(TABLE, missing=["-99"]), header + b"\n1,-99,a,1\n0,4,b,2\n")
    assert known.options.missing == marks


def test_of_two_sheets_with_the_same_columns_the_chosen_one_holds():
    raw = workbook(draft=TABLE, final=TABLE.replace(b"30", b"31"))
    assert read_file(raw, "first").options.sheet == "draft"
    known, table = carried(corrected(raw, sheet="final"), raw)
    assert known.options.sheet == "final" and table["age"].iloc[0] == 31


def test_a_sheet_that_is_gone_is_not_asked_for():
    earlier = corrected(workbook(notes=OTHER, final=TABLE), sheet="final", missing=["-99"])
    known, table = carried(earlier, workbook(only=TABLE))
    assert known.options.sheet is None and values(table["age"]) == [30, None, 50, 60]


def test_an_unreadable_file_is_left_for_the_reader_to_refuse():
    read, earlier = partial(read_file, b"%PDF-1.7", "second"), corrected(TABLE, missing=["-99"])
    assert carried_over(earlier, read, False) == Corrected()
    assert carried_over(earlier, read, True).options == ReadOptions(missing=["-99"])


def test_with_nothing_to_carry_the_file_is_not_read():
    reads = []
    assert carried_over(corrected(TABLE), reads.append, True) == Corrected() and reads == []


@pytest.mark.parametrize(
    "stored",
    [
        None,
        {},
        {"options": {"unknown": 1}, "columns": {}, "found": []},
        {"options": {"separator": "x"}, "columns": {}, "found": []},
        {"options": {"sheet": ["a"]}, "columns": {}, "found": []},
        {"options": {"skip_rows": 1}, "columns": 5, "found": []},
    ],
)
def test_a_damaged_record_means_no_corrections(stored):
    assert Corrected.from_json(stored) == Corrected()
