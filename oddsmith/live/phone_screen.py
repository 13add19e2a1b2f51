"""The instructor's screen as a phone shows it: HTML, controls and threshold panels."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from typing import Any
from urllib.parse import parse_qs

import orjson

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import listed
from oddsmith.course.blocks import control_settings, listing
from oddsmith.course.content import Block, CodeBlock, Control, ExhibitBlock, Prose, is_solution
from oddsmith.course.data_names import data_names
from oddsmith.course.faults import LessonError
from oddsmith.course.scope import Scope
from oddsmith.course.screen_pictures import Picture, controls_of
from oddsmith.datasets.catalog import served
from oddsmith.datasets.links import read_link
from oddsmith.display.markup import to_html
from oddsmith.display.parts import Chart, Heading, Panel, Part, Printout, Text
from oddsmith.display.rich_text import rich_text
from oddsmith.live.places import find_screen, scope_at
from oddsmith.live.plan import Place
from oddsmith.topics.curves import default_axis
from oddsmith.topics.first_view import first_view
from oddsmith.topics.notes import fit_notes
from oddsmith.topics.threshold import threshold_panel

Piece = dict[str, Any]


def phone_screen(place: Place, withheld: bool) -> dict[str, Any]:
    """All but its poll. `withheld` is an argument so that it is part of a cache's key."""
    screen, scope = find_screen(place), scope_at(place)
    is_called_back = 0 <= place.picture < len(screen.pictures)
    picture = screen.pictures[place.picture] if is_called_back else screen.picture
    blocks: list[Block] = [*screen.words, *picture.blocks, *filter(None, [screen.focus])]
    at = len(screen.words)
    blocks[at:at] = controls_of(scope.step, blocks)
    pieces: list[Piece] = []
    for block in (block for block in blocks if not (withheld and is_solution(block))):
        try:
            pieces += _pieces(block, picture, scope)
        except InputError as error:
            reason = error.reason if isinstance(error, LessonError) else str(error)
            pieces += _drawn([Text(reason, "warning")])
    pieces += _drawn([Text(name, "caption") for name in data_names(scope)])
    return {"title": scope.step.label, "pieces": pieces}


def _pieces(block: Block, picture: Picture, scope: Scope) -> Iterator[Piece]:
    match block:
        case Prose(text):
            yield {"html": rich_text(text(scope))}
        case Control(name, kind):
            settings = control_settings(block, scope)
            yield {"control": settings | {"name": name, "kind": kind, "value": scope(name)}}
        case ExhibitBlock(sets=sets):
            for piece in _drawn(picture.parts(block, scope)):
                is_setting = sets and "panel" in piece
                yield piece | {"sets": sets, "start": scope(sets)} if is_setting else piece
        case CodeBlock():
            code = listing(block, scope)
            versions = {"R": (code.r, code.r_output), "Python": (code.python, code.python_output)}
            for language, texts in versions.items():
                yield from _drawn([Heading(language), *map(Printout, filter(None, texts))])


def _drawn(parts: Sequence[Part]) -> Iterator[Piece]:
    for are_panels, run in groupby(parts, lambda part: isinstance(part, Panel)):
        if are_panels:
            yield from (
                {"panel": p.data, "start": p.threshold} for p in run if isinstance(p, Panel)
            )
        else:
            yield {"html": to_html(run, _chart)}


def _chart(part: Chart | Panel) -> str:
    assert isinstance(part, Chart)
    figure = orjson.dumps(part.figure, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    return (
        f'<div role="img" aria-label="{escape(part.alt)}" data-figure="{escape(figure)}" '
        f'style="height: {part.figure["layout"].get("height", 300)}px"></div>'
    )


def bench_screen(query: str) -> dict[str, Any]:
    """A workbench link names only bundled data, so no upload can be sent."""
    link = read_link(parse_qs(query, keep_blank_values=True))
    if link.ignored:
        raise InputError("That model cannot be sent. Only a model of bundled data can.")
    data = served(link.data)
    models = data.both_models(link.spec)
    sample = models[0].sample
    about = f"The probability {sample.of_event}, from {listed(link.spec.predictors, 8)}."
    source = f"{'Simulated data' if data.simulated else 'Data'}: {data.title}. {sample.scope}"
    curves = first_view(models, default_axis(sample), {})
    parts = [Text(about), Text(source, "caption"), *fit_notes(models[0]), *curves]
    pieces = _drawn([*parts, *threshold_panel(models, threshold=link.threshold)])
    return {"title": "Your instructor's model", "pieces": list(pieces)}
