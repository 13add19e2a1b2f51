"""Python code for a model's design matrix, which R builds from the formula."""

import numpy as np

from oddsmith.datasets import Model
from oddsmith.listings import syntax, terms
from oddsmith.listings.model_setup import Names, kept_terms
from oddsmith.listings.syntax import Code, lines, python_call
from oddsmith.stats.design import Factor
from oddsmith.tables.columns import as_numbers
from oddsmith.tables.quoting import python_string

# statsmodels drops a term, without a word, when columns differ in size by much more than this.
AWKWARD_SIZE = 1e7


def term_units(model: Model) -> tuple[float, ...]:
    """A power of ten for each kept term, or nothing if the terms are of comparable sizes."""
    return model.data.memo.get(("term units", model.key), lambda: _term_units(model))


def _term_units(model: Model) -> tuple[float, ...]:
    sample = model.sample
    numbers = {
        v.column: v.transformed(as_numbers(sample.table[v.column])[sample.rows])
        for v in sample.design.variables
        if not v.levels
    }

    def size(factor: Factor) -> float:
        if factor.level is not None:
            return 1.0
        return 10.0 ** np.floor(np.log10(np.abs(factor.values(numbers)).max()))

    units = [
        float(f"{np.prod([size(factor) for factor in sample.design.terms[i].factors]):.0e}")
        for i in kept_terms(model)
    ]
    return tuple(units) if max(units) / min(units) >= AWKWARD_SIZE else ()


def define_design(model: Model, names: Names, units: tuple[float, ...]) -> Code:
    design = model.sample.design
    entries = [
        f"{python_string(design.names[i])}: {terms.python_term(model.sample, design.terms[i])}"
        for i in kept_terms(model)
    ]
    ending = "}).astype(float)" + (f" / {names.units}" if units else "")
    sizes = [f"{unit:.0e}" if unit != 1 else syntax.exact(unit) for unit in units]
    python = lines(
        "# Terms of such different sizes upset the arithmetic, so each is fitted in its own unit."
        * bool(units),
        python_call(f"{names.units} = np.array([", sizes, "])") * bool(units),
        f"def {names.design}(rows):",
        "    # Standardized by the mean and standard deviation of the rows fitted."
        * bool(model.spec.standardized),
        "    # Redundant terms, which R reports as NA, are left out."
        * bool(model.fit.basis.copies),
        python_call("    return pd.DataFrame({", entries, ending),
    )
    return Code("", python)
