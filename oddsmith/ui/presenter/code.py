"""A code listing on the projector: one screen, whose pages are turned with a switch."""

import textwrap
from collections.abc import Iterator

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from oddsmith.course.blocks import listing
from oddsmith.course.content import CodeBlock
from oddsmith.course.scope import Scope
from oddsmith.display.parts import Printout
from oddsmith.ui.parts import show
from oddsmith.ui.presenter.stage import switch
from oddsmith.ui.question import Sitting

LINES, LETTERS = 20, 100


def show_code(block: CodeBlock, scope: Scope, sitting: Sitting, tools: DeltaGenerator) -> None:
    if sitting.withheld:
        return
    code, place = listing(block, scope), scope.step.blocks.index(block)
    versions = {"R": (code.r, code.r_output), "Python": (code.python, code.python_output)}
    with tools:
        language = list(versions)[switch("Language", list(versions), 0, sitting, "language")]
    script, output = versions[language]
    pages = dict(_pages("Code", script)) | dict(_pages("Output", output))
    with st.container(key="slide-code"):
        with st.container(key="slide-pages"):
            label = list(pages)[switch("Page", list(pages), 0, sitting, f"{place} {language}")]
        if label.startswith("Code"):
            st.code(pages[label], language=language.lower(), wrap_lines=True)
        else:
            show([Printout(pages[label])], f"output-{place}")


def _pages(name: str, text: str) -> Iterator[tuple[str, str]]:
    """A page ends at a blank line where it can."""
    pages: list[list[str]] = [[]]
    for passage in text.strip("\n").split("\n\n") if text.strip() else ():
        lines = passage.split("\n")
        if pages[-1] and _rows([*pages[-1], "", *lines]) > LINES:
            pages.append([])
        for line in [""] * bool(pages[-1]) + lines:
            if pages[-1] and _rows([*pages[-1], line]) > LINES:
                pages.append([])
            pages[-1].append(line)
    for number, page in enumerate(filter(None, pages), 1):
        yield f"{name} {number}" if len(pages) > 1 else name, "\n".join(page)


def _rows(lines: list[str]) -> int:
    return sum(len(textwrap.wrap(line, LETTERS)) or 1 for line in lines)
