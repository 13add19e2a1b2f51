"""A poll's picture: bars for a choice, and dots for numbers and for checks of code."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from string import ascii_uppercase

from oddsmith.basics.wording import counted
from oddsmith.display.crowd import AXIS, DRAW, HEIGHT, KEY_LINE, KeyLine, picture
from oddsmith.display.dot_plot import SLOTS, Axis, Pile, stack
from oddsmith.live.polls import Group, Tally

# More could not be read from the back of a room. The summary has them all.
MOST_NAMED = 5
RIGHT = "✓"
ROUND_NAMES = ("Before", "After")
ROUND_GUTTER = 14

# One group, as it stood in each round.
Track = tuple[Group, ...]


def poll_html(rounds: Sequence[Tally], marked: bool = True) -> str:
    """The latest round, after the one before it if there is one.

    Unless it is `marked`, nothing tells right from wrong, so that the room can discuss it.
    """
    rounds = rounds[-2:]
    if not any(each.total for each in rounds):
        return picture(DRAW.line("Nobody has answered."))
    tracks = _tracks(rounds)
    totals = [counted(each.total, "answer") for each in rounds]
    heading = f"{totals[0]} before → {totals[1]} after" if len(rounds) > 1 else ""
    opening = DRAW.line(heading, "small") if heading else ""
    if rounds[0].kind == "number":
        return picture(*_dot_plot(tracks, rounds, marked), opening)
    if rounds[0].kind == "code":
        return picture(_checks(_commonest(tracks), rounds), opening)
    return picture(_choices(tracks, rounds, marked), opening)


def _tracks(rounds: Sequence[Tally]) -> list[Track]:
    found = [{(group.outcome, group.id): group for group in each.groups} for each in rounds]
    every = {key: group for groups in found for key, group in groups.items()}
    return [
        tuple(groups.get(key, replace(group, count=0, values=())) for groups in found)
        for key, group in every.items()
    ]


def _counts(track: Track) -> list[int]:
    return [group.count for group in track]


def _commonest(tracks: list[Track]) -> list[Track]:
    """The right answer, the commonest mistakes that were made, and then all the rest as one."""
    right, made, other = (
        [track for track in tracks if track[0].outcome == outcome]
        for outcome in ("right", "mistake", "other")
    )
    made = sorted((t for t in made if any(_counts(t))), key=lambda track: -sum(_counts(track)))
    rest = _merged(other + made[MOST_NAMED:])
    return right + made[:MOST_NAMED] + [rest] * any(_counts(rest))


def _merged(tracks: list[Track]) -> Track:
    return tuple(
        replace(
            groups[0],
            count=sum(group.count for group in groups),
            values=tuple(value for group in groups for value in group.values),
        )
        for groups in zip(*tracks, strict=True)
    )


def _shares(track: Track, rounds: Sequence[Tally]) -> list[float]:
    return [group.count / (each.total or 1) for group, each in zip(track, rounds, strict=True)]


def _choices(tracks: list[Track], rounds: Sequence[Tally], marked: bool) -> str:
    rows = []
    for letter, track in zip(cycle(ascii_uppercase), tracks):
        is_right = marked and track[0].outcome == "right"
        look = "right" if is_right else "other" if marked else "plain"
        line = KeyLine(look, _counts(track), f"{letter}. {track[0].label}", RIGHT * is_right)
        rows.append((line, _shares(track, rounds)))
    return DRAW.bars(rows, _text_scale([line for line, _ in rows], len(rounds)))


def _checks(tracks: list[Track], rounds: Sequence[Tally]) -> str:
    lines = [KeyLine(track[0].outcome, _counts(track), track[0].label) for track in tracks]
    scale = _text_scale(lines, len(rounds))
    most = max(max(line.counts) for line in lines)
    # A single line holds about 30 dots, and two lines of half-size dots four times as many.
    deep = math.ceil(math.sqrt(most * scale / 30))
    rows = [(line, _shares(track, rounds)) for line, track in zip(lines, tracks, strict=True)]
    return DRAW.bars(rows, scale, deep)


def _text_scale(lines: list[KeyLine], rounds: int) -> float:
    """The largest type in which the bars fit, reckoning about 58 letters to a line at scale 1."""
    for scale in (1.25, 1.1, 1.0, 0.92, 0.85, 0.78):
        letters = 58 / scale - 7 * rounds
        wrapped = sum(math.ceil((len(line.text) + 2) / letters) for line in lines)
        ems = 1.18 * wrapped + len(lines) * (0.95 * rounds + 0.4)
        if 3.45 * scale * ems <= HEIGHT - KEY_LINE * (rounds - 1):
            break
    return scale


def _dot_plot(tracks: list[Track], rounds: Sequence[Tally], marked: bool) -> list[str]:
    tracks = _commonest(tracks) if marked else _unmarked(tracks)
    letters = iter(ascii_uppercase)
    lines = []
    for track in tracks:
        group = track[0]
        is_right = marked and group.outcome == "right"
        badge = RIGHT if is_right else "" if group.value is None else next(letters)
        look = group.outcome if marked or not badge else "plain"
        lines.append(KeyLine(look, _counts(track), group.label, badge, group.value_text))
    piles = [
        [pile for line, group in zip(lines, groups, strict=True) for pile in _piles(line, group)]
        for groups in zip(*tracks, strict=True)
    ]
    axis = _axis(tracks, rounds[0].percent)
    is_twice = len(rounds) > 1
    height = max(HEIGHT - AXIS - KEY_LINE * (len(lines) + is_twice), 22) / len(rounds)
    rows = map(DRAW.dots, stack(piles, axis, height), ROUND_NAMES if is_twice else [""])
    alt = "A dot plot with one dot for each answer. The list that follows has the counts."
    plot = DRAW.plot(alt, [*rows, DRAW.ticks(axis.ticks())], ROUND_GUTTER * is_twice)
    return [plot, DRAW.key(lines)]


def _axis(tracks: list[Track], percent: bool) -> Axis:
    """A known value lies off the scale if it would crowd the others out of their true places."""
    shown = [track[0].value for track in tracks if track[0].value is not None]
    beyond = {}
    while len(shown) > 3:
        *near, far = sorted(shown, key=lambda value: abs(value - shown[0]))
        if (max(near) - min(near)) * SLOTS >= (max(shown) - min(shown)) * len(near):
            break
        beyond[far] = math.copysign(math.inf, far - shown[0])
        shown.remove(far)
    values = (value for track in tracks for group in track for value in group.values)
    return Axis.covering(shown, [beyond.get(value, value) for value in values], percent)


def _piles(line: KeyLine, group: Group) -> list[Pile]:
    """Where several values are right, the badge stands on the one that the key gives."""
    at_value = [value for value in group.values if value == group.value]
    elsewhere = [value for value in group.values if value != group.value]
    return [Pile(elsewhere, line.look), Pile(at_value, line.look, line.badge, group.value or 0)]


def _unmarked(tracks: list[Track]) -> list[Track]:
    """Known values by how many gave them, with neither their order nor their words as a clue."""
    known, rest = [], [track for track in tracks if track[0].value is None]
    for track in (track for track in tracks if track[0].value is not None):
        label = f"gave about {track[0].value_text}"
        known.append(tuple(replace(_part(g, True), label=label, value_text="") for g in track))
        rest.append(tuple(_part(group, False) for group in track))
    given = [track for track in known if any(_counts(track))]
    given.sort(key=lambda track: (-sum(_counts(track)), track[0].value))
    others = _merged(rest + given[MOST_NAMED + 1 :])
    return given[: MOST_NAMED + 1] + [others] * any(_counts(others))


def _part(group: Group, at_value: bool) -> Group:
    values = tuple(value for value in group.values if (value == group.value) == at_value)
    return replace(group, count=len(values), values=values)
