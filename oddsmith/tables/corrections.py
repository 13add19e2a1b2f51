"""Carries a student's corrections from one file to the next."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.tables.columns import kind_of
from oddsmith.tables.reading import Reading, ReadOptions


@dataclass(frozen=True)
class Corrected:
    """How a file is read. `columns` has their kinds, and `found` the reader's own missing marks."""

    options: ReadOptions = field(default_factory=ReadOptions)
    columns: Mapping[str, str] = field(default_factory=dict)
    found: tuple[str, ...] = ()

    @classmethod
    def from_json(cls, stored: Any) -> "Corrected":
        try:
            options = ReadOptions(**stored["options"])
            hash(options)
            return cls(options, dict(stored["columns"]), tuple(map(str, stored["found"])))
        except (KeyError, TypeError, ValueError):
            return cls()

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def after(self, reading: Reading) -> "Corrected":
        found = reading.options.missing if self.options.missing is None else self.found
        return Corrected(self.options, _kinds(reading), found or ())


def _kinds(reading: Reading) -> dict[str, str]:
    return {name: kind_of(column) for name, column in reading.table.items()}


def carried_over(
    earlier: Corrected, read: Callable[[ReadOptions], Reading], is_related: bool
) -> Corrected:
    """What the values mean holds for a related file, or one with mostly the same columns.

    Where the table lies, and how it is punctuated, hold only if that gives those columns again.
    """
    whole = replace(earlier.options, missing=None)
    values = ReadOptions(kinds=whole.kinds, merge_spellings=whole.merge_spellings)
    if earlier.options == ReadOptions():
        return Corrected()
    readings = {options: _attempt(read, options) for options in dict.fromkeys([whole, values])}
    likeness = {
        options: _likeness(earlier.columns, _kinds(reading)) if reading else (0.0, 0.0)
        for options, reading in readings.items()
    }
    is_whole = likeness[whole] >= likeness[values] and likeness[whole][0] > 0.5
    chosen = whole if is_whole else values
    if not is_related and likeness[chosen][1] <= 0.5:
        return Corrected()
    reading = readings[chosen]
    found = (reading.options.missing or ()) if reading else ()
    if (listed := earlier.options.missing) is not None:
        # The list stands in for the reader's own, so it needs this file's marks as well.
        unseen = (mark for mark in found if mark not in (*earlier.found, *listed))
        chosen = replace(chosen, missing=(*listed, *unseen))
    return Corrected(chosen, found=tuple(dict.fromkeys([*earlier.found, *found])))


def _attempt(read: Callable[[ReadOptions], Reading], options: ReadOptions) -> Reading | None:
    try:
        return read(options)
    except InputError:
        return None


def _likeness(one: Mapping[str, str], other: Mapping[str, str]) -> tuple[float, float]:
    """The shares of the narrower table's columns that match: in name and kind, and in name."""
    fewest = max(min(len(one), len(other)), 1)
    alike = sum(other.get(name) == kind for name, kind in one.items())
    return alike / fewest, len(one.keys() & other.keys()) / fewest
