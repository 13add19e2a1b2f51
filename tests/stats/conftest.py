import json

import pytest

from oddsmith import read_table

R_TABLES = {
    "admissions": "as.data.frame(UCBAdmissions)",
    "titanic": "as.data.frame(Titanic)",
    "menarche": "MASS::menarche",
    "esoph": "esoph",
    "snails": "MASS::snails",
    "housing": "MASS::housing",
    "birthwt": "MASS::birthwt",
    "endometrial": "{data(endometrial, package = 'brglm2'); endometrial}",
    "mtcars": "mtcars",
    "infert": "infert",
    "pima": "MASS::Pima.tr",
}


@pytest.fixture(scope="session")
def r_folder(run_r, tmp_path_factory):
    folder = tmp_path_factory.mktemp("r_tables")
    writes = (f'write.csv({r}, "{name}.csv", row.names = FALSE)' for name, r in R_TABLES.items())
    run_r("\n".join(writes), folder)
    return folder


@pytest.fixture(scope="session")
def r_table(r_folder):
    """One of R's own data sets, read as a student's export of it would be."""
    return lambda name: read_table(r_folder / f"{name}.csv")


@pytest.fixture(scope="session")
def r_says(run_r, r_folder):
    """The value of some R code, in which `d` is one of those data sets."""

    def value(name, code):
        script = f'd <- read.csv("{name}.csv")\ncat(jsonlite::toJSON({{{code}}}, digits = NA))'
        return json.loads(run_r(script, r_folder))

    return value
