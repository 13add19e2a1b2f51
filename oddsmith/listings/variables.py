"""The names that a script uses for itself, which a lesson's data set or model cannot also have."""

import ast
import builtins
import re
from collections.abc import Callable, Mapping

from oddsmith.listings.syntax import Code, lines
from oddsmith.stats.firth import firth_estimates
from oddsmith.stats.r_draws import RDraws
from oddsmith.stats.r_random import r_generator, r_resample, r_sample
from oddsmith.tables.quoting import r_name

PYTHON_IMPORTS = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "px": "import plotly.express as px",
    "go": "import plotly.graph_objects as go",
    "sm": "import statsmodels.api as sm",
    "stats": "from scipy import stats",
}
# Each comes before any that it calls.
PRINTED_HELPERS: tuple[Callable[..., object], ...] = (
    firth_estimates,
    RDraws,
    r_sample,
    r_resample,
    r_generator,
)
# The set-up is written after the names are given out, so what it uses is listed here.
SET_UP_NAMES = frozenset(
    {"shuffled", "place", "kept_rows", "groups", "possible", "unknown", "trials", "firth_fit"}
)
RESERVED = SET_UP_NAMES | {
    *PYTHON_IMPORTS,
    *(helper.__name__ for helper in PRINTED_HELPERS),
    *vars(builtins),
}
# Quoted text and comments, which may hold anything. An f-string holds code, so it stays.
_NOT_CODE = re.compile(r"""(f?)(["'`])(?:\\.|(?!\2)[^\\\n])*\2|#.*""")


def bare(code: str) -> str:
    return _NOT_CODE.sub(lambda match: match[0] if match[1] else "", code)


def assigned(code: Code) -> set[str]:
    """Every variable, function and argument that our own code defines, in either language."""
    r = bare(code.r)
    names = set(re.findall(r"(?<![\w.$])([\w.]+) <- ", r))
    for arguments in re.findall(r"\bfunction\(([^)]*)\)", r):
        names.update(re.findall(r"[\w.]+", arguments))
    for node in ast.walk(ast.parse(code.python)):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.arg(name):
                names.add(name)
    return names


def with_own_names(code: Code, variables: Mapping[str, str]) -> Code:
    """An author's code, with the author's names standing for the script's `variables`."""
    r, python = code
    for name, variable in variables.items():
        if name == variable:
            continue
        if r_name(name) == name and _mentions(code.r, name):
            r = lines(f"{name} <- {variable}", r)
        if _is_variable(code.python, name):
            give_back = f"del {name}" if name in vars(builtins) else PYTHON_IMPORTS.get(name, "")
            python = lines(f"{name} = {variable}", python, give_back)
    return Code(r, python)


def _mentions(r: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w.$]){re.escape(name)}(?![\w.(])", bare(r)))


def _is_variable(python: str, name: str) -> bool:
    """Whether the code reads this name, and does not call it as no table or model can be."""
    try:
        nodes = list(ast.walk(ast.parse(python)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == name]
    return bool(uses) and not any(isinstance(n, ast.Call) and n.func in uses for n in nodes)
