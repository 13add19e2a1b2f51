"""A room's entries, counted by option or by named mistake. No entry's own text is kept."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from oddsmith.basics import wording
from oddsmith.course.grading import Posed, Verdict
from oddsmith.course.mistake_names import mistake_name
from oddsmith.course.typed_numbers import readings
from oddsmith.display.plain_text import plain_text

Outcome = Literal["right", "mistake", "other"]
# No author's id has a space in it.
NO_SIGN = "no percent sign"


@dataclass(frozen=True)
class Group:
    """Those who answered alike. `label` is an option's text, or else words that follow the count.

    Of numbers, `values` has one for each student, and `value` is the one that names the group.
    """

    outcome: Outcome
    id: str
    label: str
    count: int
    values: tuple[float, ...] = ()
    value: float | None = None
    value_text: str = ""


@dataclass(frozen=True)
class Tally:
    """One round. It has every option or known mistake, even those that nobody gave."""

    kind: Literal["choice", "number", "code"]
    groups: tuple[Group, ...]
    percent: bool = False

    @property
    def total(self) -> int:
        return sum(group.count for group in self.groups)

    @property
    def right(self) -> int:
        return sum(group.count for group in self.groups if group.outcome == "right")


def tally(posed: Posed, entries: Iterable[str]) -> Tally:
    """One entry for each student. What is neither an option nor a number is left out."""
    given = Counter(entries)
    if not posed.options:
        return _tally_numbers(posed, given)
    groups = (
        Group("right" if name == posed.answer else "mistake", name, plain_text(text), given[name])
        for name, text in posed.options.items()
    )
    return Tally("choice", tuple(groups))


def tally_checks(verdicts: Iterable[Verdict], names: Mapping[str, str]) -> Tally:
    """The checks of a coding task. `names` are those of its known mistakes, by id."""
    outcomes = Counter((verdict.outcome, verdict.mistake) for verdict in verdicts)
    made = {name: count for (outcome, name), count in outcomes.items() if outcome == "wrong"}
    right = sum(count for (outcome, _), count in outcomes.items() if outcome == "right")
    mistakes = (
        Group("mistake", name, names.get(name) or mistake_name(name), made.get(name, 0))
        for name in dict.fromkeys([*names, *sorted(made)])
        if name
    )
    other = Group("other", "", "went wrong in another way", made.get("", 0))
    return Tally("code", (Group("right", "", "got it right", right), *mistakes, other))


def _tally_numbers(posed: Posed, given: Counter[str]) -> Tally:
    answer, percent = float(posed.answer), posed.question.percent
    known = {mistake.id: mistake.value for mistake in posed.mistakes}
    right: list[float] = []
    unsigned: list[float] = []
    wrong: dict[str, list[float]] = defaultdict(list)
    for entry, count in given.items():
        verdict = posed.grade(entry)
        meanings = sorted(readings(entry, percent), key=lambda value: abs(value - answer))
        if verdict.outcome == "right":
            value = next(filter(posed.accepts, meanings))
            right += [answer if abs(value - answer) <= 1.001 * posed.within else value] * count
        elif verdict.outcome == "wrong":
            wrong[verdict.mistake] += [known.get(verdict.mistake, meanings[0])] * count
        elif meanings:
            # Alone she is asked to add the sign. In a poll that would tell her the answer.
            unsigned += [100 * answer] * count

    def group(outcome: Outcome, name: str, label: str, values: list[float], *at: float) -> Group:
        named = (at[0], _value_text(at[0], posed)) if at else (None, "")
        return Group(outcome, name, label, len(values), tuple(sorted(values)), *named)

    no_sign = group("mistake", NO_SIGN, "left off the % sign", unsigned, 100 * answer)
    groups = (
        group("right", "", "got it right", right, answer),
        *(group("mistake", m.id, m.name, wrong[m.id], m.value) for m in posed.mistakes),
        *[no_sign] * bool(unsigned),
        group("other", "", "gave another number", wrong[""]),
    )
    return Tally("number", groups, percent)


def _value_text(value: float, posed: Posed) -> str:
    """Three digits, or as many as the question asks for. Right and wrong are written alike."""
    percent = posed.question.percent
    shown, within = (100 * value, 100 * posed.within) if percent else (value, posed.within)
    if float(f"{shown:.4g}") == float(f"{shown:.12g}") and abs(shown) < 1000:
        return wording.plain(shown) + "%" * percent
    places = max(round(-math.log10(within)), 0) if within else 0
    return max(wording.number(shown), wording.fixed(shown, places), key=len) + "%" * percent
