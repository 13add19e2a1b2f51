"""A result, ready to go into a report."""

from oddsmith.datasets import Model
from oddsmith.exhibits.parts import Part, Text
from oddsmith.exhibits.registry import exhibit
from oddsmith.exhibits.row_names import training_note
from oddsmith.stats.reporting import term_report

CAVEATS = {
    "logistic": "The interval is a Wald interval, as from R's confint.default().",
    "linear": "These are ordinary standard errors. For a 0/1 outcome, robust ones are safer.",
}


@exhibit
def report_sentence(model: Model, term: str | None = None) -> list[Part]:
    """A term's size, interval and test, in words for a report. By default the first term."""
    text = term_report(model.fit, term or model.sample.design.names[1])
    caption = f"b is the coefficient and SE its standard error. {CAVEATS[model.kind]}"
    return [Text(text, "note"), Text(caption, "caption"), *training_note([model])]
