"""What a notebook gets: fits that can also test and score themselves, and a look at a table."""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cached_property, wraps
from typing import Any

import pandas as pd

from oddsmith.stats import comparison
from oddsmith.stats.collinearity import variance_inflation
from oddsmith.stats.count_signs import count_signs
from oddsmith.stats.counts import Counts
from oddsmith.stats.cross_table import CrossTable, cross_tabulate
from oddsmith.stats.cross_validation import USUAL_FOLDS, fold_scores, held_out_folds
from oddsmith.stats.descriptives import descriptives
from oddsmith.stats.fit import Fit
from oddsmith.stats.grouping import Grouping
from oddsmith.stats.hosmer_lemeshow import USUAL_GROUPS, HosmerLemeshow, hosmer_lemeshow
from oddsmith.stats.level_probabilities import Level, level_probabilities
from oddsmith.stats.nesting import on_same_rows
from oddsmith.stats.preparation import column_of
from oddsmith.stats.results_table import results
from oddsmith.stats.splitting import Split
from oddsmith.stats.term_tests import Significance, model_test, term_tests
from oddsmith.tables.columns import kind_of


class FullFit(Fit):
    """A fit, with all that is worked out from it. Each part is made when it is asked for."""

    @classmethod
    def of(cls, fit: Fit) -> "FullFit":
        return cls(*(getattr(fit, field.name) for field in fields(fit)))

    @cached_property
    def model_test(self) -> Significance:
        """Against no predictors: the likelihood-ratio test, or for a linear fit the F test."""
        return model_test(self)

    @cached_property
    def term_tests(self) -> pd.DataFrame:
        """R's drop1(): `df`, `statistic` and `p_value` for each term that no other contains."""
        return term_tests(self)

    @cached_property
    def vif(self) -> pd.DataFrame:
        """R's car::vif(): `vif`, `df` and `adjusted` for each term."""
        return variance_inflation(self)

    def nested_test(self, other: Fit) -> Significance:
        """R's anova() of two nested models of one table, on the rows that both can use."""
        return on_same_rows(self, other).test()

    def hosmer_lemeshow(self, groups: int = USUAL_GROUPS) -> HosmerLemeshow:
        return hosmer_lemeshow(self, groups)

    def cross_validate(
        self, folds: int = USUAL_FOLDS, seed: int = Split.seed, threshold: float = 0.5
    ) -> pd.DataFrame:
        """`accuracy`, `auc` and `brier` for each fold that can be scored."""
        return fold_scores(held_out_folds(self, folds, seed), self.kind, threshold)

    def level_probabilities(
        self, column: str, by: str | None = None, held: Mapping[str, Level] | None = None
    ) -> pd.DataFrame:
        """`probability`, `lower`, `upper` and `rows` at each level, or each pairing with `by`."""
        return level_probabilities(self, [column] if by is None else [column, by], held)

    def results(self, interval: str = "wald") -> pd.DataFrame:
        """Estimates with their odds ratios, 95% intervals ("wald" or "profile") and p-values."""
        return results(self, interval)


@wraps(comparison.compare)
def compare(table: pd.DataFrame, **choices: Any) -> comparison.Comparison:
    fits = comparison.compare(table, **choices)
    return replace(fits, linear=FullFit.of(fits.linear), logistic=FullFit.of(fits.logistic))


def describe(table: pd.DataFrame, weights: str | None = None) -> pd.DataFrame:
    """n, missing, mean, sd, min, q1, median, q3 and max for each column of numbers."""
    numbers = [name for name in table if kind_of(table[name]) == "number" and name != weights]
    table, counts, notes = _counted(table, weights)
    found = descriptives(table, numbers, counts)
    found.attrs["notes"] = list(notes)
    return found


def cross_table(
    table: pd.DataFrame, column: str, by: str, weights: str | None = None
) -> CrossTable:
    """`counts`, `shares` and `expected`, with chisq.test's `statistic`, `df` and `p_value`."""
    table, counts, notes = _counted(table, weights)
    return replace(cross_tabulate(table, column, by, counts), notes=notes)


def _counted(
    table: pd.DataFrame, weights: str | None
) -> tuple[pd.DataFrame, Counts, tuple[str, ...]]:
    if weights is None:
        signs = count_signs(table)
        return table, None, (signs.advice,) if signs and not signs.grouping.has_successes else ()
    column_of(table, weights)
    table = Grouping("weights", weights, "").apply(table)
    return table, table[weights].to_numpy(), ()
