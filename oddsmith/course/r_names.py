"""Makes a code listing call its tables and models what the student's R calls them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from oddsmith.course.content import Step
from oddsmith.course.expressions import Setting
from oddsmith.course.scope import Scope
from oddsmith.datasets import Model
from oddsmith.listings.script import Listing

# Quoted text, a comment, or a name that is not a column after $, a function or an argument.
_TOKEN = re.compile(
    r"""(["'`])(?:\\.|(?!\1)[^\\])*\1|#.*|(?<![\w.$])([A-Za-z][\w.]*+)(?!\(|\s*=(?!=))"""
)
# As summary() repeats it.
_IN_CALL = re.compile(r"(?<=\bdata = )\w+(?=[,)])")


def data_settings(step: Step) -> dict[str, Mapping[str, Any]]:
    """Each data set's settings, as written."""
    return {
        name: definition.value.written
        for name, definition in step.definitions.items()
        if definition.kind == "data" and isinstance(definition.value, Setting)
    }


def with_r_names(listing: Listing, scope: Scope) -> Listing:
    """Each keeps the lesson's name where the other is taken, or where a column shares it."""
    used = {found[2] for found in _TOKEN.finditer(listing.r)}
    names = {}
    for name, wanted in _r_names(scope.step).items():
        if name not in used or wanted in used:
            continue
        named = scope(name)
        if name not in (named.data if isinstance(named, Model) else named).table.columns:
            names[name] = wanted
            used.add(wanted)
    return replace(
        listing,
        r=_TOKEN.sub(lambda found: names.get(found[2], found[0]), listing.r),
        r_output=_IN_CALL.sub(lambda found: names.get(found[0], found[0]), listing.r_output),
    )


def _r_names(step: Step) -> dict[str, str]:
    settings = data_settings(step)
    return {name: _r_name(name, settings) for name in settings} | {
        name: definition.value.written.get("in_r") or name
        for name, definition in step.definitions.items()
        if definition.kind == "model" and isinstance(definition.value, Setting)
    }


def _r_name(name: str, settings: Mapping[str, Mapping[str, Any]]) -> str:
    """One that only adds columns to a renamed table is that table, later in the lesson."""
    source = settings[name]
    while "in_r" not in source and source.get("from") in settings:
        if not all("flag" in step or "log" in step for step in source.get("prepare", [])):
            break
        source = settings[source["from"]]
    return source.get("in_r") or name
