import json
import struct

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from oddsmith import compare, cross_table, describe, read_table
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
    assert "weights='Freq'" in cross_table(r_table("admissions"), "Gender", "Admit").notes[0]
    assert not cross_table(r_table("admissions"), "Gender", "Admit", weights="Freq").notes
    assert "weights='Freq'" in describe(r_table("admissions")).attrs["notes"][0]


@pytest.mark.r
@pytest.mark.parametrize("name", ["n", "wt", "Anzahl", "x"])
@pytest.mark.parametrize("source", ["admissions", "titanic", "housing"])
def test_the_shape_is_enough(r_table, source, name):
    table = r_table(source).rename(columns={"Freq": name})
    counts, margins = table[name], table.drop(columns=name)
    forms = {
        "sparse": table[counts > counts.quantile(0.35)],
        "coded, counts first": pd.concat(
            [counts, margins.apply(lambda c: c.factorize()[0])], axis=1
        ),
        "with shares": table.assign(Anteil=counts / counts.sum()),
        "two margins": table.groupby(list(margins)[:2], observed=True)[name].sum().reset_index(),
    }
    assert {form: guess(each) for form, each in forms.items()} == dict.fromkeys(
        forms, ("weights", name, "")
    )


@pytest.mark.r
def test_trials_under_other_names(r_table):
    table = r_table("menarche").set_axis(["Alter", "Gesamt", "Ja"], axis=1)
    assert guess(table) == ("trials", "Gesamt", "Ja")
    doses = pd.DataFrame({"Dosis": [1, 2, 4, 8], "Erfolge": [4, 9, 17, 31], "Versuche": 40})
    assert guess(doses) == ("trials", "Versuche", "Erfolge")
    assert guess(doses.assign(Versuche=2024)) is None


@pytest.mark.parametrize("size", [20, 30, 60, 200])
def test_ordinary_rows_are_not_asked_about(size):
    rng = np.random.default_rng(size)
    for _ in range(25):
        classes = {
            f"c{k}": rng.integers(0, rng.integers(2, 5), size) for k in range(rng.integers(1, 5))
        }
        table = pd.DataFrame({"y": rng.integers(0, 2, size), **classes})
        assert guess(table.assign(age=rng.integers(18, 70, size), gpa=rng.random(size))) is None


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
