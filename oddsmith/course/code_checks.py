"""What "Check my code" said, as it is kept in saved work and hand-ins.

Unlike an answer, a check cannot be graded again, since that would mean running the student's code.
So its verdict is stored, with a digest of the code that it was about.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from typing import Any

from oddsmith.basics.limits import MAX_REPLY_LENGTH
from oddsmith.course.progress import Entry, Progress


@dataclass(frozen=True)
class Check:
    """`mistake` is the id of a diagnosis, if there was one. `say` is the reply, in Markdown."""

    digest: str
    right: bool
    mistake: str = ""
    say: str = ""

    @classmethod
    def of(cls, code: str, right: bool, mistake: str = "", say: str = "") -> "Check":
        return cls(code_digest(code), right, mistake, say[:MAX_REPLY_LENGTH])

    @classmethod
    def in_entry(cls, entry: Entry) -> "Check | None":
        """None if the entry is damaged."""
        try:
            check = cls(**json.loads(entry.text))
            (check.digest + check.mistake + check.say).encode()
        except (ValueError, TypeError, AttributeError, RecursionError):
            return None
        return check if isinstance(check.right, bool) else None

    def entry(self, **where: Any) -> Entry:
        """`where` is as for an answer, with the task's id as the `question`."""
        return Entry.new("check", json.dumps(asdict(self)), **where)

    def is_about(self, code: str) -> bool:
        return self.digest == code_digest(code)


def checks(progress: Progress, lesson: str, step: str) -> list[Check]:
    """Oldest first."""
    return list(filter(None, map(Check.in_entry, progress.of("check", lesson, step))))


def latest_about(code: str, made: Sequence[Check]) -> Check | None:
    """The last check of this very code. One of an earlier version says nothing about it."""
    digest = code_digest(code)
    return next((check for check in reversed(made) if check.digest == digest), None)


def code_digest(code: str) -> str:
    """Blind to whole-line comments and to spacing, which a hand-in or an editor may alter."""
    lines = (line for line in code.splitlines() if not line.lstrip().startswith("#"))
    return sha256(" ".join(" ".join(lines).split()).encode(errors="replace")).hexdigest()[:10]
