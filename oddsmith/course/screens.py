"""Splits a step into screens for a projector, and says where in a lesson a screen is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from oddsmith.course.content import (
    Block,
    Control,
    ExhibitBlock,
    ExperimentBlock,
    Lesson,
    Prose,
    Question,
    Step,
    is_solution,
)
from oddsmith.course.paragraphs import is_break, is_formula, paragraphs
from oddsmith.course.screen_pictures import Cut, Picture, Ruler, controls_of
from oddsmith.course.screen_sizes import HEIGHT, USUAL, WIDE, WIDTH


@dataclass(frozen=True)
class Position:
    """A place in a lesson. Variants count from 0, and screens from 1."""

    step: str
    variant: int = 0
    screen: int = 1


@dataclass(frozen=True, eq=False)
class Screen:
    """`focus` is its one question, task, experiment or code listing, if it has any.

    `pictures` are all that the step has shown so far, any of which a question can call back.
    """

    number: int
    words: tuple[Prose, ...] = ()
    picture: Picture = field(default_factory=Picture)
    focus: Block | None = None
    pictures: tuple[Picture, ...] = ()

    @property
    def blocks(self) -> list[Block]:
        """What it shows, but for the controls."""
        return [*self.words, *self.picture.blocks, *filter(None, [self.focus])]


@cache
def screens(step: Step) -> tuple[Screen, ...]:
    """The same in every variant, for every visitor, and whether or not solutions are withheld."""
    split = _Split(step)
    for block in step.blocks:
        split.add(block)
    return split.finish()


def stops(lesson: Lesson, withheld: bool) -> list[tuple[Step, Screen]]:
    """Every screen in order, but for those that withheld solutions would leave empty."""
    found = []
    for step in lesson.steps:
        shown = [s for s in screens(step) if not (withheld and all(map(is_solution, s.blocks)))]
        found += [(step, screen) for screen in shown or screens(step)[:1]]
    return found


def screen_of(step: Step, block_id: str) -> Screen:
    """Where the question, task or experiment with this id is."""
    return next(screen for screen in screens(step) if getattr(screen.focus, "id", "") == block_id)


class _Split:
    """Fills one screen after another, in the order of the step, so nothing is given away early."""

    def __init__(self, step: Step) -> None:
        self.step, self.ruler = step, Ruler(step)
        self.done: list[Screen] = []
        self.seen: list[Picture] = []
        self.said: list[Prose] = []
        # The screen being filled. `trailing` are the words that came after its picture.
        self.words: list[Prose] = []
        self.cuts: list[Cut] = []
        self.trailing: list[Prose] = []
        self.follows_picture = False

    def add(self, block: Block) -> None:
        match block:
            case Prose():
                for paragraph in paragraphs(block):
                    self._add_paragraph(paragraph)
            case ExhibitBlock():
                for cut in self.ruler.cuts(block):
                    self._add_cut(cut)
            case Question():
                self._add_question(block)
            case Control():
                pass  # It goes wherever something reads it.
            case ExperimentBlock() if self._is_short_lead():
                lead = tuple(self._lead)
                self._lead.clear()
                self._close()
                self._emit(words=lead, focus=block)
            case _:
                self._close()
                self._emit(focus=block)

    def finish(self) -> tuple[Screen, ...]:
        self._close()
        return tuple(self.done) or (Screen(1),)

    def _emit(self, **content: Any) -> None:
        self.done.append(Screen(len(self.done) + 1, **content))

    def _fits(self, words: Sequence[Prose], picture: Picture) -> bool:
        width = WIDTH - picture.width if picture.cuts else USUAL * 1.3
        room = HEIGHT - self.ruler.aside_height(picture, width)
        is_short = self.ruler.words_height(words, width) <= room
        if picture.cuts:
            return is_short and self.ruler.picture_height(picture, words) <= HEIGHT
        return self._fit_together(words, picture, width)

    def _fit_together(self, words: Sequence[Prose], picture: Picture, width: float) -> bool:
        """In one column."""
        height = self.ruler.words_height(words, width) + self.ruler.picture_height(picture, words)
        return height <= HEIGHT

    @property
    def _lead(self) -> list[Prose]:
        """The words since the last picture, which introduce what comes next."""
        return self.trailing if self.cuts else self.words

    def _is_short_lead(self) -> bool:
        """Whether they leave enough of their column for what they lead up to."""
        return self.ruler.words_height(self._lead, WIDTH - WIDE) <= 0.6 * HEIGHT

    def _add_paragraph(self, paragraph: Prose) -> None:
        if is_break(paragraph):
            self._close()
            return
        self.said.append(paragraph)
        if not self._fits([*self.words, *self.trailing, paragraph], self.ruler.picture(self.cuts)):
            self._close()
        # A paragraph that reads out the picture above it stays with that picture.
        is_reading = self.follows_picture and controls_of(self.step, [paragraph])
        self.follows_picture = False
        if not self.cuts or is_reading:
            self.words.append(paragraph)
        else:
            self.trailing.append(paragraph)

    def _add_cut(self, cut: Cut) -> None:
        before = controls_of(self.step, [earlier.block for earlier in self.cuts])
        # Words between two pictures change the subject, unless one control moves both.
        is_new = self.trailing and not set(before) & set(controls_of(self.step, [cut.block]))
        words, both = [*self.words, *self.trailing], self.ruler.picture([*self.cuts, cut])
        if is_new or not self._fits(words, both):
            lead = self._lead
            carried: list[Prose] = []
            while lead and self._fits([lead[-1], *carried], self.ruler.picture([cut])):
                carried.insert(0, lead.pop())
            self._close()
            self.words = carried
        self.words, self.trailing = [*self.words, *self.trailing], []
        self.cuts.append(cut)
        self.follows_picture = True

    def _close(self) -> None:
        words, picture = (*self.words, *self.trailing), self.ruler.picture(self.cuts)
        if picture.cuts:
            self.seen.append(picture)
        elif self.seen and self._fits(words, self.seen[-1]) and words:
            picture = self.seen[-1]
        if words or picture.cuts:
            self._emit(words=words, picture=picture)
        self.words, self.cuts, self.trailing = [], [], []

    def _add_question(self, question: Question) -> None:
        own = [self.ruler.picture(self.cuts)] if self.cuts else []
        pictures = (*self.seen, *own)
        picture = self.ruler.about(question, pictures) if pictures else Picture()
        words = [*self.words, *self.trailing]
        # Words and a picture get a screen to themselves first, so there is room to talk about them.
        needs_screen = bool(words) or picture.has_aside if picture in own else bool(own)
        if needs_screen or not self._fit_together(words, picture, picture.width):
            self._close()
            words = []
        else:
            self.seen += own
            self.words, self.cuts, self.trailing = [], [], []
        if not words and not picture.cuts and self.done:
            words = self._latest_words(picture)
        words = words or self._reminder(question, picture)
        self._emit(words=tuple(words), picture=picture, focus=question, pictures=pictures)

    def _reminder(self, question: Question, picture: Picture) -> list[Prose]:
        """The latest formula, or else words with a figure that the answer needs, if they fit."""
        known = self.step.definitions
        figures = {n for n in question.answer.uses if n in known and known[n].kind == "let"}
        useful = [p for p in self.said if is_formula(p) or figures & set(p.text.uses)]
        formulas = list(filter(is_formula, useful))
        words = (formulas or useful)[-1:]
        return words if self._fit_together(words, picture, picture.width) else []

    def _latest_words(self, picture: Picture) -> list[Prose]:
        """For a question with no picture: as much as fits of what was said last."""
        words = next((list(screen.words) for screen in reversed(self.done) if screen.words), [])
        while not self._fit_together(words, picture, picture.width):
            del words[0]
        return words
