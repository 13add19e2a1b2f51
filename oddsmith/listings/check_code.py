"""Snippets that check a fit: residuals, linearity in log-odds, influence and robust errors."""

import numpy as np
import pandas as pd

from oddsmith.listings import results, terms
from oddsmith.listings.model_setup import NamedModel, kept_terms
from oddsmith.listings.plan import about_model
from oddsmith.listings.r_printing import r_scalar, r_table
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, column, comment, joined, lines, number
from oddsmith.stats import residuals
from oddsmith.stats.bent_line import POINTS, SEED, bent_line
from oddsmith.stats.design import Factor
from oddsmith.stats.doubts import binning_doubt
from oddsmith.stats.influence import FULL_LEVERAGE, RANK_PLACES, influence
from oddsmith.stats.robust import robust_coefficients

PLACES = 3
MORE = "... and then those rows"


@about_model
def residual_plot_code(named: NamedModel) -> Snippet:
    """Residuals against fitted values."""
    plot = Code(
        'plot(fitted_p, seen - fitted_p, xlab = "Fitted value", ylab = "Residual")',
        'px.scatter(x=fitted_p, y=seen - fitted_p, labels={"x": "Fitted", "y": "Residual"}).show()',
    )
    return Snippet(*joined([_fitted_and_seen(named), plot]))


@about_model
def binned_residual_code(named: NamedModel) -> Snippet:
    """Average residuals in groups of similar fitted values, and how many leave their bounds."""
    fit, bins = named.model.fit, residuals.binned_residuals(named.model.fit)
    places = residuals.FITTED_PLACES
    rounding = Code(
        f"fitted_p <- round(fitted_p, {places})  # Equal rows stay in one group.",
        f"fitted_p = fitted_p.round({places})  # Equal rows stay in one group.",
    )
    averages = Code(
        lines(
            "middle <- tapply(fitted_p, group, mean)",
            "average <- tapply(seen - fitted_p, group, mean)",
            "variance <- pmax(fitted_p * (1 - fitted_p), 0)",
            "bound <- 2 * sqrt(tapply(variance, group, sum)) / tabulate(group)",
            'matplot(middle, cbind(average, bound, -bound), type = c("p", "l", "l"),',
            '        pch = 19, lty = 1, col = c("black", "grey", "grey"),',
            '        xlab = "Fitted probability", ylab = "Average residual")',
        ),
        lines(
            "middle = fitted_p.groupby(group).mean()",
            "average = (seen - fitted_p).groupby(group).mean()",
            "variance = (fitted_p * (1 - fitted_p)).clip(lower=0).groupby(group)",
            "bound = 2 * np.sqrt(variance.sum()) / variance.size()",
            'figure = px.scatter(x=middle, y=average, labels={"x": "Fitted", "y": "Residual"})',
            'figure.add_scatter(x=middle, y=bound, mode="lines", name="Upper bound")',
            'figure.add_scatter(x=middle, y=-bound, mode="lines", name="Lower bound")',
            "figure.show()",
        ),
    )
    test = f"abs(average) > bound + {number(residuals.NO_GAP)}"
    counts = {
        "groups": (Code("length(average)", "len(average)"), len(bins.count)),
        "outside": (Code(f"sum({test})", f"({test}).sum()"), int(bins.outside.sum())),
    }
    groups = _groups(named, "fitted_p", fit.fitted.round(places))
    snippet = results.figures(joined([_fitted_and_seen(named), rounding, groups, averages]), counts)
    return results.unless(binning_doubt(fit), snippet)


@about_model
def linearity_code(named: NamedModel, along: str | None = None) -> Snippet:
    """The log-odds seen in groups along a predictor, and the model's for the same groups."""
    sample, names = named.model.sample, named.names
    variable = residuals.linearity_axis(sample, along)
    logits = residuals.empirical_logits(named.model.fit, variable.column)
    # A model frame holds the outcome, then each predictor after its transform.
    position = sample.design.variables.index(variable) + 2
    values = Code(
        f"along <- model.frame({names.model})[[{position}]]  # The predictor, as the model has it.",
        f"along = {terms.python_factor(sample, Factor(variable), names.train)}",
    )
    draw = Code(
        lines(
            "middle <- tapply(along, group, mean)",
            "yes <- tapply(seen, group, sum)",
            "no <- tapply(1 - seen, group, sum)",
            "observed <- log((yes + 0.5) / (no + 0.5))",
            "expected <- qlogis(tapply(fitted_p, group, mean))",
            'matplot(middle, cbind(observed, expected), type = c("p", "l"), pch = 19, lty = 1,',
            '        xlab = "Predictor", ylab = "Log-odds")',
            f"cbind(observed = round(observed, {PLACES}))",
        ),
        lines(
            "middle = along.groupby(group).mean()",
            "yes, no = seen.groupby(group).sum(), (1 - seen).groupby(group).sum()",
            "observed = np.log((yes + 0.5) / (no + 0.5))",
            "chance = fitted_p.groupby(group).mean()",
            'figure = px.scatter(x=middle, y=observed, labels={"x": "Predictor", "y": "Log-odds"})',
            'figure.add_scatter(x=middle, y=np.log(chance / (1 - chance)), name="The model")',
            "figure.show()",
            f"print(observed.round({PLACES}).tolist())",
        ),
    )
    groups = _groups(named, "along", sample.encoded()[variable.column])
    observed = logits.observed.round(PLACES)
    return Snippet(
        *joined([_fitted_and_seen(named), values, groups, draw]),
        r_table(_ranks(len(observed)), {"observed": observed}, 7),
        str(observed.tolist()),
    )


