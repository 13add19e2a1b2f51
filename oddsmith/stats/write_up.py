"""One term of a fit, written up as it would be in a report."""

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import fixed, listed, number, p_value, ratio
from oddsmith.stats.design import Factor, Term
from oddsmith.stats.effects import odds_ratios
from oddsmith.stats.fit import Fit
from oddsmith.stats.phrases import baseline_phrase, contrast_phrase, two_values
from oddsmith.stats.sentences import SIGNIFICANT, is_curved, shared_with

USUAL_PLACES = 3


def term_report(fit: Fit, name: str) -> str:
    """Always per one unit of the term, so that each figure can be found in R's output."""
    design = fit.sample.design
    if name not in design.names[1:]:
        raise InputError(f"The terms that can be reported are {listed(design.names[1:])}.")
    index = design.names.index(name)
    if index in fit.basis.copies:
        raise InputError(f"{name} is redundant, so it has no estimate to report.")
    if index in fit.unsound:
        raise InputError(f"{name} has no sound estimate to report: see the warning about this fit.")
    term = design.terms[index]
    estimate, std_error, statistic, p = fit.coefficients.iloc[index].tolist()
    if fit.kind == "logistic":
        size, lower, upper = ratio_texts(odds_ratios(fit).iloc[index].tolist())
        change, test = f"multiplied by {size}", "Wald z"
    else:
        reach = fit.critical_value * std_error
        size, lower, upper = (number(100 * (estimate + side * reach)) for side in (0, -1, 1))
        change, test = f"changed by {size} percentage points", f"t({fit.summary.df_residual})"
    finding = f"{_subject(fit, term)} {change} {_comparison(fit, term.factors[-1])}"
    tested, caveat = "association", ""
    if is_curved(fit, term):
        reach = fit.critical_value * std_error
        size, lower, upper = (number(estimate + side * reach) for side in (0, -1, 1))
        tested, finding = "coefficient", f"the coefficient of {name} was {size}"
        caveat = (
            f" The model has both {term.columns[0]} and its square, so neither coefficient gives a "
            f"constant {'odds ratio' if fit.kind == 'logistic' else 'slope'}."
        )
    verdict = "was" if p < SIGNIFICANT else "was not"
    p_text = p_value(p) if p_value(p).startswith("<") else f"= {p_value(p)}"
    return (
        f"{_setting(fit, term)}{finding} "
        f"(95% confidence interval {lower} to {upper}). This {tested} {verdict} statistically "
        f"significant at the {SIGNIFICANT:.0%} level (b = {number(estimate, 4)}, "
        f"SE = {number(std_error)}, {test} = {fixed(statistic, 3)}, p {p_text})."
        + caveat
        + shared_with(fit, index)
    )


def ratio_texts(values: list[float]) -> list[str]:
    """An odds ratio and its limits. Near 1 they share their places, and a limit keeps its side."""
    texts = [ratio(value) for value in values]
    if not all(0.5 < value < 2 for value in values):
        return texts
    own = [len(text.partition(".")[2]) for text in texts]
    shared = min(max(own), max(own[0], USUAL_PLACES))
    return [
        fixed(
            value, next((n for n in range(shared, most) if round(value, n) != 1), max(shared, most))
        )
        for value, most in zip(values, own, strict=True)
    ]


def _setting(fit: Fit, term: Term) -> str:
    """The model, and where the term holds: in an interaction, at its partners' baseline only."""
    design = fit.sample.design
    pairs = [] if term.factors[1:] else [p for p in design.interactions if term.columns[0] in p]
    partners = [name for pair in pairs for name in pair if name not in term.columns]
    others = [v.column for v in design.variables if v.column not in (*term.columns, *partners)]
    adjusted = f", adjusting for {listed(others)}" if others else ""
    where = listed(baseline_phrase(design.variable(name)) for name in partners)
    among = f"where {where}, " if partners else ""
    kind = "Firth-penalized logistic" if fit.is_firth else fit.kind
    return f"In a {kind} regression on {fit.summary.nobs:,} rows{adjusted}, {among}"


def _subject(fit: Fit, term: Term) -> str:
    event, is_logistic = fit.sample.of_event, fit.kind == "logistic"
    if not term.factors[1:]:
        return f"the odds {event} were" if is_logistic else f"the probability {event}"
    first = _comparison(fit, term.factors[0])
    if is_logistic:
        return f"the odds ratio {event}, {first}, was itself"
    return f"the difference in the probability {event}, {first}, itself"


def _comparison(fit: Fit, factor: Factor) -> str:
    variable = factor.variable
    if not (variable.levels or variable.is_split or variable.scale or two_values(fit, variable)):
        return f"for each extra unit of {factor.name}"
    return contrast_phrase(fit, factor)[0]
