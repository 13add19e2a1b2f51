"""Which comments in a script are headings, and which only begin with a question's number.

A label is a comment that opens with "Q3". Alone on its line it is always a heading. If it goes on,
it may be prose ("# Q3 = 1744"), so the rest of the script decides: a question has one heading,
and headings mostly rise.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_HEADINGS

_PART = r"(?P<part>[a-z]\b|\.\d\b|\ ?\([a-z]\))?"
_OPENING = re.compile(
    r"\s*#[\s#'*=_~(\[–—-]*(?:pre.?class\s*)?q(?:uestions?)?[\s.#-]*(?P<number>\d{1,4})(?!\d)"
    + _PART,
    re.I,
)
# "# Q1 - 16" and "# Q1/14" are about one question, so those joints need the second Q.
_FURTHER = re.compile(
    r"""\s*+(?: (?:,\s*+)?(?:&|\+|and) | [,/](?=\s*+q)
              | (?P<range> to | through | [–-](?=\s*+q) | (?<=\d)[–-](?=\d) ) )
        \s*+(?:q(?:uestion)?\s*+)?(?P<number>\d{1,2})(?![\d%]|\.\d)"""
    + _PART,
    re.I | re.X,
)
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_TITLE_MARKS = frozenset(":.)]-–—")
# What each form of label weighs as evidence of a heading: two sentences do not outweigh a title.
_BARE, _TITLE, _SENTENCE = 5, 3, 1

_Position = tuple[int, str]


@dataclass(frozen=True)
class Label:
    """`part` is the "a" of Q3a. `words` is what follows, or empty if that is only decoration."""

    index: int
    text: str
    numbers: tuple[int, ...]
    part: str
    words: str

    @property
    def style(self) -> str:
        """The punctuation between the number and the words, or a space if there is none."""
        return " " if self.words[:1].isalnum() else self.words[:1]

    @property
    def weight(self) -> int:
        if self.words:
            return _TITLE if self.style in _TITLE_MARKS else _SENTENCE
        return _BARE if len(self.numbers) == 1 else _TITLE


@dataclass(frozen=True)
class Outline:
    """`unsure` headings might be prose, and labels taken for `prose` might be headings."""

    headings: tuple[Label, ...]
    unsure: tuple[Label, ...]
    prose: tuple[Label, ...]


def is_label(line: str) -> bool:
    return bool(_OPENING.match(line))


def outline(lines: Iterable[str]) -> Outline:
    found = (label for index, line in enumerate(lines) if (label := _label(index, line)))
    labels = list(islice(found, MAX_HEADINGS + 1))
    if len(labels) > MAX_HEADINGS:
        raise InputError(f"It has over {MAX_HEADINGS} headings. Open it and grade it yourself.")
    run = _rising_run(labels)
    usual = next((style for style, _ in Counter(one.style for one in run).most_common()), "")
    chosen = [*run, *(label for label in labels if label.weight == _BARE)]
    headed = {number for label in chosen for number in label.numbers}
    in_order = {label.text for label in run}
    # Out of order, a label must be its question's only heading, and must look like one.
    for label in sorted(labels, key=lambda label: -label.weight):
        if headed.isdisjoint(label.numbers) and (label.weight > _SENTENCE or label.style == usual):
            chosen.append(label)
            headed.update(label.numbers)
    texts = {label.text for label in chosen}
    headings = tuple(label for label in labels if label.text in texts)
    unsure = (h for h in headings if h.words and (h.style != usual or h.text not in in_order))
    return Outline(headings, tuple(unsure), tuple(one for one in labels if one.text not in texts))


def _label(index: int, line: str) -> Label | None:
    if not (found := _OPENING.match(line)):
        return None
    last, part, end = int(found["number"]), (found["part"] or "").strip(" .()"), found.end()
    numbers = {last}
    while further := _FURTHER.match(line, end):
        number = int(further["number"])
        if further["range"] and number <= last:
            break
        numbers.update(range(last, number + 1) if further["range"] else [number])
        last, end = number, further.end()
    words = line[end:].strip() if _LETTER_OR_DIGIT.search(line, end) else ""
    return Label(index, line.strip(), tuple(sorted(numbers)), part.lower(), words)


@dataclass(frozen=True)
class _Run:
    end: _Position
    weight: float
    last: Label | None = None
    before: "_Run | None" = None


def _rising_run(labels: Sequence[Label]) -> list[Label]:
    """The weightiest run of labels whose numbers rise. Of equal runs, the one that ends first."""
    bare = {(label.numbers[0], label.part) for label in labels if label.weight == _BARE}
    best = _Run((-1, ""), 0)
    # The best run for each ending so far. Both the endings and the weights rise along the list.
    runs = [best]
    labeled = {label.index for label in labels}
    for label in labels:
        positions = [(number, label.part) for number in label.numbers]
        if label.weight != _BARE:
            positions = [position for position in positions if position not in bare]
        if not positions:
            continue
        before = runs[bisect_left(runs, positions[0], key=lambda run: run.end) - 1]
        # The first label stands under no question, so it shows how this student writes a heading.
        weight: float = max(label.weight, _TITLE * (label.style == labels[0].style))
        # A label on the very next line after another is more likely to be what stands under it.
        weight -= 0.5 * (label.index - 1 in labeled)
        run = _Run(positions[-1], before.weight + weight, label, before)
        if run.weight > runs[bisect_right(runs, run.end, key=lambda run: run.end) - 1].weight:
            start = bisect_left(runs, run.end, key=lambda run: run.end)
            runs[start : bisect_right(runs, run.weight, key=lambda run: run.weight)] = [run]
            best = max(best, run, key=lambda run: run.weight)
    found = []
    while best.last and best.before:
        found.append(best.last)
        best = best.before
    return found[::-1]
