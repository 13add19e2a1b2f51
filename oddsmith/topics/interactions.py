"""The right picture for any two predictors of which at least one is a category."""

from collections.abc import Mapping
from itertools import combinations

from oddsmith.basics.errors import InputError
from oddsmith.datasets import Model
from oddsmith.display.parts import Part
from oddsmith.listings.snippet import Snippet
from oddsmith.stats.level_probabilities import Level, categories, levels_of
from oddsmith.stats.sample import Sample
from oddsmith.topics.level_curves import (
    interact,
    level_curve_code,
    level_curves,
    number_category_pairs,
)
from oddsmith.topics.level_probabilities import level_probabilities, level_probability_code
from oddsmith.topics.registry import exhibit, lesson_code


def plottable_pairs(sample: Sample) -> list[tuple[str, str]]:
    """What goes along the axis, and what gets a line for each level. Interactions come first."""
    groups = sorted(categories(sample), key=lambda name: -len(levels_of(sample, name)))
    pairs = [*combinations(groups, 2), *number_category_pairs(sample)]
    return sorted(pairs, key=lambda pair: not interact(sample.design, pair))


def _pair(sample: Sample, along: str | None, by: str | None) -> tuple[str, str]:
    if along and by:
        return along, by
    for pair in plottable_pairs(sample):
        if along in (None, pair[0]) and by in (None, pair[1]):
            return pair
    raise InputError(
        "An interaction plot needs two predictors, of which one is a category or a 0/1 number."
    )


@exhibit
def interaction_plot(
    model: Model,
    along: str | None = None,
    by: str | None = None,
    held: Mapping[str, Level] | None = None,
) -> list[Part]:
    """A line for each level of `by`: across the levels of a category, or along a number."""
    along, by = _pair(model.sample, along, by)
    if levels_of(model.sample, along):
        return level_probabilities(model, along, by, held)
    return level_curves(model, along, by, held=held)


@lesson_code
def interaction_code(
    model: Model,
    along: str | None = None,
    by: str | None = None,
    held: Mapping[str, Level] | None = None,
) -> Snippet:
    """The interaction plot."""
    along, by = _pair(model.sample, along, by)
    write = level_probability_code if levels_of(model.sample, along) else level_curve_code
    return write(model, along, by, held)
