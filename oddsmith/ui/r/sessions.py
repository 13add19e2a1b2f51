"""Sessions and verdicts as web/console.js takes them. None of this needs a Streamlit run."""

from collections.abc import Callable, Sequence
from typing import Any

from markdown_it import MarkdownIt

from oddsmith.course.r_session import DataFile
from oddsmith.ui.r.serving import publish

Json = dict[str, Any]
_MARKDOWN = MarkdownIt("js-default").disable("image")


def public_file(names: Sequence[str], digest: str, content: Callable[[], bytes]) -> Json:
    return {"names": list(names), "key": digest, "address": publish(f"data/{digest}", content)}


def kept_file(names: Sequence[str], file_id: str) -> Json:
    """An upload that R is to read as it is, from the browser's own copy."""
    return {"names": list(names), "key": file_id, "isKept": True}


def session_json(files: Sequence[DataFile], setup: str = "", earlier: Sequence[str] = ()) -> Json:
    """An upload gets no address, so the page that mounts this must supply its bytes."""
    return {"files": list(map(_file_json, files)), "setup": setup, "earlier": list(earlier)}


def _file_json(file: DataFile) -> Json:
    names = [file.name, *file.aliases]
    if file.data.is_upload:
        return {"names": names, "key": file.digest}
    return public_file(names, file.digest, file.content)


def verdict_json(is_right: bool, say: str, code: str | None) -> Json:
    """`say` is Markdown. `code` is what was judged, or None if that is no longer in the editor."""
    lead = "**Correct.**" if is_right else "**Not yet.**"
    return {"isRight": is_right, "html": _MARKDOWN.render(f"{lead} {say}"), "code": code}
