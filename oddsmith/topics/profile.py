"""Odds ratios with profile-likelihood intervals, as R's confint() gives them."""

import inspect
import math

from oddsmith.basics.wording import ratio
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table
from oddsmith.display.row_names import training_note
from oddsmith.listings import results, terms
from oddsmith.listings.model_setup import NamedModel, kept_terms
from oddsmith.listings.r_printing import r_table
from oddsmith.listings.snippet import Snippet, about_model
from oddsmith.listings.syntax import Code, comment, joined, lines
from oddsmith.stats.profile import profile_limits, profile_odds_ratios
from oddsmith.topics.coefficients import blank_row, require_logistic
from oddsmith.topics.registry import exhibit, lesson_code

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
    rows = [
        [name, *(blank_row(model.fit, term, 3) if math.isnan(row[0]) else map(ratio, row))]
        for term, (name, *row) in enumerate(profile_odds_ratios(model.fit).itertuples())
    ]
    caption = (
        "Per one unit of each term. 1 means no difference in the odds. The intercept's row holds "
        "odds, not a ratio. These are 95% profile-likelihood intervals, as from R's confint()."
    )
    return [Table(["Term", "Odds ratio", "Lower", "Upper"], rows, caption), *training_note([model])]


@lesson_code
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
