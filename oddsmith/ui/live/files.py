"""The scripts of live classes, each joined and compressed once."""

import gzip
import json
from collections.abc import Callable
from functools import cache, partial
from hashlib import blake2s
from pathlib import Path

from plotly.offline import get_plotlyjs

from oddsmith.display.markup import STYLE as PARTS_STYLE
from oddsmith.ui import threshold_panel
from oddsmith.ui.store.connection import STYLE as STORE_STYLE
from oddsmith.ui.store.connection import joined

WEB = Path(__file__).parent / "web"
_joined = partial(joined, WEB)


def _module(style: str, *names: str) -> str:
    """As with the store, the files of one module share a scope."""
    scripts = _joined(
        "../../store/storage.js", "../../r/web/element.js", "dom.js", "line.js", *names
    )
    return f"const STYLE = {json.dumps(style + _joined('shared.css'))}\n{scripts}"


def _join_script() -> str:
    return _module(
        PARTS_STYLE + STORE_STYLE + _joined("join.css"),
        *("../../store/answer.js", "../../store/writing.js", "../../../display/takeaway.js"),
        *("attending.js", "phone_screen.js", "phone_poll.js", "phone_task.js", "join.js"),
    )


def _panel_script() -> str:
    markup = f"<style>{threshold_panel.STYLE}</style>{threshold_panel.MARKUP}"
    return f"export const MARKUP = {json.dumps(markup)}\n{threshold_panel.SCRIPT}"


FILES: dict[str, Callable[[], str]] = {
    "join.html": lambda: _joined("join.html"),
    "icon.svg": lambda: _joined("../../icon.svg"),
    "join.js": _join_script,
    "bar.js": lambda: _module(_joined("bar.css"), "attending.js", "bar.js"),
    "host.js": lambda: _module(_joined("host.css"), "hosting.js", "host_sheets.js", "host.js"),
    "panel.js": _panel_script,
    "plotly.js": get_plotlyjs,
}


@cache
def packed(name: str) -> tuple[bytes, str]:
    """The file in gzip, and a tag for its content."""
    content = FILES[name]().encode()
    return gzip.compress(content, 6), f'"{blake2s(content, digest_size=8).hexdigest()}"'
