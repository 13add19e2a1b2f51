"""Snippets joined into a script that runs on its own, in the folder that holds the data.

A hand-written snippet can rely on these variables, in both languages, for what it `needs`:

    <Dataset.name>   the table, after its steps and the model's own; counted rows are written out
    <Model.name>     the fitted model: from lm() or glm() in R, and statsmodels in Python
    outcome          a 0/1 column of the table, added if the model's outcome is not already one
    train, test      the first split, less the rows that its model cannot use
    design(rows)     Python only: the first model's design matrix, for `model.predict`
    complete         Python only: the rows fitted, if there is no split and some are incomplete

Where two different things want one name, the later gets `_2`, then `_3`: `train_2`, `design_2`.
So does a data set or a model whose name the generated code uses; hand-written code still knows it
by its own. Data sets of one name that differ only by added columns share a variable. A dot in a
name becomes an underscore. A model's categories become factors in the table itself, or in a copy,
`<Dataset.name>_coded`, if that would change those columns for other code.

np, pd, sm, px, go, stats (from scipy), r_sample, RDraws and ggplot2 are brought in where used.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from oddsmith.listings.grouped_code import within_reach
from oddsmith.listings.plan import Plan
from oddsmith.listings.snippet import Snippet, in_plan
from oddsmith.listings.syntax import Code, joined, lines
from oddsmith.listings.variables import PRINTED_HELPERS, PYTHON_IMPORTS, bare, with_own_names


@dataclass(frozen=True)
class Listing:
    """`files` are the data files that the scripts read."""

    r: str
    python: str
    r_output: str
    python_output: str
    files: tuple[str, ...]


def assemble(snippets: Sequence[Snippet]) -> Listing:
    snippets = within_reach(snippets)
    ours = (Code(s.r, s.python) for s in snippets if not s.is_hand_written)
    plan = Plan([(need, s.columns) for s in snippets for need in s.needs], ours)
    parts = [_in_script(snippet, plan) for snippet in snippets]
    written = (Code(part.r.strip(), part.python.strip()) for part in parts)
    r, python = joined([*plan.blocks, *written], "\n\n")
    for helper in PRINTED_HELPERS:
        if re.search(rf"\b{helper.__name__}\(", bare(python)):
            python = f"{_source(helper)}\n\n{python}"
    modules = set(re.findall(r"(?<![\w.])(\w+)\.", bare(python)))
    imports = [line for name, line in PYTHON_IMPORTS.items() if name in modules]
    library = ["library(ggplot2)"] if re.search(r"\bggplot\(", bare(r)) else []
    return Listing(
        r=_script(library, r),
        python=_script(imports, python),
        r_output=_paragraphs(part.r_output for part in parts),
        python_output=_paragraphs(part.python_output for part in parts),
        files=plan.files,
    )


def _in_script(snippet: Snippet, plan: Plan) -> Snippet:
    if not snippet.is_hand_written:
        return in_plan(snippet, plan)
    code = with_own_names(Code(snippet.r, snippet.python), plan.own_names(snippet.needs))
    return replace(snippet, r=code.r, python=code.python)


def _script(imports: list[str], body: str) -> str:
    return _paragraphs([lines(*imports), body]) + "\n"


def _paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(text.strip("\n") for text in texts if text)


@cache
def _source(helper: Callable[..., object]) -> str:
    return inspect.getsource(helper).strip()
