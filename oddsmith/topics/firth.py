"""What R's plain glm() prints for separated rows, which Firth's fit is the remedy for."""

from dataclasses import replace

import numpy as np

from oddsmith.basics.wording import counted
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Printout, Text
from oddsmith.listings.r_summary import coefficient_text
from oddsmith.stats.fisher_scoring import R_FARTHEST, r_scoring
from oddsmith.topics.registry import exhibit


@exhibit
def plain_glm_output(model: Model) -> list[Part]:
    """The coefficients and warnings that R's glm() prints with no penalty, sound or not."""
    fits = model.data.model(replace(model.spec, penalty=""), "logistic").fits
    sample, fit = fits.sample, fits.logistic
    x = fit.rotated(sample.encoded())
    end = r_scoring(x, sample.y.astype(float), fits.linear.basis_coefficients, sample.counts)
    as_printed = replace(
        fit, basis_coefficients=end.coefficients, basis_covariance=end.covariance, unsound=()
    )
    warnings = {
        "algorithm did not converge": not end.converged,
        "fitted probabilities numerically 0 or 1 occurred": (
            np.abs(x @ end.coefficients).max() > R_FARTHEST
        ),
    }
    given = [f"Warning: glm.fit: {words}\n" for words, applies in warnings.items() if applies]
    rows = counted(sample.size, "training row" if model.spec.split else "row")
    lead = f"What R's glm() prints for these {rows}" + ", one by one" * bool(model.spec.grouping)
    parts: list[Part] = [
        Text(f"{lead}, without Firth's penalty:"),
        Printout("".join(given) + "\n" * bool(given) + coefficient_text(as_printed)),
    ]
    if fit.unsound:
        silence = "" if given else " R gives no warning here."
        caption = (
            f"R stopped after {end.iterations} rounds with the estimates still growing. A huge "
            "estimate with a far larger standard error is the sign, and its p-value is no evidence "
            f"of no effect.{silence} Your R may stop at slightly different digits."
        )
        parts.append(Text(caption, "caption"))
    return parts
