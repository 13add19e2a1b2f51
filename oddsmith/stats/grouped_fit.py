"""What R reports when it is given the table of counts itself, instead of the rows one by one."""

from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln, xlogy

from oddsmith.basics.wording import fixed
from oddsmith.stats.doubts import measures_doubt
from oddsmith.stats.fit import Fit


@dataclass(frozen=True)
class GroupedFit:
    """From glm with `cbind(successes, failures)`, or with `weights =`."""

    deviance: float
    null_deviance: float
    df_residual: int
    aic: float


def grouped_fit(fit: Fit) -> GroupedFit:
    sample, summary = fit.sample, fit.summary
    assert sample.counts is not None
    line = np.unique(sample.rows, return_inverse=True)[1]
    trials = np.bincount(line, sample.counts)
    # R measures from a model that gives each line its own share, and counts the orders in which a
    # line's outcomes could come. Where each line has one outcome, both are 0.
    best = -2 * xlogy(sample.counts, sample.counts / trials[line]).sum()
    orders = gammaln(trials + 1).sum() - gammaln(sample.counts + 1).sum()
    return GroupedFit(
        deviance=max(float(summary.deviance - best), 0),
        null_deviance=max(float(summary.null_deviance - best), 0),
        df_residual=len(trials) - (summary.nobs - summary.df_residual),
        aic=float(summary.aic - 2 * orders),
    )


def grouped_deviance_note(fit: Fit) -> str:
    """Where R's figures for the table differ from ours. Empty for ordinary data."""
    spec = fit.sample.spec
    if spec.grouping is None or spec.split or measures_doubt(fit):
        return ""
    if fit.kind == "linear":
        return (
            "This is lm() on the rows one by one. With weights =, R gets the same estimates but "
            "other standard errors, because it takes each line of the table for one row."
        )
    found = grouped_fit(fit)
    if not spec.has_successes:
        return (
            "With weights =, R's glm() gives the same estimates, deviance and AIC. It counts the "
            f"table's lines, though, so it reports {found.df_residual:,} residual degrees of "
            "freedom and another BIC."
        )
    return (
        "With cbind(successes, failures), R's glm() gives the same estimates, but a deviance of "
        f"{fixed(found.deviance, 2)} on {found.df_residual:,} degrees of freedom, from "
        f"{fixed(found.null_deviance, 2)}, and an AIC of {fixed(found.aic, 2)}: it measures from a "
        "model that fits each line's share exactly. Differences between models are the same."
    )
