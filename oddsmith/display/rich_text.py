"""A lesson's Markdown as HTML, for a page that Streamlit does not draw. Math becomes MathML."""

from functools import lru_cache
from html import escape
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin


def _formula(tex: str, settings: dict[str, Any]) -> str:
    # The converter passes < through as it is, where it could open a tag, and spaces only ASCII's -.
    safe = tex.replace("<", r"\lt ").replace("−", "-")
    try:
        return convert(safe, display="block" if settings["display_mode"] else "inline")
    except Exception:  # Its errors have no common base.
        return f"<code>{escape(tex)}</code>"


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable(["table", "strikethrough"])
    .use(
        dollarmath_plugin,
        renderer=_formula,
        double_inline=True,
        allow_labels=False,
        allow_digits=False,
    )
)


@lru_cache(2048)
def rich_text(markdown: str) -> str:
    return _MARKDOWN.render(markdown)


def rich_line(markdown: str) -> str:
    return _MARKDOWN.renderInline(markdown)
