"""Code for the rows that two models of one table have in common."""

from collections.abc import Sequence

from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.syntax import Code, column, comment, joined, lines, r_call


def shared_rows(pair: Sequence[NamedModel], scored: bool = False) -> Code:
    """Puts in `shared` the names of the rows that both are fitted to, or that both score."""
    first, second = (each.names.test if scored else each.names.train for each in pair)
    frames = (
        each.names.test if scored and each.model.spec.split else f"model.frame({each.names.model})"
        for each in pair
    )
    code = Code(
        r_call("shared <- intersect(", (f"rownames({frame})" for frame in frames)),
        f"shared = {first}.index.intersection({second}.index)",
    )
    use = "score" if scored else "can be fitted to"
    return joined(
        [comment(f"The pinned model, then the current one, on the rows both {use}."), code]
    )


def on_shared_rows(named: NamedModel) -> Code:
    """Sets `predicted` and `actual`, for the scored rows in `shared`."""
    names, actual = named.names, column("rows", named.names.outcome)
    r = lines(
        f"rows <- {names.test if named.model.spec.split else names.table}[shared, ]",
        f'predicted <- predict({names.model}, newdata = rows, type = "response")',
        f"actual <- {actual.r}",
    )
    python = lines(
        f"rows = {names.test}.loc[shared]",
        f"predicted, actual = {names.model}.predict({names.design}(rows)), {actual.python}",
    )
    return Code(r, python)
