"""Draws exhibits by name, and holds what they show against R. against_r.R has the same models."""

import inspect
import re
from decimal import Decimal
from functools import cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

from oddsmith.datasets import Dataset
from oddsmith.display import parts
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from oddsmith.topics.registry import EXHIBITS

LOANS = Path(__file__).parents[1] / "reference" / "loans_simulated.csv"
FIGURE = r"(?:< )?[−-]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]\d+)?%?"
BOTH_KINDS = [(0, "linear"), (1, "logistic")]


@cache
def loans():
    return Dataset.uploaded(read_file(LOANS.read_bytes(), LOANS.name))


def loan_models(*predictors, data=None, **choices):
    spec = ModelSpec.build(outcome="default", positive="Yes", predictors=predictors, **choices)
    return (data or loans()).both_models(spec)


def split_models():
    """R's `linear` and `logistic`, fitted on `train` and scored on `test`."""
    return loan_models("age", "arrears", "region", test_share=0.3, seed=7)


def income_models():
    """R's `income_linear` and `income_logistic`, fitted and scored on all of `loans`."""
    return loan_models("income")


class Shown:
    """An exhibit's parts, with columns one after the other, and sketches left as figures."""

    def __init__(self, name, *arguments, **settings):
        with patch.object(parts, "is_crowded", return_value=True):
            self.parts = list(_flat(inspect.unwrap(EXHIBITS[name])(*arguments, **settings)))
        self.tables = [part for part in self.parts if isinstance(part, parts.Table)]
        self.figures = [part.figure for part in self.parts if isinstance(part, parts.Chart)]
        self.text = "\n".join(map(_text, self.parts))

    def assert_says(self, template, *values):
        """The text has this phrase, with each {} a figure that its value rounds to."""
        values = list(_leaves(values))
        pattern = f"({FIGURE}|undefined)".join(map(re.escape, template.split("{}")))
        assert template.count("{}") == len(values), values
        found = [match.groups() for match in re.finditer(pattern, self.text)]
        assert any(all(map(_reads_as, figures, values)) for figures in found), (
            f"{template!r} with {values} is not in:\n{self.text}"
        )


def assert_cells(cells, expected):
    """Rows of text, against rows of R's words and numbers."""
    assert [len(row) for row in cells] == [len(row) for row in expected], (cells, expected)
    for row, values in zip(cells, expected, strict=True):
        assert all(map(_reads_as, row, values)), (row, values)


def assert_points(trace, expected, share=1e-4):
    """A trace against rows of x and y. Charts round to a `share` of their range."""
    expected = np.array(expected, float).reshape(-1, 2)
    for name, wanted in zip("xy", expected.T, strict=True):
        slack = share * (np.nanmax(wanted) - np.nanmin(wanted)) + 1e-7
        drawn = np.array(trace[name], float)
        assert drawn.shape == wanted.shape
        np.testing.assert_allclose(drawn, wanted, rtol=0, atol=slack, err_msg=name)


def _reads_as(text, value):
    if isinstance(value, str) or not re.fullmatch(FIGURE, text):
        return text == value
    digits = Decimal(re.sub("[<,% ]", "", text).replace("−", "-"))
    value *= 100 if text.endswith("%") else 1
    if text.startswith("<"):
        return value < digits
    places = digits.as_tuple().exponent
    # A small whole number must be exact, or 0 would pass for 0.4.
    slack = 0 if places == 0 and abs(value) < 100 else 0.5 * 10.0**places
    return abs(float(digits) - value) <= slack * (1 + 1e-6) + 1e-12


def _flat(some):
    for part in some:
        if isinstance(part, parts.SideBySide):
            yield from _flat(inner for column in part.columns for inner in column)
        else:
            yield part


def _leaves(value):
    if isinstance(value, list | tuple):
        yield from (leaf for item in value for leaf in _leaves(item))
    else:
        yield value


def _text(part):
    match part:
        case parts.Table(headers, rows, caption):
            return "\n".join([*map(" | ".join, [headers, *rows]), caption])
        case parts.Stats(items):
            return "\n".join(" | ".join(filter(None, [i.label, i.value, i.note])) for i in items)
        case parts.Chart():
            return part.alt
    return getattr(part, "text", "")
