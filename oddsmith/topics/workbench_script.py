"""The snippets that reproduce the workbench."""

from collections.abc import Mapping, Sequence
from typing import Any

from oddsmith.datasets import Model
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import comment
from oddsmith.topics.classification import confusion_code
from oddsmith.topics.coefficients import summary_code
from oddsmith.topics.curves import curve_code
from oddsmith.topics.effects import marginal_effect_code, odds_ratio_code
from oddsmith.topics.impossible import impossible_code
from oddsmith.topics.predictions import prediction_code
from oddsmith.topics.scores import score_code


def workbench_snippets(
    models: Sequence[Model],
    threshold: float = 0.5,
    along: str | None = None,
    held: Mapping[str, Any] | None = None,
    what_if: Mapping[str, Any] | None = None,
) -> list[Snippet]:
    snippets = []
    for model in models:
        heading = comment(f"---- The {model.kind} model ----")
        snippets += [
            Snippet(*heading, *heading),
            summary_code(model),
            curve_code(model, along, held),
            odds_ratio_code(model) if model.kind == "logistic" else impossible_code(model),
            marginal_effect_code(model),
            *([prediction_code(model, what_if)] if what_if else []),
            confusion_code(model, threshold),
            score_code(model),
        ]
    return snippets
