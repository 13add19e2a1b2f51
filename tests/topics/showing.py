"""Calls any exhibit of a model, and reads what it says."""

import html
import inspect
import re

from oddsmith.display.markup import to_html
from oddsmith.display.parts import Panel
from oddsmith.topics.registry import EXHIBITS


def parameters(kind):
    return inspect.signature(EXHIBITS[kind]).parameters


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def shown(kind, **offered):
    """The exhibit's text, given whichever of these arguments it takes."""
    parts = EXHIBITS[kind](**{k: v for k, v in offered.items() if k in parameters(kind)})
    return text_of(
        to_html(parts, lambda part: part.data["text"]["scope"] if isinstance(part, Panel) else "")
    )
