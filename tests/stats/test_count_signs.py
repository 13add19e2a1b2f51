import json
import struct

import pandas as pd
import pyreadstat
import pytest

from oddsmith import compare, read_table
from oddsmith.datasets.catalog import catalog, served
from oddsmith.stats.count_signs import count_signs

COUNTED = {
    "admissions": ("weights", "Freq", ""),
    "titanic": ("weights", "Freq", ""),
    "housing": ("weights", "Freq", ""),
    "menarche": ("trials", "Total", "Menarche"),
    "snails": ("trials", "N", "Deaths"),
    "esoph": ("failures", "ncontrols", "ncases"),
}


def guess(table):
    found = count_signs(table)
    return found and tuple(vars(found.grouping).values())


@pytest.mark.r
def test_rs_own_tables(r_table):
    ordinary = dict.fromkeys(["birthwt", "endometrial", "mtcars", "infert", "pima"])
    assert {name: guess(r_table(name)) for name in COUNTED | ordinary} == COUNTED | ordinary


@pytest.mark.r
def test_the_same_table_in_other_forms(r_table):
    table = r_table("admissions")
    assert guess(table.assign(X=range(1, 25), percent=table["Freq"] / 45.26))[1] == "Freq"
    assert guess(table.rename(columns={"Freq": "Anzahl"}))[1] == "Anzahl"
    assert guess(table.drop(columns="Dept"))[1] == "Freq"
    assert guess(table.iloc[3:].rename(columns={"Freq": "n_students"}))[1] == "n_students"


@pytest.mark.r
def test_the_api_has_a_note_until_it_is_told(r_table):
    choices = {"outcome": "Admit", "positive": "Admitted", "predictors": ["Gender"]}
    assert "weights='Freq'" in compare(r_table("admissions"), **choices).notes[-1]
    told = compare(r_table("admissions"), **choices, weights="Freq")
    assert "looks like" not in " ".join(told.notes)


def test_the_bundled_sets_are_not_counts():
    assert [key for key in catalog() if guess(served(key).table)] == []


def test_the_courses_files(shared):
    for case in json.loads((shared / "uploads" / "cases.json").read_text()):
        assert guess(read_table(shared / "uploads" / case["file"])) is None, case["file"]
    files = ("count_column.csv", "weight_on.sav", "successes_trials.csv")
    assert [guess(read_table(shared / "awkward" / file)) for file in files] == [
        ("weights", "count", ""),
        ("weights", "count", ""),
        ("trials", "trials", "successes"),
    ]


def test_an_spss_files_own_weight_after_long_text(tmp_path):
    table = pd.DataFrame(
        {"note": ["x" * 600, "y"], "tag": ["abcdefghi", "b"], "w": [1.0, 1], "z": 0.0}
    )
    pyreadstat.write_sav(table, tmp_path / "a.sav")
    raw = bytearray((tmp_path / "a.sav").read_bytes())
    assert guess(read_table(bytes(raw))) is None
    # The header counts a row's slots just before it names the weight's, and w has the last but one.
    struct.pack_into("<i", raw, 76, struct.unpack_from("<i", raw, 68)[0] - 1)
    assert count_signs(read_table(bytes(raw))).reason.endswith("weighted by w.")
