"""Odds ratios with profile-likelihood intervals, as R's confint() gives them."""

import inspect

from oddsmith.datasets import Model
from oddsmith.display.parts import Part
from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, comment, joined, lines
from oddsmith.stats.profile import profile_limits, profile_odds_ratios
from oddsmith.topics.coefficients import require_logistic
from oddsmith.topics.effects import printing_ratios, ratio_parts
from oddsmith.topics.registry import exhibit, lesson_function, model_code

PROFILE = """\
def profile(fit, term):
    x, y = fit.model.exog, fit.model.endog
    others = np.delete(x, term, axis=1)

    def rise(value):
        held = sm.GLM(y, others, family=fit.family, offset=value * x[:, term])
        return held.fit().deviance - fit.deviance

    return profile_limits(rise, fit.params.iloc[term], fit.bse.iloc[term])
"""


@exhibit
def profile_odds_ratio_table(model: Model) -> list[Part]:
    """Odds ratios with profile intervals, as from R's confint(). It is slow on large data."""
    require_logistic(model)
    caption = (
        "Per one unit of each term. 1 means no difference in the odds. The intercept's row holds "
        "odds, not a ratio. These are 95% profile-likelihood intervals, as from R's confint()."
    )
    return ratio_parts(model, profile_odds_ratios(model.fit), caption, first_term=0)


@lesson_function
def profile_interval(model: Model, term: str) -> list[float]:
    """The ends of an odds ratio's 95% profile interval, as from exp(confint()) in R."""
    require_logistic(model)
    return profile_odds_ratios(model.fit).loc[term, ["lower", "upper"]].tolist()


@model_code
def profile_odds_ratio_code(named: NamedModel) -> Snippet:
    """Odds ratios with the intervals that R's confint() gives."""
    model, name = named.model, named.names.model
    r = lines(
        f"estimate <- cbind(odds_ratio = coef({name}), confint({name}))",
        f"print(exp(estimate), digits = {results.DIGITS})",
    )
    per_unit = f".div({named.names.units}, axis=0)" if named.names.units else ""
    python = lines(
        inspect.getsource(profile_limits).replace("rise: Callable", "rise"),
        PROFILE,
        f'coefs = pd.DataFrame({{"odds_ratio": {name}.params}})',
        f'coefs[["lower", "upper"]] = [profile({name}, term) for term in range(len(coefs))]',
        f"coefs = np.exp(coefs{per_unit})",
        results.print_table("coefs"),
    )
    code = joined([comment("Odds ratios, with 95% profile intervals."), Code(r, python)])
    return printing_ratios(model, profile_odds_ratios(model.fit), code)
