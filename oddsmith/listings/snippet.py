"""A piece of a code listing, in both languages, with what it prints."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from oddsmith.datasets import Dataset, Model
from oddsmith.listings.plan import Plan


@dataclass(frozen=True)
class Snippet:
    """`needs` are the data sets and models that must be read and fitted before this code runs.

    `columns` names any columns that the code uses beyond those of the models. `rewrite` gives the
    same snippet for a script in which its variables have other names, and None for any other.
    Hand-written code cannot be written again, so it is lent the names of its `needs`.
    """

    r: str
    python: str
    r_output: str = ""
    python_output: str = ""
    needs: tuple[Dataset | Model, ...] = ()
    columns: tuple[str, ...] = ()
    is_hand_written: bool = False
    rewrite: Callable[[Plan], "Snippet | None"] | None = field(
        default=None, compare=False, repr=False
    )


def planned(need: Dataset | Model, write: Callable[[Plan], Snippet]) -> Snippet:
    """The snippet as it reads on its own, able to be written again for a longer script."""
    alone = Plan([(need, ())])

    def rewrite(plan: Plan) -> Snippet | None:
        return None if plan.names(need) == alone.names(need) else write(plan)

    return replace(write(alone), needs=(need,), rewrite=rewrite)


def in_plan(snippet: Snippet, plan: Plan) -> Snippet:
    """The snippet, with the names that its variables have in this script."""
    return (snippet.rewrite and snippet.rewrite(plan)) or snippet
