"""Every exhibit, upload format, download and command, on a small and a large simulated table."""

import inspect
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import pyreadstat
from threadpoolctl import threadpool_limits

from benchmarks.customers import PREDICTORS, SIZES, WORKBOOK_ROWS, customers, every_format, workbook
from benchmarks.grading import hand_ins
from benchmarks.measuring import longest_stall, milliseconds, print_table
from oddsmith import InputError
from oddsmith.basics import limits
from oddsmith.datasets import Dataset
from oddsmith.listings.script import assemble
from oddsmith.stats.comparison import fit_both
from oddsmith.stats.effects import typical_row
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from oddsmith.topics.html_report import report_html
from oddsmith.topics.registry import EXHIBITS
from oddsmith.topics.workbench_script import workbench_snippets
from oddsmith.ui.workbench.downloads import new_file_csv, predictions_csv

Work = Iterator[tuple[str, Callable[[], object]]]
CHOICES: dict[str, Any] = {"outcome": "renewed", "positive": "yes"}
SPEC = ModelSpec.build(
    **CHOICES,
    predictors=PREDICTORS,
    interactions=[("age", "plan")],
    transforms={"spend": "log"},
)


def _reading(table: pd.DataFrame) -> Work:
    for name, raw in every_format(table).items():
        yield f"read {name}", partial(read_file, raw, "customers")


def _analysis(table: pd.DataFrame) -> Work:
    data = Dataset.uploaded(read_file(table.to_csv(index=False).encode(), "customers.csv"))
    yield "fit", partial(fit_both, data.table, SPEC)
    split = ModelSpec.build(**SPEC.choices(), test_share=0.2)
    yield "fit with a split", partial(fit_both, data.table, split)
    leak = data.table.assign(leak=(table["renewed"] == "yes") * table["visits"])
    separated = replace(SPEC, predictors=(*SPEC.predictors, "leak"))
    yield "fit under separation", partial(fit_both, leak, separated)
    models = data.both_models(SPEC)
    alone = data.both_models(ModelSpec.build(**CHOICES, predictors=["visits"]))
    row = typical_row(models[0].sample)
    usual = {"data": data, "models": models, "model": models[1], "pinned": alone, "current": models}
    usual |= {"column": "age", "by": "renewed", "columns": ["renewed", "age", "spend", "plan"]}
    usual |= {"x": "age", "y": "visits", "outcome": "spend", "predictor": "age", "along": "age"}
    usual |= {
        "row": row,
        "rows": {name: [value] for name, value in row.items()},
        "count": 5,
        "at": 3,
    }
    special: dict[str, dict[str, Any]] = {
        "robust_errors": {"model": models[0]},
        "matched_cutoffs": {"models": alone},
        "shifted_intercept": {"model": alone[1], "original": alone[1]},
        "outlier_pull": {"model": alone[1], "full": alone[1]},
        "cross_table": {"column": "region"},
        "nested_comparison": {"original": alone[1]},
        "held_out_rows": {"model": data.model(split, "logistic")},
    }
    for name, exhibit in sorted(EXHIBITS.items()):
        needed = [
            p.name for p in inspect.signature(exhibit).parameters.values() if p.default is p.empty
        ]
        given = usual | special.get(name, {})
        # The rest take no data, so `tour` times them in their lessons.
        if {"data", "model", "models", "current"} & set(needed) and set(needed) <= set(given):
            yield name, partial(inspect.unwrap(exhibit), **{key: given[key] for key in needed})
    unwrapped = {name: inspect.unwrap(exhibit) for name, exhibit in EXHIBITS.items()}
    yield "browse_rows, sorted", partial(unwrapped["browse_rows"], data, 2, "spend")
    crossed = ModelSpec.build(**CHOICES, predictors=[], interactions=[("plan", "region")])
    by_level = partial(unwrapped["interaction_plot"], data.model(crossed, "logistic"))
    yield "interaction_plot of two categories", by_level
    yield "download the scripts", lambda: assemble(workbench_snippets(models, 0.5, "age", {}, row))
    yield "download predictions", partial(predictions_csv, models[1], 0.5)
    yield "download a second file's", partial(new_file_csv, models[1], data, 0.5)
    yield "download the report", partial(report_html, models, 0.5, {})


def _fixed_size(folder: Path) -> Work:
    (folder / "class").mkdir()
    for name, content in hand_ins(300):
        (folder / "class" / name).write_bytes(content)
    for command in ("new mine", "check mine", "check", "grade class"):
        line = [sys.executable, "-m", "oddsmith", *command.split()]
        yield (
            f"oddsmith {command}",
            partial(subprocess.run, line, cwd=folder, capture_output=True, check=True),
        )
    yield "a file over the size limit", partial(read_file, b"1,2\n" * (limits.MAX_BYTES // 3), "a")
    yield "a file over the row limit", partial(read_file, b"1,2\n" * (limits.MAX_BYTES // 4), "a")
    yield "a file over the column limit", partial(read_file, (b"1," * 9999 + b"1\n") * 2000, "a")
    too_long = customers(limits.MAX_ROWS + 1)[["visits", "age"]]
    pyreadstat.write_sav(too_long, folder / "long.sav")
    oversized = {
        "an SPSS file over the row limit": (folder / "long.sav").read_bytes(),
        "a workbook over the size limit": workbook(customers(WORKBOOK_ROWS + 20_000)),
        "a workbook over the row limit": workbook(customers(limits.MAX_ROWS + 2000)[["visits"]]),
    }
    for label, raw in oversized.items():
        yield label, partial(read_file, raw, "a")


def _timed(work: Callable[[], object]) -> list[str]:
    """How long it takes, and the longest that it keeps another visitor's thread waiting."""
    refused = []

    def attempt() -> None:
        try:
            work()
        except InputError:
            refused.append(" (refused)")

    with longest_stall() as stall:
        (took,) = milliseconds(attempt)
    return [f"{took:,.0f}{''.join(refused)}", f"{stall():,.0f}"]


def run() -> None:
    # As in the server.
    threadpool_limits(1)
    results: dict[str, list[list[str]]] = {}
    # The first pass is not recorded: it pays for imports.
    for rows in (SIZES[0] + 1, *SIZES):
        table = customers(rows)
        for label, work in (*_reading(table), *_analysis(table)):
            results.setdefault(label, []).append(_timed(work))
    headers = ["one uncached run, ms", *(f"{rows:,} rows" for rows in SIZES), "others wait"]
    lines = [[label, small[0], *large] for label, (_, small, large) in results.items()]
    print_table("Small and large", headers, lines)
    with tempfile.TemporaryDirectory() as name:
        others = [[label, *_timed(work)] for label, work in _fixed_size(Path(name))]
    print_table("Commands and refusals", ["one run", "ms", "others wait"], others)
