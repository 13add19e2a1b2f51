"""The listings are run, and must give the same columns as the reader."""

import json

import numpy as np
import pandas as pd
import pytest

from oddsmith.basics.errors import InputError
from oddsmith.listings.python_reader import python_reader
from oddsmith.listings.r_reader import r_reader
from oddsmith.tables import read_file
from oddsmith.tables.body import unique_names
from oddsmith.tables.quoting import r_string, syntactic_name
from tests.listings.running import run_with_requirements_only
from tests.tables.conftest import form_name, forms  # noqa: F401

R_REPORT = """
report <- function(key, code, columns) {
  result <- tryCatch({
    eval(parse(text = code))
    lapply(columns, function(name) {
      x <- data[[name]]
      if (inherits(x, c("POSIXct", "Date"))) return(format(as.POSIXlt(x), "%Y-%m-%d %H:%M:%S"))
      if (is.factor(x)) as.character(x) else as.vector(x)
    })
  }, error = conditionMessage)
  jsonlite::write_json(result, paste0(key, ".json"), na = "null", digits = NA)
}
"""


def names_of(reading, syntactic):
    names = list(reading.table)
    return unique_names([syntactic_name(name) for name in names]) if syntactic else names


def comparable(values):
    def one(value):
        if pd.isna(value):
            return None
        if hasattr(value, "strftime"):
            return value.strftime("%Y-%m-%d %H:%M:%S")
        return value if isinstance(value, str | bool) else pytest.approx(value, rel=1e-13)

    return [one(value) for value in values]


def expected(reading):
    return [comparable(column.tolist()) for _, column in reading.table.items()]


def in_python(reading, syntactic):
    names = names_of(reading, syntactic)
    code = python_reader(reading, "data", names, syntactic_names=syntactic)
    exec(code, scope := {"pd": pd, "np": np})
    columns = [scope["data"][name].tolist() for name in names]
    return [
        [
            value if isinstance(value, int | float) and value == value else comparable([value])[0]
            for value in column
        ]
        for column in columns
    ], code


def in_r(readings, folder, run_r):
    """Every reading, with each kind of name, in one run of R."""
    calls, codes = [R_REPORT], {}
    for key, reading in readings.items():
        for syntactic in (False, True):
            names = names_of(reading, syntactic)
            codes[key, syntactic] = r_reader(reading, "data", names, syntactic_names=syntactic)
            listed = ", ".join(map(r_string, names))
            calls.append(
                f'report("{key}{syntactic}", {r_string(codes[key, syntactic])}, c({listed}))'
            )
    run_r("\n".join(calls), folder)
    return {
        (key, syntactic): (json.loads((folder / f"{key}{syntactic}.json").read_bytes()), code)
        for (key, syntactic), code in codes.items()
    }


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("listings")


@pytest.fixture(scope="module")
def readings(forms, folder):  # noqa: F811
    readings = {name: form.read(name) for name, form in forms.items()}
    for name, reading in readings.items():
        (folder / reading.name).write_bytes(forms[name].raw)
    return readings


@pytest.fixture(scope="module")
def r_results(readings, folder, run_r):
    return in_r(readings, folder, run_r)


@pytest.mark.r
def test_r_reads_the_same_table(form_name, readings, r_results):  # noqa: F811
    for syntactic in (False, True):
        columns, code = r_results[form_name, syntactic]
        assert columns == expected(readings[form_name]), code


def test_python_reads_the_same_table(form_name, readings, folder, monkeypatch):  # noqa: F811
    monkeypatch.chdir(folder)
    for syntactic in (False, True):
        columns, code = in_python(readings[form_name], syntactic)
        assert columns == expected(readings[form_name]), code


def test_python_reads_every_form_with_only_our_requirements(readings, folder):
    start = "import numpy as np\nimport pandas as pd\n"
    scripts = [start + python_reader(read, "data", list(read.table)) for read in readings.values()]
    done = run_with_requirements_only(scripts, folder)
    assert done.returncode == 0, done.stderr


@pytest.mark.r
def test_real_uploads_are_read_the_same(shared, tmp_path, run_r, monkeypatch):
    readings = {}
    for case in json.loads((shared / "uploads/cases.json").read_bytes()):
        path = shared / "uploads" / case["file"]
        if path.stem not in readings and path.stat().st_size < 400_000:
            readings[path.stem] = read_file(path.read_bytes(), str(path))
    for (key, syntactic), (columns, code) in in_r(readings, tmp_path, run_r).items():
        if not syntactic:
            assert columns == expected(readings[key]), code
            assert in_python(readings[key], syntactic)[0] == expected(readings[key])


def test_a_clean_file_takes_one_line():
    reading = read_file(b"y,age,sex,cabin\n1,30,f,\n0,,m,C85\n", "x.csv")
    assert r_reader(reading, "data", ["y", "age", "sex"]) == 'data <- read.csv("x.csv")'
    assert python_reader(reading, "data", ["y", "age", "sex"]) == 'data = pd.read_csv("x.csv")'


def test_syntactic_names_need_nothing_more_in_r():
    reading = read_file(b"Flight Distance,y\n1,0\n", "x.csv")
    code = r_reader(reading, "air", ["Flight.Distance"], syntactic_names=True)
    assert code == 'air <- read.csv("x.csv")'


def test_an_unknown_column_is_named():
    with pytest.raises(InputError, match="no column called “z”"):
        r_reader(read_file(b"x\n1\n", "x.csv"), "data", ["z"])
