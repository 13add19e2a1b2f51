import datetime
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

import pandas as pd
import pyreadstat
import pytest

from oddsmith.basics import limits
from oddsmith.basics.errors import InputError
from oddsmith.tables import ReadOptions, files, read_file, read_table, workbook


def test_each_form_gives_its_table(form_name, forms, plain_values):
    form = forms[form_name]
    reading = form.read()
    assert {name: plain_values(column) for name, column in reading.table.items()} == form.table
    assert list(reading.table) == list(form.table)
    assert isinstance(reading.table.index, pd.RangeIndex)
    assert form.says in " ".join([reading.summary, *reading.notes])


def test_columns_are_stored_compactly():
    table = read_table(b"a,b,c,d,e\n1,1.5,1,x,2024-01-02\n2.0,2,,y,\n")
    assert list(map(str, table.dtypes)) == [
        *["int64", "float64", "float64", "category", "datetime64[us]"]
    ]


def test_a_clean_file_has_a_short_summary_and_no_notes():
    reading = read_file(b"a,b\n1,x\n2,y\n", "data.xlsx")
    assert reading.summary == (
        "2 rows and 2 columns (1 of numbers, 1 of categories), separated by commas. "
        "Nothing is missing."
    )
    assert reading.notes == ()


def test_resolved_options_give_the_same_table():
    raw = b"Title\n\na;b\n1,5;x\nNA;y\n"
    first = read_file(raw, "data.csv")
    assert first.options == ReadOptions(None, ";", ",", True, 2, ("NA",), (), True)
    assert hash(first.options) == hash(read_file(raw, "data.csv", first.options).options)
    assert read_file(raw, "data.csv", first.options).table.equals(first.table)


def test_levels_are_in_r_order(forms):
    def levels(table, name):
        return table[name].cat.categories.tolist()

    words = b"x\nYes\nno\ndisloyal\nLoyal\n2n\n_a\n"
    assert levels(read_table(words), "x") == ["_a", "2n", "disloyal", "Loyal", "no", "Yes"]
    assert levels(read_table("x\nZoo\nÉcole\neast\n".encode()), "x") == ["east", "École", "Zoo"]
    assert levels(read_table(b"x\n10\n9\n", kinds={"x": "category"}), "x") == ["9", "10"]
    for name in ("sav", "dta"):
        assert levels(forms[name].read().table, "level") == ["Low", "Middle", "High"]


def test_a_path_bytes_and_a_stream_are_read_alike(tmp_path):
    (path := tmp_path / "data.txt").write_bytes(raw := b"a,b\n1,2\n")
    for source in (path, str(path), raw, io.BytesIO(raw)):
        assert read_table(source).to_dict("list") == {"a": [1], "b": [2]}
    with pytest.raises(InputError, match="No such file"):
        read_table(tmp_path / "absent.csv")


def test_a_windows_letter_late_in_a_large_file():
    table = read_table(b"n,word\n" + b"1,plain\n" * 100_000 + b"2,caf\xe9\n")
    assert table["word"].iloc[-1] == "café"


