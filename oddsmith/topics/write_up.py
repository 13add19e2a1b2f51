"""A result, ready to go into a report."""

from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Text
from oddsmith.display.row_names import training_note
from oddsmith.stats.write_up import term_report
from oddsmith.topics.registry import exhibit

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
