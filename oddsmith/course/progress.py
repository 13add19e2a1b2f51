"""A student's answers and writing.

Work is a set of entries that never change, so two tabs or two computers merge by taking the union.
An answer holds what was typed, never a verdict.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime
from secrets import token_hex
from typing import Any

KINDS = ("answer", "check", "code", "note", "name")


@dataclass(frozen=True)
class Entry:
    """An answer, a check, or one version of some writing. `basis` ties it to what was asked.

    `replaces` lists the earlier versions, so that an old copy is known for what it is.
    """

    id: str
    at: str
    kind: str
    text: str
    lesson: str = ""
    step: str = ""
    question: str = ""
    variant: int = 0
    basis: str = ""
    replaces: tuple[str, ...] = ()

    @classmethod
    def new(cls, kind: str, text: str, **details: Any) -> "Entry":
        now = datetime.now(UTC).isoformat(timespec="microseconds")
        return cls(token_hex(6), now, kind, text, **details)

    def to_json(self) -> dict[str, Any]:
        defaults = {field.name: field.default for field in fields(self)}
        return {name: value for name, value in asdict(self).items() if value != defaults[name]}

    @classmethod
    def from_json(cls, stored: Any) -> "Entry":
        """Raises ValueError if this is not an entry."""
        try:
            entry = cls(**stored | {"replaces": tuple(stored.get("replaces", ()))})
            texts = [v for name, v in vars(entry).items() if name not in ("variant", "replaces")]
            "".join([*texts, *entry.replaces]).encode()
            datetime.fromisoformat(entry.at)
        except (TypeError, AttributeError) as error:
            raise ValueError("not an entry") from error
        if entry.kind not in KINDS or type(entry.variant) is not int or entry.variant < 0:
            raise ValueError("not an entry")
        return entry


class Progress:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: dict[str, Entry] = {}
        self.replaced: set[str] = set()
        self._by_step: dict[tuple[str, str], dict[str, Entry]] = {}
        self.merge(entries)

    def merge(self, entries: Iterable[Entry]) -> list[Entry]:
        """Adds what is new, and gives that back."""
        added = []
        for entry in entries:
            if entry.id in self.entries or entry.id in self.replaced:
                continue
            self.replaced.update(entry.replaces)
            self.forget(entry.replaces)
            self.entries[entry.id] = entry
            self._by_step.setdefault((entry.lesson, entry.step), {})[entry.id] = entry
            added.append(entry)
        return [entry for entry in added if entry.id in self.entries]

    def forget(self, ids: Iterable[str]) -> None:
        for entry_id in ids:
            if entry := self.entries.pop(entry_id, None):
                del self._by_step[entry.lesson, entry.step][entry_id]

    def of(self, kind: str, lesson: str, step: str) -> list[Entry]:
        entries = self._by_step.get((lesson, step), {}).values()
        return sorted((e for e in entries if e.kind == kind), key=lambda e: (e.at, e.id))

    def answers(self, lesson: str, step: str, question: str | None = None) -> list[Entry]:
        """Oldest first."""
        return [e for e in self.of("answer", lesson, step) if question in (None, e.question)]

    def text(self, kind: str, lesson: str = "", step: str = "") -> str:
        """Versions written apart, in two tabs or on two computers, are all kept."""
        texts = dict.fromkeys(e.text for e in self.of(kind, lesson, step) if e.text)
        return next(reversed(texts), "") if kind == "name" else "\n\n".join(texts)

    def versions(self, kind: str, lesson: str = "", step: str = "") -> list[str]:
        """The ids that a new version of this text replaces."""
        earlier = (old for e in self.of(kind, lesson, step) for old in (*e.replaces, e.id))
        return list(dict.fromkeys(earlier))
