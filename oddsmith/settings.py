"""Where the app's files are, and what the instructor has chosen.

Choices travel in environment variables, so they work however the app is started.
"""

import os
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from oddsmith.errors import InputError
from oddsmith.limits import MAX_BYTES

_PACKAGE = Path(__file__).resolve().parent
# A wheel keeps the app's files inside the package; a checkout keeps them beside it.
BUNDLE = _PACKAGE / "_bundle" if (_PACKAGE / "_bundle").is_dir() else _PACKAGE.parent
MEGABYTE = 1024 * 1024
UPLOAD_MEGABYTES = 1000


@dataclass(frozen=True)
class Settings:
    data: Path | None = None
    lessons: Path | None = None
    show: tuple[str, ...] = ()
    # By lesson; "" stands for every lesson.
    solutions_from: tuple[tuple[str, datetime], ...] = ()
    # In bytes, for all visitors together.
    upload_memory: int = UPLOAD_MEGABYTES * MEGABYTE

    @classmethod
    def from_environment(cls) -> "Settings":
        return cls(
            data=_folder("ODDSMITH_DATA"),
            lessons=_folder("ODDSMITH_LESSONS"),
            show=_items("ODDSMITH_SHOW"),
            solutions_from=tuple(map(_release, _items("ODDSMITH_SOLUTIONS_FROM"))),
            upload_memory=_upload_memory(
                os.environ.get("ODDSMITH_UPLOAD_MEMORY") or str(UPLOAD_MEGABYTES)
            ),
        )

    def withheld_until(self, lesson: str) -> datetime | None:
        """When this lesson's solutions appear, if that is still to come."""
        dates = dict(self.solutions_from)
        date = dates.get(lesson, dates.get(""))
        return date if date and date > datetime.now(date.tzinfo) else None


def _folder(variable: str) -> Path | None:
    return Path(text) if (text := os.environ.get(variable)) else None


def _items(variable: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, os.environ.get(variable, "").split(","))))


def _release(text: str) -> tuple[str, datetime]:
    lesson, _, date = text.rpartition("=")
    try:
        return lesson.strip(), datetime.fromisoformat(date.strip())
    except ValueError:
        raise InputError(f"“{date}” is not a date. Write 2027-03-01 or 2027-03-01T09:00.") from None


def _upload_memory(megabytes: str) -> int:
    least = MAX_BYTES // MEGABYTE
    if not megabytes.strip().isdecimal() or int(megabytes) < least:
        raise InputError(
            f"The upload memory cannot be “{megabytes}”. Write a whole number of megabytes, "
            f"at least {least}, the size of the largest upload."
        )
    return int(megabytes) * MEGABYTE
