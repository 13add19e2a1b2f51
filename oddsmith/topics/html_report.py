"""The report as one HTML file, which opens anywhere and asks nothing of any host."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.datasets import Model
from oddsmith.display import markup
from oddsmith.display.markup import STYLE, macros, to_html
from oddsmith.display.parts import Chart, Heading, Panel, Part, Printout, Text
from oddsmith.topics.report_sections import Piece, Report, sections

HERE = Path(__file__).parent
_PAGE = macros(HERE / "report.html")
SCRIPTS = (Path(markup.__file__).with_name("takeaway.js"), HERE / "report.js")


def report_html(
    models: Sequence[Model], threshold: float, code: Mapping[str, str], **settings: Any
) -> str:
    """`code` holds a script for each language. The other arguments are those of `Report`."""
    from plotly.offline import get_plotlyjs

    report = Report(models, threshold, **settings)
    written = [
        _PAGE.section(name, title, blocks)
        for name, title, pieces in sections(report)
        if (blocks := [to_html(parts, _chart) for parts in map(_parts, pieces) if parts])
    ]
    written += [
        _PAGE.section(name.lower(), f"{name} code", [to_html([Printout(text)])])
        for name, text in code.items()
    ]
    model = report.logistic
    subject = model.spec.event or f"whether {model.sample.event}"
    title = f"Predicting {subject}" + " (simulated data)" * model.data.simulated
    style = STYLE + (HERE / "report.css").read_text(encoding="utf-8")
    script = "\n".join(file.read_text(encoding="utf-8") for file in SCRIPTS)
    return str(_PAGE.page(title, style, written, get_plotlyjs(), script))


def _parts(piece: Piece) -> list[Part]:
    try:
        parts = list(piece.show())
    except InputError as error:
        parts = [Text(str(error), "note")]
    return [Heading(piece.heading), *parts] if piece.heading else parts


def _chart(part: Chart | Panel) -> str:
    """The figure travels in an attribute, so no text of a user's is ever inside a script."""
    assert isinstance(part, Chart)
    figure = json.dumps({**part.figure, "config": part.config})
    return _PAGE.chart(part.alt, part.figure["layout"]["height"], figure)
