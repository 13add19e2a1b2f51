"""Variance inflation factors, as R's car::vif() gives them."""

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import listed
from oddsmith.stats.fit import Fit
from oddsmith.stats.term_tests import whole_terms


def variance_inflation(fit: Fit) -> pd.DataFrame:
    """Each whole term's generalized VIF, its df, and the `adjusted` vif ^ (1 / (2 df))."""
    design = fit.sample.design
    terms = whole_terms(design)
    if len(terms) < 2:
        raise InputError("Collinearity is overlap between predictors, so it needs at least two.")
    if copies := [design.names[place] for place in fit.basis.copies]:
        raise InputError(
            f"The model has a redundant term, so its VIF is infinite: {listed(copies)}. Remove it, "
            "or merge levels."
        )
    if fit.unsound:
        raise InputError("VIF comes from the standard errors, and this fit has no sound ones.")
    to_slopes = fit.basis.to_terms[1:]
    covariance = to_slopes @ fit.basis_covariance @ to_slopes.T
    if not (spread := np.sqrt(covariance.diagonal())).all():
        raise InputError("This model fits every row exactly, so it has no standard errors.")
    correlation = covariance / np.outer(spread, spread)
    inverse = np.linalg.inv(correlation)
    blocks = [np.ix_(*[np.array(term.places) - 1] * 2) for term in terms]
    # A block of the inverse has the determinant det(the other terms) / det(all of them).
    logs = [sum(np.linalg.slogdet(m[block])[1] for m in (correlation, inverse)) for block in blocks]
    vif, df = np.exp(logs), np.array([len(term.places) for term in terms])
    columns = {"vif": vif, "df": df, "adjusted": vif ** (0.5 / df)}
    return pd.DataFrame(columns, index=[term.name for term in terms])
