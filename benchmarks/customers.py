"""A simulated table that nothing was tuned to, at any length and in every upload format."""

import io
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat

SIZES = (100, 250_000)
# A much longer workbook is past the size limit once it is unpacked.
WORKBOOK_ROWS = 150_000
PREDICTORS = ["spend", "age", "plan", "region", "visits"]


def customers(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(rows)
    table = pd.DataFrame(
        {
            "customer": [f"C{number:07}" for number in range(rows)],
            "spend": random.lognormal(5, 1, rows).round(2),
            "age": np.where(random.random(rows) < 0.03, np.nan, random.integers(18, 90, rows)),
            "visits": random.poisson(3, rows),
            "plan": random.choice(["basic", "plus", "pro"], rows),
            "region": random.choice(["Côte", "North", "south", "West"], rows),
        }
    )
    log_odds = 0.6 * np.log(table["spend"]) - 0.3 * table["visits"] - 2
    return table.assign(renewed=np.where(random.logistic(size=rows) < log_odds, "yes", "no"))


def workbook(table: pd.DataFrame) -> bytes:
    table.to_excel(file := io.BytesIO(), index=False)
    return file.getvalue()


def every_format(table: pd.DataFrame) -> dict[str, bytes]:
    dollars = table.assign(spend=table["spend"].map("${:,.2f}".format))
    continental = table.to_csv(index=False, sep=";", decimal=",")
    files = {
        "semicolons, Windows-1252": continental.encode("cp1252"),
        "tabs, UTF-16, currency": dollars.to_csv(index=False, sep="\t").encode("utf-16"),
        f"Excel, at most {WORKBOOK_ROWS:,} rows": workbook(table.head(WORKBOOK_ROWS)),
    }
    with tempfile.TemporaryDirectory() as folder:
        pyreadstat.write_sav(table, Path(folder) / "SPSS")
        pyreadstat.write_dta(table, Path(folder) / "Stata")
        files |= {path.name: path.read_bytes() for path in sorted(Path(folder).iterdir())}
    return files | {"CSV": table.to_csv(index=False).encode()}
