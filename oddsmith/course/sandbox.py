"""The Jinja environments in which lessons run. They can compute, and do nothing else."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from jinja2 import StrictUndefined, Undefined, nodes
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import SandboxedEnvironment, SecurityError

from oddsmith.basics import wording
from oddsmith.basics.escaping import markdown_text
from oddsmith.course.allowance import check_digits, check_size, count_call, count_turns
from oddsmith.tables.columns import level_text
from oddsmith.tables.quoting import python_string

Medium = Literal["markdown", "text", "code"]
# No filter can be written with a space in its name, so lessons cannot call this one.
COUNT_TURNS = "count turns"
TEXT_FILTERS = ("capitalize", "lower", "upper")
SAFE_FILTERS = (
    *TEXT_FILTERS,
    "abs",
    "first",
    "float",
    "int",
    "last",
    "length",
    "max",
    "min",
    "sum",
)


class Numeral(str):
    """A number that we have formatted, and that therefore needs no escaping."""


def _numeral(write: Callable[..., str]) -> Callable[..., Numeral]:
    return lambda value, *digits: Numeral(write(value, *map(check_digits, digits)))


def _round(value: float, places: int = 0) -> float:
    check_digits(places)
    return round(value, places) + 0.0 if places > 0 else int(round(value, places))


def _signed(value: float | Numeral) -> str:
    """For writing a term after another: + 0.5 or − 0.5."""
    text = wording.as_text(value)
    return f"− {text[1:]}" if text.startswith("−") else f"+ {text}"


FILTERS = {
    "round": _round,
    "signif": lambda value, digits=3: float(f"{value:.{check_digits(digits) - 1}e}"),
    "fixed": _numeral(wording.fixed),
    "number": _numeral(wording.number),
    "percent": _numeral(wording.percent),
    "ratio": _numeral(wording.ratio),
    "p_value": _numeral(wording.p_value),
    "signed": _numeral(_signed),
    "listed": lambda items: wording.listed(map(wording.as_text, items), 40),
    COUNT_TURNS: count_turns,
}


class _Sandbox(SandboxedEnvironment):
    """Lessons reach into lists and tables of plain values, and never into a Python object."""

    intercepted_binops = frozenset(["*", "**", "%", "+"])

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        count_call()
        return super().call(context, function, *args, **kwargs)

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, LoopContext) and attribute in ("index", "first", "last"):
            return getattr(obj, attribute)
        return self.getitem(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, Mapping | list | tuple | Undefined):
            try:
                return obj[argument]
            except (LookupError, TypeError):
                pass
        known = f" It has {wording.listed(map(str, obj), 30)}." if isinstance(obj, Mapping) else ""
        raise SecurityError(f"there is no part called {argument!r}.{known}".rstrip("."))

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        if not (isinstance(left, int | float) and isinstance(right, int | float)):
            if operator == "+" and isinstance(left, list):
                return check_size(left + right)
            raise SecurityError(f"{operator} needs two numbers")
        result = super().call_binop(
            context, operator, float(left) if operator == "**" else left, right
        )
        return float(result) if abs(result) > 2**63 else result


def with_counted_loops(tree: nodes.Template) -> nodes.Template:
    for loop in list(tree.find_all(nodes.For)):
        loop.iter = nodes.Filter(loop.iter, COUNT_TURNS, [], [], None, None, lineno=loop.lineno)
    return tree


def _written(medium: Medium) -> Callable[[object], str]:
    def write(value: object) -> str:
        if isinstance(value, Undefined):
            return str(value)
        if not isinstance(value, str | int | float):
            raise SecurityError("only numbers and text can be written into a lesson")
        if medium == "code":
            if isinstance(value, Numeral):
                return value.replace("−", "-").replace(",", "")
            return python_string(value) if isinstance(value, str) else level_text(value)
        is_foreign = medium == "markdown" and isinstance(value, str) and type(value) is not Numeral
        return markdown_text(str(value)) if is_foreign else wording.as_text(value)

    return write


def _environment(medium: Medium) -> _Sandbox:
    environment = _Sandbox(undefined=StrictUndefined, finalize=_written(medium), optimized=False)
    environment.globals.clear()
    environment.filters = {name: environment.filters[name] for name in SAFE_FILTERS} | FILTERS
    return environment


MEDIA: tuple[Medium, ...] = ("markdown", "text", "code")
ENVIRONMENTS = {medium: _environment(medium) for medium in MEDIA}