def zipped(**parts):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("raw", "options", "cause"),
    [
        (b"", {}, "empty"),
        (b" \n,,\n", {}, "empty"),
        (b"a,b\n", {}, "no rows of data"),
        (b"a,b\nNA,\n", {}, "no values"),
        (b"%PDF-1.7\n", {}, "a PDF"),
        (b"\x89PNG\r\n\x1a\n", {}, "an image"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", {}, r"\.xls"),
        (zipped(data="a,b\n1,2\n"), {}, "zip archive"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (b"$FL2@(#) cut short", {}, "SPSS file is damaged"),
        (b"<stata_dta> cut short", {}, "Stata file is damaged"),
        (b"<!DOCTYPE html><html>", {}, "web page"),
        (b'[{"a": 1, "b": 2}]', {}, "JSON"),
        (bytes(range(256)), {}, "other than text"),
        (b"a,b\n1,x\n2,Ng, Li\n3,y\n", {}, "Row 3 has 3 cells, but the header has 2"),
        (b'a,b\n1,"x"\n2,"y\n3,z\n', {}, "Line 3 has a stray quotation mark"),
        (b"a\n1\n", {"skip_rows": 5}, "after the rows that were skipped"),
        (b"a\n1\n", {"skip_rows": -1}, "negative"),
        (b"a\n1\n", {"separator": "x"}, "separator must be"),
        (b"a\n1\n", {"decimal": "x"}, "decimal mark must be"),
        (b"a\n1\n", {"kinds": {"a": "word"}}, "can be read as"),
        (b"a\n1\n", {"kinds": {"b": "number"}}, "no column called “b”"),
        (b"a\nx\n", {"kinds": {"a": "number"}}, "“x” on row 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(raw, options, cause):
    with pytest.raises(InputError, match=cause):
        read_table(raw, **options)


def test_an_unknown_sheet_is_refused_with_the_known_ones(forms):
    assert forms["xlsx_second_sheet"].read().sheets == ("About", "Marks")
    with pytest.raises(InputError, match="It has “About” and “Marks”"):
        read_table(forms["xlsx_second_sheet"].raw, sheet="Other")


def test_limits_on_text():
    assert len(read_table(b"x\n" + b"1\n" * limits.MAX_ROWS)) == limits.MAX_ROWS
    for raw, cause in [
        (bytes(limits.MAX_BYTES + 1), "50 MB"),
        (b"x\n" + b"1\n" * (limits.MAX_ROWS + 1), "500,000 rows"),
        (b"x," * limits.MAX_COLUMNS + b"x\n", "2,000 columns"),
        (b"x," * 1999 + b"x\n" + b"1\n" * 100_000, "cells"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_table(raw)


def edited(raw, old=b"", new=b"", **added):
    archive = zipfile.ZipFile(io.BytesIO(raw))
    return zipped(**{n: archive.read(n).replace(old, new) for n in archive.namelist()}, **added)


def padded(raw):
    """The same workbook, with a part that makes it count as large."""
    return edited(raw, padding=bytes(workbook.QUICK_UNPACKED_BYTES))


def test_limits_on_workbooks(make_workbook):
    packed = zipped(**{"xl/workbook.xml": bytes(limits.MAX_BYTES + 1)})
    with pytest.raises(InputError, match="Unpacked, the workbook"):
        read_table(packed)
    small = make_workbook(Data=[["x"], [1]])
    for address, cause in [(b"A1000000", "rows"), (b"XFD2", "columns"), (b"ZZ400000", "cells")]:
        with pytest.raises(InputError, match=f"limit of [0-9,]+ {cause}"):
            read_table(edited(small, b'"A2"', b'"%s"' % address))


def test_a_far_cell_is_seen_wherever_it_lies_in_the_sheet(make_workbook, monkeypatch):
    raw = edited(make_workbook(Data=[["x"], [1]]), b'"A2"', b'"ZZ400000"')
    for piece in (1, 7, 64):
        monkeypatch.setattr("oddsmith.tables.calamine_columns._PIECE", piece)
        with pytest.raises(InputError, match="cells"):
            read_table(raw)


def test_a_workbook_too_large_to_read_in_place_gives_the_same_table(forms, plain_values):
    workbooks = [form for name, form in forms.items() if name.startswith("xlsx")]
    assert workbooks
    for form in workbooks:
        table = replace(form, raw=padded(form.raw)).read().table
        assert {name: plain_values(column) for name, column in table.items()} == form.table


def test_a_large_workbook_is_read_apart_and_refused_like_a_small_one(make_workbook, monkeypatch):
    raw = make_workbook(Data=[["x"], [1]])
    monkeypatch.delattr("oddsmith.tables.calamine_columns.CalamineWorkbook")
    assert read_table(padded(raw))["x"].tolist() == [1]
    with pytest.raises(InputError, match="It has “Data”"):
        read_table(padded(raw), sheet="Other")
    for old, new, cause in [(b'"A2"', b'"ZZ400000"', "cells"), (b"</sheetData>", b"<", "damaged")]:
        with pytest.raises(InputError, match=cause):
            read_table(padded(edited(raw, old, new)))


def test_a_small_workbook_that_spans_many_cells_is_read_apart(make_workbook, monkeypatch):
    raw = make_workbook(Data=[["x"], [1], [2]])
    far = edited(edited(raw, b'"A3"', b'"A300000"'), b'<row r="3"', b'<row r="300000"')
    monkeypatch.delattr("oddsmith.tables.calamine_columns.CalamineWorkbook")
    grid, _, _ = workbook.read_grid(far, None)
    assert grid.columns[0].at([0, 1, 2, 299_999]) == ["x", "1", "", "2"]


def test_a_workbook_tells_true_from_one(make_workbook):
    table = read_table(make_workbook(Data=[["x", "y"], [1, 5], [True, 6], [0, 7], [False, 8]]))
    assert table["x"].tolist() == ["1", "TRUE", "0", "FALSE"]


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_dates_times_and_gaps_in_spss_and_stata(write, tmp_path, plain_values):
    day, moment = datetime.date(1950, 3, 4), datetime.datetime(2020, 1, 2, 3, 4, 5)
    columns = {"day": day, "moment": moment, "clock": datetime.time(0, 0), "word": "é", "size": 1.5}
    write(pd.DataFrame({name: [value, None] for name, value in columns.items()}), tmp_path / "a")
    read = {name: plain_values(column) for name, column in read_table(tmp_path / "a").items()}
    expected = columns | {"day": pd.Timestamp(day), "clock": "00:00:00"}
    assert read == {name: [value, None] for name, value in expected.items()}


def test_long_reads_take_turns_and_short_ones_do_not_wait():
    long = b"x\n" + b"1\n" * files.QUICK_BYTES
    with ThreadPoolExecutor(1) as student:
        with files._LONG_READS, files._LONG_READS:
            waiting = student.submit(read_table, long)
            assert len(read_table(b"x\n1\n2\n")) == 2
            assert not wait([waiting], 0.3).done
        assert len(waiting.result(30)) == files.QUICK_BYTES


def test_an_spss_file_is_judged_by_the_rows_it_claims(forms):
    raw = bytearray(forms["sav"].raw)
    raw[80:84] = (600_000).to_bytes(4, "little")
    with pytest.raises(InputError, match="500,000 rows"):
        read_table(bytes(raw))


def test_an_spss_file_that_crashes_its_reader_is_refused(forms):
    raw = bytearray(forms["sav"].raw)
    raw[423] = 102
    with pytest.raises(InputError, match="damaged"):
        read_table(bytes(raw))


def test_real_uploads(shared):
    for case in json.loads((shared / "uploads/cases.json").read_bytes()):
        table = read_table(shared / "uploads" / case["file"])
        used = table[[name.strip() for name in [case["outcome"], *case["predictors"]]]]
        assert (len(table), len(used.dropna())) == (case["rows_in_file"], case["n_used"])
        for name in case["predictors"]:
            if name in case["levels"] and name not in case["as_categorical"]:
                assert table[name].cat.categories.tolist() == case["levels"][name]
            else:
                assert table[name.strip()].dtype.kind in "if"
