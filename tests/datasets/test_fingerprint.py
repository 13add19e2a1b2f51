"""Every digest here was printed by the release at commit 5ed5d67. None may ever change."""

import pandas as pd
import pyreadstat
import pytest

from oddsmith.datasets import Dataset
from oddsmith.datasets.catalog import bundled
from oddsmith.datasets.fingerprint import fingerprint
from oddsmith.tables import ReadOptions, read_file

INCOMES = ["<$25k", ">$50k", "$25k-$50k"]


def of_file(raw, **options):
    return Dataset.uploaded(read_file(raw, "file", ReadOptions(**options))).fingerprint


def csv(values):
    return pd.DataFrame({"x": values, "y": range(len(values))}).to_csv(index=False).encode()


@pytest.mark.parametrize(
    ("values", "digest"),
    [
        (INCOMES, "a946bce63aa8"),
        (["A-", "b", "", "A+", "A", "A-"], "4fe778fc3da8"),
        (["øl", "pils", "èle", "éle", "≤5", "£5", "_5"], "7e9bd4e53b11"),
        ([1.5, None, -3, 1e40], "425a476c6171"),
        (["2024-03-01", "", "2023-12-31"], "e84e7a577823"),
    ],
)
def test_a_text_file(values, digest):
    assert of_file(csv(values)) == digest


def test_numbers_read_as_categories_stay_in_numeric_order():
    assert of_file(csv([10, -1, 2, 0.5]), kinds={"x": "category"}) == "510618052297"


def test_value_labels_keep_their_order_even_where_it_looks_sorted(tmp_path):
    table = pd.DataFrame({"coded": [2, 0, 1, 0], "written": [*INCOMES, INCOMES[0]]})
    labels = {"coded": dict(enumerate(INCOMES))}
    pyreadstat.write_sav(table, tmp_path / "a.sav", variable_value_labels=labels)
    assert of_file((tmp_path / "a.sav").read_bytes()) == "0aa24d8885fe"


def test_a_table_that_was_not_read_from_a_file():
    table = pd.DataFrame({"own": pd.Categorical(INCOMES, INCOMES), "plain": INCOMES})
    assert fingerprint(table) == "b53edac54bb4"


def test_a_bundled_set():
    assert bundled("attrition").fingerprint == "cff725ecc2cf"
