"""Files that are as large as the limits allow, each with the predictors to fit."""

import numpy as np

from benchmarks.customers import PREDICTORS, WORKBOOK_ROWS, customers, workbook
from benchmarks.measuring import AIRLINE, NOT_PREDICTORS
from oddsmith import read_table
from oddsmith.basics import limits


def largest_files() -> dict[str, tuple[bytes, list[str]]]:
    header, rows = AIRLINE.read_bytes().split(b"\n", 1)
    body = (rows * 20)[: limits.MAX_BYTES - 10_000]
    text = header + b"\n" + body[: body.rindex(b"\n") + 1]
    every = [name for name in read_table(AIRLINE) if name not in NOT_PREDICTORS]
    long = customers(limits.MAX_ROWS)
    long["shop"] = [f"S{n}" for n in np.random.default_rng(0).integers(0, 190, len(long))]
    return {
        "50 MB of CSV": (text, every),
        "50 MB of workbook": (workbook(customers(WORKBOOK_ROWS)), PREDICTORS),
        "500,000 rows, 198 terms": (long.to_csv(index=False).encode(), [*PREDICTORS, "shop"]),
    }
