"""The call that fits a model, in each language."""

from collections.abc import Iterable

from oddsmith.listings import syntax, terms
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.syntax import Code, column, lines, python_call, r_call
from oddsmith.tables.quoting import r_name

FIRTH_PACKAGE = "brglm2"
R_FIRTH = (
    *(f"method = {FIRTH_PACKAGE}::brglmFit", 'type = "AS_mean"', "epsilon = 1e-10", "maxit = 1000"),
    # From its own starting values, brglm2 runs away when a level has a single row.
    "response_adjustment = 0.5",
)
FIRTH_SET_UP = Code(
    f'# Firth\'s penalized fit. If need be, first run install.packages("{FIRTH_PACKAGE}").',
    lines(
        "# Firth's penalized fit: statsmodels is started at the estimates, and takes no step.",
        "def firth_fit(y, x):",
        "    found, _ = firth_estimates(np.asarray(x), np.asarray(y, float), np.ones(len(y)))",
        "    glm = sm.GLM(y, x, family=sm.families.Binomial())",
        '    return glm.fit(found, method="newton", maxiter=0, max_start_irls=0, disp=False)',
    ),
)


def r_formula(outcome: str, parts: Iterable[str]) -> str:
    formula = [f"{outcome} ~"]
    for index, term in enumerate(parts):
        formula[-1] += " +" * bool(index)
        if index and len(formula[-1]) + len(term) > syntax.LINE_WIDTH - 8:
            formula.append("   ")
        formula[-1] += f" {term}"
    return "\n".join(formula)


def fit(named: NamedModel) -> Code:
    model, names = named.model, named.names
    logistic = model.kind == "logistic"
    formula = r_formula(r_name(names.outcome), terms.r_formula_terms(model.sample))
    r = [formula, f"data = {named.r_data}", *named.r_tolerance]
    python = [column(names.train, names.outcome).python, f"{names.design}({names.train})"]
    if not logistic:
        return Code(
            r_call(f"{names.model} <- lm(", r),
            python_call(f"{names.model} = sm.OLS(", python, ").fit()"),
        )
    if model.fit.is_firth:
        return Code(
            r_call(f"{names.model} <- glm(", [*r, 'family = "binomial"', *R_FIRTH]),
            python_call(f"{names.model} = firth_fit(", python),
        )
    # Left to go on, a separated fit loses itself in rounding error.
    rounds = f", maxiter={model.fit.summary.iterations}" * bool(model.fit.separation)
    return Code(
        r_call(f"{names.model} <- glm(", [*r, 'family = "binomial"']),
        python_call(
            f"{names.model} = sm.GLM(",
            [*python, "family=sm.families.Binomial()"],
            f").fit(atol=1e-9, rtol=1e-8{rounds})  # Stop where R does.",
        ),
    )
