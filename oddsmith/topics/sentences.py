"""Coefficients read aloud."""

from collections.abc import Sequence

from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table, Text, model_heading, side_by_side
from oddsmith.display.row_names import training_note
from oddsmith.stats.sentences import term_sentences
from oddsmith.topics.registry import exhibit


@exhibit
def sentences(models: Sequence[Model]) -> list[Part]:
    """A plain sentence for each term."""
    tables = [
        Table(["Term", "What it says"], list(term_sentences(m.fit).items()), text_columns=[1])
        for m in models
    ]
    return [
        *side_by_side([[model_heading(m.kind), t] for m, t in zip(models, tables, strict=True)]),
        Text(
            "These compare rows in the data. They do not show that one thing causes another.",
            "caption",
        ),
        *training_note(models),
    ]
