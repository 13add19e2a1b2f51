"""Two models on the rows that both can use, and their test if one is nested in the other."""

from dataclasses import dataclass, replace

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.stats.counts import pick
from oddsmith.stats.fit import Fit
from oddsmith.stats.grouping import Cases
from oddsmith.stats.learning import learn_design
from oddsmith.stats.sample import Sample
from oddsmith.stats.term_tests import (
    Significance,
    against,
    check_refits,
    require_likelihood,
    same_kind,
)

# A term lies within a model if no more than this share of it is left over.
LEFT_OVER = 1e-6


@dataclass(frozen=True, eq=False)
class SameRows:
    """Two fits, in the order given, each made again if it had rows that the other lacks."""

    first: Fit
    second: Fit

    @property
    def by_size(self) -> list[Fit]:
        return sorted((self.first, self.second), key=lambda fit: -fit.summary.df_residual)

    def test(self) -> Significance:
        smaller, larger = self.by_size
        if not _lies_within(smaller, larger):
            raise InputError(
                "These models are not nested: each has something that the other lacks, so neither "
                "is the other with some terms taken out. The test does not apply. Compare their "
                "AIC instead."
            )
        if smaller.summary.df_residual == larger.summary.df_residual:
            raise InputError(
                "These are one model in two forms: they make the same predictions, so there is "
                "nothing to test."
            )
        require_likelihood(smaller)
        require_likelihood(larger)
        return against(larger, smaller.summary.deviance, smaller.summary.df_residual)


def cases(rows: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
    """A number for each case. A row of trials is two: its successes and its failures."""
    return 2 * rows + outcomes


def obstacle(first: Sample, second: Sample) -> str:
    """Why two models cannot be compared at all, if that is so."""
    one, other = first.spec, second.spec
    shared, *places = np.intersect1d(first.rows, second.rows, return_indices=True)
    if one.counted_by != other.counted_by:
        return "The two count the rows in different ways, so they are not compared."
    if one.outcome != other.outcome or not np.array_equal(first.y[places[0]], second.y[places[1]]):
        return "The two predict different outcomes, so they are not compared."
    if set(one.keep) != set(other.keep):
        return "The two keep different rows. A gap between them could come from that alone."
    if one.split != other.split:
        return (
            "The splits differ, so the two are fitted and scored on different rows. A gap in any "
            "score, or in AIC, could come from that alone."
        )
    return "" if len(shared) else "No row is used by both models, so they cannot be compared."


def on_same_rows(first: Fit, second: Fit) -> SameRows:
    if first.kind != second.kind:
        raise InputError("Compare two logistic models, or two linear ones.")
    if len(first.sample.table) != len(second.sample.table):
        raise InputError("The two models come from different tables, so they are not compared.")
    if reason := obstacle(first.sample, second.sample):
        raise InputError(reason)
    check_refits(first.sample, 2)
    check_refits(second.sample, 2)
    mine, theirs = (cases(fit.sample.rows, fit.sample.y) for fit in (first, second))
    return SameRows(_within(first, np.isin(mine, theirs)), _within(second, np.isin(theirs, mine)))


def _within(fit: Fit, kept: np.ndarray) -> Fit:
    if kept.all():
        return fit
    sample = fit.sample
    rows, y, counts = sample.rows[kept], sample.y[kept], pick(sample.counts, kept)
    if y.all() or not y.any():
        raise InputError("The rows that both models can use all have the same outcome.")
    # As in R, a level that these rows lack is dropped.
    design = learn_design(sample.table, sample.spec, Cases(rows, counts))
    fitted = replace(sample, design=design, rows=rows, y=y, counts=counts, shuffles=None)
    return same_kind(fit, replace(fitted, scored_rows=rows, actual=y, scored_counts=counts))


def _lies_within(smaller: Fit, larger: Fit) -> bool:
    """Decided from the numbers, so merged levels, or a line against categories, count too."""
    inner, outer = (fit.rotated(fit.sample.encoded()) for fit in (smaller, larger))
    left = inner - outer @ np.linalg.lstsq(outer, inner)[0]
    return bool((np.linalg.norm(left, axis=0) < LEFT_OVER * np.linalg.norm(inner, axis=0)).all())
