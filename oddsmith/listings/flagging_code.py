"""The snippet that gives the share of rows flagged at each cutoff."""

from collections.abc import Sequence

from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.plan import about_model
from oddsmith.listings.scoring_code import if_calls_hold, predicted_lines
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, number
from oddsmith.stats.flagging import USUAL_CUTOFFS, flagged_share


@about_model
def flagged_code(named: NamedModel, cutoffs: Sequence[float] = USUAL_CUTOFFS) -> Snippet:
    """The share of the scored rows that each cutoff calls positive."""
    shares = flagged_share(named.model.fit.predicted, cutoffs).tolist()
    figures = {
        f"at_{cut}".replace("-", "_"): (
            Code(f"mean(predicted >= {cut})", f"(predicted >= {cut}).mean()"),
            share,
        )
        for cut, share in zip(map(number, cutoffs), shares, strict=True)
    }
    snippet = results.figures(predicted_lines(named, tuple(cutoffs)), figures, 4)
    return if_calls_hold(named, cutoffs, snippet)
