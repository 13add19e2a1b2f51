"""What a screen shows beside its words: some of a step's exhibits, with their controls."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

from oddsmith.basics.errors import InputError
from oddsmith.course import screen_sizes as sizes
from oddsmith.course.blocks import exhibit_parts
from oddsmith.course.content import Block, Control, ExhibitBlock, Prose, Question, Step, block_uses
from oddsmith.course.grading import pose
from oddsmith.course.scope import Scope
from oddsmith.course.trial import MOST_CHOICES_TRIED, control_positions
from oddsmith.datasets.catalog import served
from oddsmith.display.parts import Heading, Part, Scorecard, SideBySide, Stats, Table, Text


@dataclass(frozen=True)
class Cut:
    """One of an exhibit's slices. The last takes any more that a control or other data adds."""

    block: ExhibitBlock
    index: int
    is_last: bool

    def of(self, slices: Sequence[Sequence[Part]]) -> list[Part]:
        chosen = slices[self.index : None if self.is_last else self.index + 1]
        return [part for parts in chosen for part in parts]


@dataclass(frozen=True)
class Picture:
    """With `has_aside`, its last cut is a footnote that has no room under it, and goes beside."""

    cuts: tuple[Cut, ...] = ()
    is_wide: bool = False
    is_zoomed: bool = False
    has_aside: bool = False

    @property
    def main(self) -> "Picture":
        return replace(self, cuts=self.cuts[:-1], has_aside=False) if self.has_aside else self

    @property
    def aside(self) -> "Picture":
        return Picture(self.cuts[-1:] if self.has_aside else ())

    @property
    def blocks(self) -> list[ExhibitBlock]:
        return list(dict.fromkeys(cut.block for cut in self.cuts))

    @property
    def width(self) -> float:
        return sizes.WIDE if self.is_wide else sizes.USUAL

    def parts(self, block: ExhibitBlock, scope: Scope) -> list[Part]:
        """What it shows of one of its exhibits."""
        every = sizes.slices(exhibit_parts(block, scope))
        return [part for cut in self.cuts if cut.block is block for part in cut.of(every)]


def controls_of(step: Step, blocks: Iterable[Block]) -> list[Control]:
    """The controls that move these blocks, or that answer them."""
    names: set[str] = set()
    for block in blocks:
        names |= step.reach(block_uses(block))
        names |= {block.control} if isinstance(block, Question) else set()
    return [block for block in step.blocks if isinstance(block, Control) and block.name in names]


class Ruler:
    """Measures a step on the served data, at its largest over the choices that its controls offer.

    So a screen's number depends on nothing that a visitor does.
    """

    def __init__(self, step: Step) -> None:
        self.step = step
        positions = control_positions(step, served)
        # Numbers change no layout, and each may cost a new fit.
        named = ((name, value) for name, value in positions if type(value) not in (int, float))
        choices = list(islice(named, MOST_CHOICES_TRIED))
        settings = [{}, *({name: value} for name, value in choices), dict(choices)]
        self._scopes = [Scope(step, bound=bound) for bound in settings]
        self._slices, self._texts = cache(self._sliced), cache(self._written)

    def _sliced(self, block: ExhibitBlock) -> list[list[list[Part]]]:
        found: list[list[list[Part]]] = [[] for _ in self._scopes]
        for index, scope in enumerate(self._scopes):
            with suppress(InputError):
                found[index] = sizes.slices(exhibit_parts(block, scope))
        return found

    def _written(self, paragraph: Prose) -> list[str]:
        found = [""] * len(self._scopes)
        for index, scope in enumerate(self._scopes):
            with suppress(InputError):
                found[index] = paragraph.text(scope)
        return found

    def cuts(self, block: ExhibitBlock) -> list[Cut]:
        count = max(1, *map(len, self._slices(block)))
        return [Cut(block, index, index + 1 == count) for index in range(count)]

    def _shown(self, cuts: Sequence[Cut]) -> Iterator[list[Part]]:
        for index in range(len(self._scopes)):
            yield [part for cut in cuts for part in cut.of(self._slices(cut.block)[index])]

    def picture(self, cuts: Sequence[Cut]) -> Picture:
        every = [part for parts in self._shown(cuts) for part in parts]
        usual = Picture(tuple(cuts), any(map(sizes.is_wide, every)))
        if cuts[1:] and self._is_footnote(cuts[-1]) and self.picture_height(usual) > sizes.HEIGHT:
            return replace(usual, has_aside=True)
        zoomed = replace(usual, is_zoomed=True)
        is_plain = every and all(sizes.can_zoom(part, usual.width) for part in every)
        # Room is left for a formula above it.
        return zoomed if is_plain and self.picture_height(zoomed) <= sizes.HEIGHT - 4 else usual

    def picture_height(self, picture: Picture, beside: Sequence[Block] = ()) -> float:
        """With its controls, and those of what stands beside it."""
        controls = controls_of(self.step, [*picture.blocks, *beside])
        zoom = sizes.ZOOM if picture.is_zoomed else 1
        shown = self._shown(picture.main.cuts)
        tallest = zoom * max(sizes.parts_height(parts, picture.width / zoom) for parts in shown)
        return tallest + sizes.controls_height(controls)

    def aside_height(self, picture: Picture, width: float) -> float:
        return max(sizes.parts_height(parts, width) for parts in self._shown(picture.aside.cuts))

    def words_height(self, words: Sequence[Prose], width: float) -> float:
        return max(
            sum(sizes.prose_height(self._texts(paragraph)[index], width) for paragraph in words)
            for index in range(len(self._scopes))
        )

    def about(self, question: Question, pictures: Sequence[Picture]) -> Picture:
        """The one whose labels the question names and no other has; failing that, the latest."""
        asked: set[str] = set()
        with suppress(InputError):
            posed = pose(question, self._scopes[0])
            asked = _words([posed.ask, posed.hint])
        labels = [_words(_labels(next(self._shown(picture.cuts)))) for picture in pictures]

        def rank(index: int) -> tuple[bool, int, int]:
            others = (words for other, words in enumerate(labels) if other != index)
            mentions = len(asked.intersection(labels[index]).difference(*others))
            return not all(map(self._is_footnote, pictures[index].cuts)), mentions, index

        return pictures[max(range(len(pictures)), key=rank)]

    def _is_footnote(self, cut: Cut) -> bool:
        parts = (part for parts in self._shown([cut]) for part in parts)
        return cut.index > 0 and all(isinstance(part, Text) for part in parts)


def _words(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"[^\W\d_]{4,}", " ".join(texts).lower()))


def _labels(parts: Sequence[Part]) -> Iterator[str]:
    for part in parts:
        match part:
            case Heading(text):
                yield text
            case Table(headers, rows):
                yield from (*headers, *(row[0] for row in rows))
            case Stats(items):
                yield from (item.label for item in items)
            case Scorecard(measures=measures):
                yield from (measure.name for measure in measures)
            case SideBySide(columns):
                yield from (label for column in columns for label in _labels(column))
