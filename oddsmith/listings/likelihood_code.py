"""Snippets from the likelihood: measures of fit, and profile intervals."""

import inspect

from oddsmith.listings import results, terms
from oddsmith.listings.model_setup import NamedModel, kept_terms
from oddsmith.listings.plan import about_model
from oddsmith.listings.r_printing import r_table
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, comment, joined, lines
from oddsmith.stats.doubts import measures_doubt
from oddsmith.stats.profile import profile_limits, profile_odds_ratios

PROFILE = """\
def profile(fit, term):
    x, y = fit.model.exog, fit.model.endog
    others = np.delete(x, term, axis=1)

    def rise(value):
        held = sm.GLM(y, others, family=fit.family, offset=value * x[:, term])
        return held.fit().deviance - fit.deviance

    return profile_limits(rise, fit.params.iloc[term], fit.bse.iloc[term])
"""


@about_model
def fit_measure_code(named: NamedModel) -> Snippet:
    """Deviance, log-likelihood, AIC and BIC, and McFadden's R² for a logistic model."""
    model, name, summary = named.model, named.names.model, named.model.fit.summary
    if model.kind == "logistic":
        deviance, aic, bic = (f"{name}.{field}" for field in ("deviance", "aic", "bic_llf"))
        note = comment(f"How well {name} fits.")
    else:
        deviance, aic, bic = f"{name}.ssr", f"{name}.aic + 2", f"{name}.bic + np.log({name}.nobs)"
        note = comment("R counts a linear model's residual variance as one more parameter.")
    measures = {
        "deviance": (Code(f"deviance({name})", deviance), summary.deviance),
        "logLik": (Code(f"logLik({name})", f"{name}.llf"), summary.log_likelihood),
        "AIC": (Code(f"AIC({name})", aic), summary.aic),
        "BIC": (Code(f"BIC({name})", bic), summary.bic),
    }
    if model.kind == "logistic":
        share = f"1 - deviance({name}) / {name}$null.deviance"
        code = Code(share, f"1 - {deviance} / {name}.null_deviance")
        measures["McFadden"] = code, summary.mcfadden_r_squared
    return results.unless(measures_doubt(model.fit), results.figures(note, measures, 3))


@about_model
def profile_odds_ratio_code(named: NamedModel) -> Snippet:
    """Odds ratios with the intervals that R's confint() gives."""
    model, name = named.model, named.names.model
    ratios = profile_odds_ratios(model.fit)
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
    columns = dict(zip(("odds_ratio", "2.5 %", "97.5 %"), ratios.to_numpy().T, strict=True))
    names = [terms.r_term_name(term) for term in model.sample.design.terms]
    return Snippet(
        *joined([comment("Odds ratios, with 95% profile intervals."), Code(r, python)]),
        r_table(names, columns, results.DIGITS),
        results.table_text(ratios.iloc[kept_terms(model)]),
    )
