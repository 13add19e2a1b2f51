"""Code for the scored rows' predictions and outcomes, which every score starts from."""

from collections.abc import Sequence

import numpy as np

from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, column, comment, joined
from oddsmith.stats.classification import BELOW_ONE, ROUNDING_PLACES
from oddsmith.stats.doubts import Predictions


def predicted_lines(named: NamedModel, cuts: tuple[float, ...] = ()) -> Code:
    """Predictions for the scored rows, rounded if any is within rounding error of a cut."""
    names = named.names
    rows = f", newdata = {names.test}" if named.model.spec.split else ""
    code = Code(
        f'predicted <- predict({names.model}{rows}, type = "response")',
        f"predicted = {names.model}.predict({names.design}({names.test}))",
    )
    fit, pieces = named.model.fit, [code]
    if any((np.abs(fit.predicted - cut) < 1e-10).any() for cut in cuts):
        rounding = Code(
            f"predicted <- round(predicted, {ROUNDING_PLACES})",
            f"predicted = predicted.round({ROUNDING_PLACES})",
        )
        pieces += [comment("Rounding error must not decide a tie."), rounding]
    if fit.separation and 1 in cuts:
        capping = Code(
            f"predicted <- pmin(predicted, {BELOW_ONE})",
            f"predicted = predicted.clip(upper={BELOW_ONE})",
        )
        pieces += [comment("Separated rows approach 1, but never reach it."), capping]
    return joined(pieces)


def actual_lines(named: NamedModel) -> Code:
    names = named.names
    complete = named.r_data == names.train
    r = column(names.test if complete else f"model.frame({names.model})", names.outcome).r
    return Code(f"actual <- {r}", f"actual = {column(names.test, names.outcome).python}")


def if_calls_hold(named: NamedModel, thresholds: Sequence[float], snippet: Snippet) -> Snippet:
    return results.unless(Predictions.of(named.model.fit).calls_doubt(thresholds), snippet)


def edge_cuts(named: NamedModel) -> tuple[float, ...]:
    return (0, 1) if named.model.kind == "linear" else ()
