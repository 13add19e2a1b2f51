"""Both models as one HTML file, which opens anywhere and asks nothing of any host."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, listed, plain
from oddsmith.datasets import Model
from oddsmith.display.markup import STYLE, macros, to_html
from oddsmith.display.parts import Chart, Heading, Panel, Part, Printout, Text
from oddsmith.stats.doubts import Predictions
from oddsmith.topics.calibration import calibration_plots
from oddsmith.topics.classification import matrix_parts
from oddsmith.topics.coefficients import coefficient_tables
from oddsmith.topics.curves import fit_curves
from oddsmith.topics.effects import marginal_effect_table, odds_ratio_table
from oddsmith.topics.impossible import impossible_share
from oddsmith.topics.notes import fit_notes
from oddsmith.topics.pinned import ingredients, reference_levels
from oddsmith.topics.precision_recall import precision_recall_curves
from oddsmith.topics.scores import probability_scores
from oddsmith.topics.sentences import sentences

_PAGE = macros(Path(__file__).with_name("report.html"))
DRAW_CHARTS = """
for (const box of document.querySelectorAll(".chart")) {
  const { data, layout } = JSON.parse(box.dataset.figure)
  Plotly.newPlot(box, data, layout, { displayModeBar: false, responsive: true })
}
"""


def report_html(
    models: Sequence[Model],
    threshold: float,
    code: Mapping[str, str],
    along: str | None = None,
    held: Mapping[str, float | str] | None = None,
    costs: Sequence[float] | None = None,
) -> str:
    """`models` is the linear, then the logistic. `code` holds a script for each language."""
    from plotly.offline import get_plotlyjs

    sample, logistic = models[0].sample, models[1]
    judged = [Predictions.of(model.fit) for model in models]
    matrices = matrix_parts(judged, sample.scope, threshold, costs)
    meaning = [
        *sentences(models),
        Heading("Odds ratios"),
        *odds_ratio_table(logistic),
        Heading("Average marginal effects"),
        *marginal_effect_table(logistic),
    ]
    sections = [
        _section("model", "Data and model", _about(logistic)),
        _section("curves", "The two fits", fit_curves(models, along, held)),
        _section("coefficients", "Coefficients", coefficient_tables(models)),
        _section("meaning", "What they mean", meaning),
        _section("calls", f"Calls at a threshold of {plain(threshold)}", matrices),
        _section("scores", "Scores", [*probability_scores(models), *impossible_share(models)]),
        _section("precision", "Precision and recall", _precision_recall(models, threshold)),
        _section("calibration", "Calibration", calibration_plots(models)),
        *(_section(name.lower(), f"{name} code", [Printout(text)]) for name, text in code.items()),
    ]
    title = f"Predicting whether {sample.event}" + " (simulated data)" * logistic.data.simulated
    style = STYLE + Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    return str(_PAGE.page(title, style, sections, get_plotlyjs(), DRAW_CHARTS))


def _about(model: Model) -> list[Part]:
    data, sample = model.data, model.sample
    source = "Simulated data" if data.simulated else "Data"
    described = (
        f"A linear and a logistic model of the probability that {sample.event}, from "
        f"{listed(ingredients(sample), 200)}."
    )
    if levels := [f"{level} for {name}" for name, level in reference_levels(sample).items()]:
        described += f" Categories are compared with {listed(levels, 200)}."
    return [
        Text(f"{source}: {data.title}, {counted(len(data.table), 'row')}. {data.credit}"),
        Text(f"{described} {sample.scope}"),
        *(Text(note, "note") for note in data.reading.notes if data.is_upload),
        *fit_notes(model),
        Text("Made with Oddsmith.", "caption"),
    ]


def _precision_recall(models: Sequence[Model], threshold: float) -> list[Part]:
    try:
        return precision_recall_curves(models, threshold)
    except InputError as error:
        return [Text(str(error), "note")]


def _section(name: str, title: str, parts: Sequence[Part]) -> str:
    return _PAGE.section(name, title, to_html(parts, _chart))


def _chart(part: Chart | Panel) -> str:
    """The figure travels in an attribute, so no text of a user's is ever inside a script."""
    assert isinstance(part, Chart)
    return _PAGE.chart(part.alt, part.figure["layout"]["height"], json.dumps(part.figure))