@about_model
def influence_code(named: NamedModel) -> Snippet:
    """The largest Cook's distances, their leverages and their rows."""
    model, names = named.model, named.names
    name, pull = names.model, influence(model.fits, model.kind)
    top = pull.top()
    r = lines(
        f"leverage <- unname(hatvalues({name}))",
        f"cooks <- unname(cooks.distance({name}))",
        f"cooks[leverage >= {number(FULL_LEVERAGE)}] <- NA"
        * bool(np.isnan(pull.cooks_distance).any()),
        'plot(leverage, cooks, xlab = "Leverage", ylab = "Cook\'s distance")',
        f"top <- order(-round(cooks, {RANK_PLACES}))[1:{len(top)}]",
        "print(data.frame(cooks = cooks[top], leverage = leverage[top]), digits = 3)",
        f"model.frame({name})[top, ]",
    )
    weights = f"{name}.model.weights * " * (model.kind == "logistic")
    pearson = f"{name}.resid_pearson"
    python = lines(
        f"exog = {name}.model.exog",
        f"leverage = {weights}(exog @ np.asarray({name}.normalized_cov_params) * exog).sum(axis=1)",
        f"cooks = np.asarray({pearson} / (1 - leverage)) ** 2 * leverage / exog.shape[1]",
        f"cooks[leverage >= {number(FULL_LEVERAGE)}] = np.nan"
        * bool(np.isnan(pull.cooks_distance).any()),
        'px.scatter(x=leverage, y=cooks, labels={"x": "Leverage", "y": "Cook\'s distance"}).show()',
        f'top = np.argsort(-cooks.round({RANK_PLACES}), kind="stable")[:{len(top)}]',
        'largest = pd.DataFrame({"cooks": cooks[top], "leverage": leverage[top]})',
        results.print_table("largest"),
        f"print({names.train}.iloc[top])",
    )
    shown = {"cooks": pull.cooks_distance[top], "leverage": pull.leverage[top]}
    return Snippet(
        r,
        python,
        lines(r_table(_ranks(len(top)), shown, 3), MORE),
        lines(results.table_text(pd.DataFrame(shown)), MORE),
    )


@about_model
def robust_code(named: NamedModel) -> Snippet:
    """A linear model's usual standard errors beside robust ones."""
    model, names = named.model, named.names
    robust, kept = robust_coefficients(model.fit), kept_terms(model)
    r = lines(
        '# If need be, first run install.packages("sandwich").',
        f'usual <- coef(summary({names.model}))[, "Std. Error"]',
        f'robust <- sqrt(diag(sandwich::vcovHC({names.model}, type = "{robust.kind}")))',
        f"print(cbind(usual, robust), digits = {results.DIGITS})",
    )
    errors = f'"usual": {named.per_unit("bse")}, "robust": {named.per_unit(f"{robust.kind}_se")}'
    python = lines(f"errors = pd.DataFrame({{{errors}}})", results.print_table("errors"))
    shown = pd.DataFrame(
        {"usual": model.fit.coefficients["std_error"], "robust": robust.coefficients["std_error"]}
    ).iloc[kept]
    r_names = [terms.r_term_name(model.sample.design.terms[term]) for term in kept]
    r_output = r_table(r_names, {name: shown[name] for name in shown.columns}, results.DIGITS)
    return Snippet(r, python, r_output, results.table_text(shown))


def bent_line_code(bend: float) -> Snippet:
    """Simulates points with a bend, fits a line and plots its residuals."""
    r = lines(
        f"set.seed({SEED})",
        f"x <- seq(0, 10, length.out = {POINTS})",
        f"noise <- qnorm(sample({POINTS}) / {POINTS + 1})",
        f"y <- 3 * x + {number(bend)} * (x - 5)^2 + noise",
        "straight <- lm(y ~ x)",
        "plot(fitted(straight), resid(straight))",
        "round(summary(straight)$r.squared, 2)",
    )
    python = lines(
        f"x = np.linspace(0, 10, {POINTS})",
        f"noise = stats.norm.ppf((r_sample({POINTS}, seed={SEED}) + 1) / {POINTS + 1})",
        f"y = 3 * x + {number(bend)} * (x - 5) ** 2 + noise",
        "straight = sm.OLS(y, sm.add_constant(x)).fit()",
        "px.scatter(x=straight.fittedvalues, y=straight.resid).show()",
        "print(round(straight.rsquared, 2))",
    )
    r_squared = round(bent_line(bend).r_squared, 2)
    return Snippet(r, python, r_scalar(r_squared), str(r_squared))


def _ranks(count: int) -> list[str]:
    return [str(rank) for rank in range(1, count + 1)]


def _fitted_and_seen(named: NamedModel) -> Code:
    names = named.names
    return Code(
        lines(f"fitted_p <- fitted({names.model})", f"seen <- model.frame({names.model})[[1]]"),
        lines(
            f"fitted_p = {names.model}.fittedvalues",
            f"seen = {column(names.train, names.outcome).python}",
        ),
    )


def _groups(named: NamedModel, name: str, values: np.ndarray) -> Code:
    """Groups rows by the variable `name`, as `observed_shares` groups its `values`."""
    count = residuals.group_count(named.model.sample)
    if len(np.unique(values)) <= count:
        note = "One group for each value."
        edges = Code(f"edges <- sort(unique({name}))", f"edges = np.unique({name})")
    else:
        note = f"Up to {count} groups of about equal size."
        edges = Code(
            f"edges <- unique(sort({name})[(0:{count - 1} * length({name})) %/% {count} + 1])",
            f"edges = np.unique(np.sort({name})[np.arange({count}) * len({name}) // {count}])",
        )
    group = Code(f"group <- findInterval({name}, edges)", f"group = np.digitize({name}, edges)")
    return joined([comment(note), edges, group])
