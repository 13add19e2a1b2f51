"""The snippets that reproduce the report."""

from collections.abc import Sequence
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.datasets import Model
from oddsmith.listings.refits import saying
from oddsmith.listings.results import ARTEFACT
from oddsmith.listings.snippet import Snippet
from oddsmith.topics.report_sections import Piece, Report, sections


def workbench_snippets(models: Sequence[Model], *settings: Any, **more: Any) -> list[Snippet]:
    """The arguments are those of `Report`."""
    snippets = []
    for _, title, pieces in sections(Report(models, *settings, **more)):
        if found := [snippet for piece in pieces for snippet in _code(piece)]:
            heading = f"# ---- {title} ----"
            snippets += [Snippet(heading, heading, heading, heading), *found]
    return snippets


def _code(piece: Piece) -> Sequence[Snippet]:
    try:
        return list(map(_unless_withheld, piece.code()))
    except InputError as error:
        return [saying(str(error))]


def _unless_withheld(snippet: Snippet) -> Snippet:
    """Code for a figure that the report withholds gives way to the reason."""
    said = snippet.r_output
    is_reason = said not in ("", ARTEFACT) and all(s.startswith("# ") for s in said.splitlines())
    return Snippet(said, said, said, said, snippet.needs) if is_reason else snippet
