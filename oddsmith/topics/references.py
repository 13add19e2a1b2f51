"""A lesson must name its reference level where the default is open to doubt.

Saved answers are graded again, so a quoted term must keep its meaning. The first of some levels,
such as `<$25k` and `$25k-$50k`, is not the same in R's English order as in the stored order.
"""

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import quoted
from oddsmith.datasets import Model
from oddsmith.datasets.fingerprint import stored_levels


def require_clear_reference(model: Model, term: str) -> None:
    if model.data.is_upload:
        return
    for variable in model.sample.design.variables:
        column = variable.column
        # No answer was ever saved for levels that a model names, under another order.
        if not variable.levels or variable.named or column in dict(model.spec.references):
            continue
        if not _rests_on_reference(model, term, column):
            continue
        in_order = stored_levels(model.sample.table[column])[1]
        stored = next(level for level in in_order if level in variable.levels)
        if stored != variable.levels[0]:
            raise InputError(
                f"{term} depends on the reference level of {column}, so name it in the references "
                f"of {model.name}. R in English takes {quoted(variable.levels[0])}. Answers saved "
                f"without a named reference were worked out with {quoted(stored)}."
            )


def _rests_on_reference(model: Model, term: str, column: str) -> bool:
    design = model.sample.design
    if term not in design.names:
        # It may name the level that is now the reference.
        return column + design.variable(column).levels[0] in term
    columns = set(design.terms[design.names.index(term)].columns)
    crossed = any(column in pair and columns < set(pair) for pair in design.interactions)
    return not columns or column in columns or crossed
