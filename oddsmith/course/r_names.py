"""Makes a code listing call its tables what the student's R calls them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from oddsmith.course.content import Step
from oddsmith.course.expressions import Setting
from oddsmith.course.scope import Scope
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
    """A table keeps the lesson's name where the other is taken, or where a column shares it."""
    settings = data_settings(scope.step)
    used = {found[2] for found in _TOKEN.finditer(listing.r)}
    names = {}
    for name in (name for name in settings if name in used):
        wanted = _r_name(name, settings)
        if wanted not in used and name not in scope(name).table.columns:
            names[name] = wanted
            used.add(wanted)
    return replace(
        listing,
        r=_TOKEN.sub(lambda found: names.get(found[2], found[0]), listing.r),
        r_output=_IN_CALL.sub(lambda found: names.get(found[0], found[0]), listing.r_output),
    )


def _r_name(name: str, settings: Mapping[str, Mapping[str, Any]]) -> str:
    """One that only adds columns to a renamed table is that table, later in the lesson."""
    source = settings[name]
    while "in_r" not in source and source.get("from") in settings:
        if not all("flag" in step or "log" in step for step in source.get("prepare", [])):
            break
        source = settings[source["from"]]
    return source.get("in_r") or name
