"""The Hosmer-Lemeshow test, grouped as R's ResourceSelection::hoslem.test() groups it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_GROUPS
from oddsmith.stats.counts import quantiles, tally, times
from oddsmith.stats.fit import Fit
from oddsmith.stats.term_tests import Significance

USUAL_GROUPS = 10
FEWEST_GROUPS = 3
# Rounding error must neither part equal predictions nor move a break past the value that it is at.
TIE_PLACES, BREAK_PLACES = 10, 12


@dataclass(frozen=True, eq=False)
class HosmerLemeshow(Significance):
    """`groups` has each group's `rows`, and its `observed` and `expected` positive rows."""

    groups: pd.DataFrame


def hosmer_lemeshow(fit: Fit, groups: int = USUAL_GROUPS) -> HosmerLemeshow:
    """On the rows fitted. Equal predictions stay together, so there may be fewer groups."""
    _check(fit, groups)
    y, counts, chance = fit.sample.y, fit.sample.counts, fit.fitted.round(TIE_PLACES)
    if len(np.unique(chance)) <= len(fit.basis_coefficients):
        raise InputError(
            "This model has a coefficient for each different prediction, so it matches every "
            "group's share exactly. The Hosmer–Lemeshow test has nothing to check."
        )
    shares = [step / groups for step in range(groups + 1)]
    breaks = np.unique(quantiles(chance, counts, shares).round(BREAK_PLACES))
    group = np.unique(breaks[1:].searchsorted(chance), return_inverse=True)[1]
    rows, observed = tally(group, counts), tally(group, times(y, counts))
    if len(rows) < FEWEST_GROUPS:
        raise InputError(
            f"So many predictions are equal that the rows fall into fewer than {FEWEST_GROUPS} "
            "groups, which is too few for the Hosmer–Lemeshow test."
        )
    expected = np.bincount(group, times(fit.fitted, counts))
    variance = expected * (1 - expected / rows)
    if not (variance > 0).all():
        raise InputError("A whole group is predicted to be certain, so the test cannot be made.")
    statistic, df = float(((observed - expected) ** 2 / variance).sum()), len(rows) - 2
    table = pd.DataFrame({"rows": rows, "observed": observed, "expected": expected})
    table.index += 1
    return HosmerLemeshow(df, statistic, float(chdtrc(df, statistic)), table)


def _check(fit: Fit, groups: int) -> None:
    if not isinstance(groups, int) or not FEWEST_GROUPS <= groups <= MAX_GROUPS:
        raise InputError(f"Ask for a whole number of groups, from {FEWEST_GROUPS} to {MAX_GROUPS}.")
    if fit.kind != "logistic":
        raise InputError("The Hosmer–Lemeshow test is for a logistic model.")
    if fit.is_firth or fit.unsound:
        which = "Firth's fit is not one" if fit.is_firth else "this model has none"
        raise InputError(
            f"The Hosmer–Lemeshow test needs a finite maximum-likelihood fit, and {which}."
        )
