"""Puts the editor and the script buttons on a Streamlit page. parts.js is the other end."""

from collections.abc import Sequence
from typing import Any

from oddsmith.basics.limits import MAX_TEXT_LENGTH
from oddsmith.course.r_session import DataFile, Session
from oddsmith.ui.r.serving import modules_address
from oddsmith.ui.r.sessions import Json, session_json
from oddsmith.ui.store.buttons import asked, hand_over
from oddsmith.ui.store.connection import mount
from oddsmith.ui.store.work import Work


def _offer_uploads(files: Sequence[DataFile]) -> None:
    """R's copy of an upload is ours, not the file itself, so it goes back as a download does."""
    for file in files:
        if file.data.is_upload and (press := asked(f"data for R/{file.digest}")):
            hand_over(press, file.content(), file.name)


def code_editor(work: Work, lesson: str, step: str, session: Session, **more: Any) -> None:
    """A step's one box for code. `more` has `check`, a request's name, and `verdict` for a task."""
    _offer_uploads(session.files)
    mount(
        "code",
        f"{work.prefix}{lesson}/{step}",
        modules=modules_address(),
        session=session_json(session.files, session.setup, session.earlier),
        longest=MAX_TEXT_LENGTH,
        **work.writing("code", lesson, step),
        **more,
    )


def script_tester(parts: Sequence[tuple[str, str]], files: Sequence[DataFile]) -> None:
    """`parts` are a script's pieces in order, each with a label such as "Q3"."""
    _offer_uploads(files)
    mount("tester", "script", modules=modules_address(), parts=parts, session=session_json(files))


def run_button(script: str, files: Sequence[Json]) -> None:
    """Each file is a `public_file` or a `kept_file`."""
    session = session_json([]) | {"files": files}
    mount("runner", "script", modules=modules_address(), script=script, session=session)
