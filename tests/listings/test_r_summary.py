"""Our R-style output against what R prints, line for line."""

import re

import numpy as np
import pytest

from oddsmith.listings.r_printing import r_format
from oddsmith.listings.script import assemble
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.coefficients import r_summary, summary_code
from oddsmith.topics.predictions import prediction_code
from oddsmith.topics.registry import SNIPPETS
from tests.listings.running import r_outputs

pytestmark = pytest.mark.r

LONG = "How likely are you to recommend us to a friend?"
# Its call is under R's width in letters, and over it in bytes.
ACCENTED = "é" * 24
CHOICES = [
    {"predictors": ["x"]},
    {"predictors": ["sex"]},
    {"predictors": ["x", "age", "months", "gappy", "group"]},
    {"predictors": ["huge", "x"], "test_share": 0.2},
    {"predictors": ["stamp"]},
    {"predictors": [LONG, "grade", "owner"], "categorical": ["grade"]},
    {"predictors": ["strong", "größe"]},
    {"predictors": [ACCENTED, "x"]},
    {
        "predictors": ["gappy"],
        "interactions": [("x", "group"), ("age", "sex")],
        "transforms": {"x": ("cap", 4.5), "age": ("split", 40)},
    },
]


def text_lines(text):
    # R 4.3 stopped printing these.
    text = re.sub(r"Deviance Residuals: \n.*?\n\n", "", text, flags=re.DOTALL)
    return text.strip("\n").split("\n")


def test_output_is_laid_out_as_r_lays_it_out(table, upload, tmp_path, run_r):
    extra = {LONG: table["x"], "strong": table["y"] + table["outcome"] / 2, "größe": table["age"]}
    extra[ACCENTED] = table["age"]
    data = upload(table.assign(**extra))
    specs = [ModelSpec.build(outcome="y", positive=1, **choices) for choices in CHOICES]
    models = [model for spec in specs for model in data.both_models(spec)]
    models += upload(table[:7], "few.csv").both_models(specs[0])[:1]
    others = ("odds_ratio", "marginal_effect", "confusion", "impossible", "mse", "score")
    snippets = [summary_code(model) for model in models]
    snippets += [SNIPPETS[f"{name}_code"](model) for name in others for model in models[1:6:2]]
    snippets.append(prediction_code(models[0], {"x": list(range(-5, 20))}))
    shown = [*map(r_summary, models), *(snippet.r_output for snippet in snippets[len(models) :])]
    printed = r_outputs([assemble([snippet]).r for snippet in snippets], tmp_path, run_r)
    for ours, theirs in zip(shown, printed, strict=True):
        assert text_lines(ours) == text_lines(theirs)


def test_numbers_are_formatted_as_r_formats_them(tmp_path, run_r):
    rng = np.random.default_rng(1)
    vectors = [
        [float(f"{v:.{rng.integers(1, 9)}g}") for v in rng.normal(size=3) * 10.0**power]
        for power in rng.integers(-7, 9, size=(200, 3))
    ]
    code = "\n".join(f'cat(format(c{tuple(v)}, digits = 7), "\\n")' for v in vectors)
    printed = [line.split() for line in run_r(code, tmp_path).splitlines()]
    assert [r_format(vector) for vector in vectors] == printed
