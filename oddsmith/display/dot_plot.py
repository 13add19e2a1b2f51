"""Where the dots of a dot plot go, one for each student. Lengths are percentages of its width."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from oddsmith.basics.wording import number, plain

SLOTS = 21
LARGEST_DOT = 3.8
# A badge is this tall and, so that two never overlap, no wider than the narrowest slot.
BADGE = 4.0
# Beyond this a difference of two values could overflow.
WILD = 1e100


@dataclass(frozen=True)
class Pile:
    """Dots that look alike. With a `badge` they stand at `value`, in a column of their own."""

    values: Sequence[float]
    look: str
    badge: str = ""
    value: float = 0.0


@dataclass(frozen=True)
class Column:
    at: float
    looks: Sequence[str]
    across: int
    badge: str
    badge_look: str


@dataclass(frozen=True)
class Dots:
    columns: Sequence[Column]
    size: float
    height: float


@dataclass(frozen=True)
class Axis:
    """Slots `first` to `last`, a `step` apart, with slot 0 at `origin`.

    Values beyond them pile up in a slot of their own at each end.
    """

    origin: float
    step: float
    first: int
    last: int
    has_lower: bool = False
    has_higher: bool = False
    percent: bool = False

    @classmethod
    def covering(
        cls, shown: Sequence[float], values: Sequence[float], percent: bool = False
    ) -> "Axis":
        """Spans all that must be `shown`, the first of them exactly, and `values` but the wild."""
        low, high = _tame_range(list(shown), sorted(v for v in values if abs(v) < WILD))
        origin, step = shown[0] if shown else low, (high - low) / (SLOTS - 3)
        # The spare slot at each end is for columns that make way for their neighbors.
        first = round((low - origin) / step) - 1
        axis = cls(origin, step, first, first + SLOTS - 1, percent=percent)
        places = [axis._place(value) for value in values]
        has_lower = any(place < axis.first - 0.5 for place in places)
        has_higher = any(place >= axis.last + 0.5 for place in places)
        return replace(axis, has_lower=has_lower, has_higher=has_higher)

    @property
    def slots(self) -> range:
        return range(self.first - 2 * self.has_lower, self.last + 2 * self.has_higher + 1)

    def _place(self, value: float) -> float:
        return (value - self.origin) / self.step

    def slot(self, value: float) -> int:
        place = self._place(value)
        if self.first - 0.5 <= place < self.last + 0.5:
            return math.floor(place + 0.5)
        return self.slots[0 if place < self.first else -1]

    def middle(self, slot: float) -> float:
        return round(100 * (slot - self.slots[0] + 0.5) / len(self.slots), 2)

    def at(self, value: float) -> float:
        return self.middle(self._place(value))

    def ticks(self) -> list[tuple[float, str]]:
        """Round values, as many as leave room for their digits and for the ends' own labels."""
        ends = [(self.middle(self.slots[0]), "lower")] * self.has_lower
        ends += [(self.middle(self.slots[-1]), "higher")] * self.has_higher
        low, high = (self.origin + self.step * slot for slot in (self.first - 0.4, self.last + 0.4))
        unit = 10.0 ** math.floor(math.log10(self.step))
        for gap in (size * unit for size in (2, 5, 10, 20, 50, 100, 200)):
            values = [i * gap for i in range(math.ceil(low / gap), math.floor(high / gap) + 1)]
            ticks = [(self.at(value), self._text(value)) for value in values]
            room = 2.4 * max((len(text) for _, text in ticks), default=0) + 5
            if 100 * gap / self.step / len(self.slots) >= room:
                break
        clear = [t for t in ticks if all(abs(t[0] - at) > 12 + 1.2 * len(t[1]) for at, _ in ends)]
        return sorted(clear + ends)

    def _text(self, value: float) -> str:
        shown = 100 * value if self.percent else value
        is_whole = abs(shown) >= 1000 and shown == round(shown)
        return (number(shown) if is_whole else plain(shown)) + "%" * self.percent


def _tame_range(shown: list[float], ordered: list[float]) -> tuple[float, float]:
    # The middle of a room is not wild, but a handful of answers have no middle to trust.
    if len(ordered) >= 8 or not shown:
        fifth = len(ordered) // 5
        shown = shown + ordered[fifth : len(ordered) - fifth]
    low, high = min(shown, default=0.0), max(shown, default=0.0)
    size = max(abs(low), abs(high))
    reach = high - low if high - low > 1e-6 * size else 2 * size or 1.0
    near = [value for value in ordered if low - reach <= value <= high + reach]
    low, high = min([low, *near]), max([high, *near])
    if high - low > max(1e-6 * size, 1e-30):
        return low, high
    pad = size / 2 if size > 1e-30 else 1.0
    return low - pad, high + pad


def stack(rows: Sequence[Sequence[Pile]], axis: Axis, height: float) -> list[Dots]:
    """Rows share their dots' size, and the place of each badge, so that they can be compared."""
    badged = {pile.badge: pile for piles in rows for pile in piles if pile.badge}
    places = _apart({badge: pile.value for badge, pile in badged.items()}, axis)
    tops = {places[badge]: (badge, pile.look) for badge, pile in badged.items()}
    binned = [_binned(piles, places, axis) for piles in rows]
    tallest = max([1, *(len(looks) for row in binned for looks in row.values())])
    width = 0.9 * 100 / len(axis.slots)
    size, across = _dot_size(tallest, width, height - BADGE * bool(badged))

    def column(slot: int, looks: list[str]) -> Column:
        return Column(axis.middle(slot), looks, across, *tops.get(slot, ("", "")))

    size, height = math.floor(100 * size) / 100, round(height, 1)
    return [Dots([column(*item) for item in sorted(row.items())], size, height) for row in binned]


def _apart(values: dict[str, float], axis: Axis) -> dict[str, int]:
    """A slot for each, in order: odds and a small probability would otherwise share one.

    The one nearest the origin stays put, and the others make way outward if there is room.
    """
    badges = sorted(values, key=values.__getitem__)
    slots = [axis.slot(values[badge]) for badge in badges]
    away = [abs(values[badge] - axis.origin) for badge in badges]
    for index in reversed(range(away.index(min(away)) if away else 0)):
        slots[index] = min(slots[index], slots[index + 1] - 1)
    for index, slot in enumerate(slots):
        slots[index] = max(slot, slots[index - 1] + 1 if index else axis.slots[0])
    for index, slot in reversed(list(enumerate(slots))):
        slots[index] = min(slot, slots[index + 1] - 1 if index + 1 < len(slots) else axis.slots[-1])
    return dict(zip(badges, slots, strict=True))


def _binned(piles: Sequence[Pile], places: dict[str, int], axis: Axis) -> dict[int, list[str]]:
    """From the bottom up, so that a badge stands on its own dots."""
    looks: dict[int, list[str]] = defaultdict(list)
    for pile in sorted(piles, key=lambda pile: bool(pile.badge)):
        if pile.badge:
            looks[places[pile.badge]] += [pile.look] * len(pile.values)
            continue
        for value in pile.values:
            looks[axis.slot(value)].append(pile.look)
    return looks


def _dot_size(count: int, width: float, height: float) -> tuple[float, int]:
    """The largest dots that fit, and how many stand side by side."""
    sizes = (
        (min(LARGEST_DOT, width / across, height / math.ceil(count / across)), -across)
        for across in range(1, 30)
    )
    size, fewest = max(sizes)
    return size, -fewest
