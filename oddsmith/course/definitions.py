"""Reads the names that a lesson or a step defines: data, models, let, vary and draw."""

import inspect
import re
from collections.abc import Iterable, Mapping
from typing import Any

from oddsmith.basics.wording import listed
from oddsmith.course.content import Definition
from oddsmith.course.draws import DRAWS
from oddsmith.course.expressions import Setting
from oddsmith.course.faults import LessonError, Place
from oddsmith.course.fields import Fields
from oddsmith.datasets.catalog import catalog
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.registry import FUNCTIONS

MODEL_KEYS = {"kind", "data", "in_r", *inspect.signature(ModelSpec.build).parameters}
DATA_SOURCES = ("bundled", "file", "from")


def read_definitions(fields: Fields, inherited: Mapping[str, Definition]) -> dict[str, Definition]:
    found = dict(inherited)
    own: set[str] = set()
    for group in ("data", "models", "vary", "draw", "let"):
        table = fields.table(group)
        for name in table.values:
            if not (name.isascii() and name.isidentifier() and name[0].isalpha()):
                raise table.fail(name, f"“{name}” must start with a letter and have no spaces.")
            if name in own:
                raise table.fail(name, f"{name} is defined twice.")
            own.add(name)
            found[name] = _definition(group, name, table, found)
    return found


def _definition(
    group: str, name: str, table: Fields, known: Mapping[str, Definition]
) -> Definition:
    if group == "data":
        return _data(table.table(name))
    if group == "models":
        return _model(table.table(name), known)
    if group == "vary":
        if not table.get(name, list):
            raise table.fail(name, f"{name} needs at least one value.")
        setting = table.setting(name)
        if setting.uses:
            raise table.fail(name, "The values in vary are written out, not worked out.")
        return Definition("vary", setting, {})
    if group == "draw":
        expression = table.expression(name)
        uses = {used: at for used, at in expression.uses.items() if used not in DRAWS}
        return Definition("draw", expression, uses)
    value = (
        table.setting(name)
        if isinstance(table.values[name], dict | list)
        else table.expression(name)
    )
    return Definition("let", value, value.uses)


def _data(fields: Fields) -> Definition:
    sources = [key for key in DATA_SOURCES if key in fields.values]
    if len(sources) != 1:
        raise LessonError(fields.place, "A data set needs exactly one of bundled, file and from.")
    (source,) = sources
    origin = fields.get(source, str)
    if source == "bundled" and origin not in catalog():
        raise fields.fail(source, f"The bundled data sets are {listed(catalog())}.")
    fields.get("prepare", list, [])
    fields.get("factors", bool, False)
    _check_r_name(fields)
    if source == "file":
        fields.get("simulated", bool, False)
        fields.get("credit", str, "")
    fields.finish()
    setting = Setting(fields.values, fields.place)
    parent = {origin: fields.place_of(source)} if source == "from" else {}
    return Definition("data", setting, setting.uses | parent)


def _check_r_name(fields: Fields) -> None:
    if not re.fullmatch(r"([A-Za-z][A-Za-z0-9_.]*)?", fields.get("in_r", str, "")):
        raise fields.fail("in_r", "in_r is a name in R, of letters, digits, dots and _.")


def _model(fields: Fields, known: Mapping[str, Definition]) -> Definition:
    written: dict[str, Any] = {}
    if like := fields.get("like", str, ""):
        earlier = known[like].value if like in known and known[like].kind == "model" else None
        if not isinstance(earlier, Setting):
            raise fields.fail("like", f"There is no earlier model called {like}.")
        written = dict(earlier.written)
    _check_r_name(fields)
    if "kind" in fields.values:
        # A name such as linear_model would be false of the other kind.
        written.pop("in_r", None)
    written |= {key: fields.get(key) for key in fields.values if key in MODEL_KEYS}
    fields.finish()
    for key in ("kind", "data", "outcome", "predictors"):
        if key not in written:
            raise LessonError(fields.place, f"This model's {key} is missing.")
    if written["kind"] not in ("linear", "logistic"):
        raise fields.fail("kind", 'A model\'s kind is "linear" or "logistic".')
    written["data"] = as_reference(written["data"])
    setting = Setting(written, fields.place, fields.place_of)
    return Definition("model", setting, setting.uses)


def as_reference(value: Any) -> Any:
    """Where a data set or a model is expected, its bare name stands for it."""
    if isinstance(value, list):
        return [as_reference(item) for item in value]
    return "{{ " + value + " }}" if isinstance(value, str) and "{{" not in value else value


def check_names(uses: Iterable[tuple[str, Place]], known: Mapping[str, Definition]) -> None:
    for name, place in uses:
        if name not in known and name not in FUNCTIONS:
            raise LessonError(place, f"Nothing is called {name}. Check its spelling, or define it.")
