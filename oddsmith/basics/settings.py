"""Where the app's files are, and what the instructor has chosen.

Choices travel in environment variables, so they work however the app is started.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_BYTES, MEGABYTE, UPLOAD_MEGABYTES

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel keeps the app's files inside the package; a checkout keeps them beside it.
BUNDLE = _PACKAGE / "_bundle" if (_PACKAGE / "_bundle").is_dir() else _PACKAGE.parent
# Its steps are the practice skills. It has a page of its own and is not on the path.
PRACTICE = "practice"
EVERY_LESSON = ""
# As a source of R or its packages: fetch nothing.
NOWHERE = "none"
# Outside these years, not every system can say what its zone's offset is.
_EARLIEST, _LATEST = datetime(1971, 1, 1), datetime(3000, 1, 1)

_sources: list[Mapping[str, object]] = [os.environ]


@dataclass(frozen=True)
class Settings:
    data: Path | None = None
    lessons: Path | None = None
    show: tuple[str, ...] = ()
    # By lesson. Each date carries its zone.
    solutions_from: tuple[tuple[str, datetime], ...] = ()
    # Opens the whole of a lesson's plan while its solutions are withheld.
    plan_key: str = ""
    # In bytes, for all visitors together.
    upload_memory: int = UPLOAD_MEGABYTES * MEGABYTE
    # Where live classes are kept, if not in this process.
    redis: str = ""
    # Where R is kept, and mirrors to fetch it and its packages from.
    cache: Path | None = None
    r_source: str = ""
    r_packages: str = ""

    @classmethod
    def from_environment(cls) -> "Settings":
        return cls(
            data=_folder("ODDSMITH_DATA"),
            lessons=_folder("ODDSMITH_LESSONS"),
            show=_items("ODDSMITH_SHOW"),
            solutions_from=tuple(map(_release, _items("ODDSMITH_SOLUTIONS_FROM"))),
            plan_key=_chosen("ODDSMITH_PLAN_KEY").strip(),
            upload_memory=_upload_memory(_chosen("ODDSMITH_UPLOAD_MEMORY")),
            redis=_redis(_chosen("ODDSMITH_REDIS")),
            cache=_folder("ODDSMITH_CACHE"),
            r_source=_chosen("ODDSMITH_R_SOURCE"),
            r_packages=_chosen("ODDSMITH_R_PACKAGES"),
        )

    def withheld_until(self, lesson: str) -> datetime | None:
        """When this lesson's solutions appear, if that is still to come.

        Practice is not handed in, so only a date of its own withholds its answers.
        """
        dates = dict(self.solutions_from)
        date = dates.get(lesson, None if lesson == PRACTICE else dates.get(EVERY_LESSON))
        return date if date and date > datetime.now(date.tzinfo) else None

    def check_folders(self) -> None:
        for folder in (self.data, self.lessons):
            if folder and not folder.is_dir():
                raise InputError(f"There is no folder at {folder}.")


def prefer(source: Mapping[str, object]) -> None:
    """From now on, choices are looked up here before the environment."""
    _sources.insert(0, source)


def typed_path(text: str) -> Path:
    """Windows' shells leave ~ to the program, as any shell does within quotes or after =."""
    # Path.expanduser would raise on a file such as ~notes.txt.
    return Path(os.path.expanduser(text))  # noqa: PTH111


def withheld_sentence(until: datetime) -> str:
    """Names the zone, since a student's clock need not be the server's."""
    offset = f"{until:%z}".replace("-", "−")
    zone = f"UTC{offset[:3]}:{offset[3:5]}" if until.utcoffset() else "UTC"
    return (
        f"Code and worked answers appear on {until:%B} {until.day}, {until:%Y at %H:%M} ({zone})."
    )


def _chosen(variable: str) -> str:
    return next((_as_text(source[variable]) for source in _sources if variable in source), "")


def _as_text(value: object) -> str:
    """A TOML value, as it would be written in an environment variable."""
    match value:
        case Mapping():
            return ",".join(f"{key}={_as_text(item)}" for key, item in value.items())
        case list():
            return ",".join(map(_as_text, value))
    return str(value)


def _folder(variable: str) -> Path | None:
    return typed_path(text) if (text := _chosen(variable)) else None


def _items(variable: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, _chosen(variable).split(","))))


def _release(text: str) -> tuple[str, datetime]:
    lesson, _, written = text.rpartition("=")
    try:
        date = datetime.fromisoformat(written.strip())
    except ValueError:
        raise InputError(
            f"“{written}” is not a date. Write 2027-03-01 or 2027-03-01T09:00."
        ) from None
    zone = date.tzinfo or min(max(date, _EARLIEST), _LATEST).astimezone().tzinfo
    return lesson.strip(), date.replace(tzinfo=zone)


def _upload_memory(written: str) -> int:
    megabytes, least = written.strip() or str(UPLOAD_MEGABYTES), MAX_BYTES // MEGABYTE
    if not megabytes.isdecimal() or int(megabytes) < least:
        raise InputError(
            f"The upload memory cannot be “{megabytes}”. Write a whole number of megabytes, "
            f"at least {least}, the size of the largest upload."
        )
    return int(megabytes) * MEGABYTE


def _redis(written: str) -> str:
    """The refusal does not repeat the address, which may hold a password."""
    scheme, _, rest = written.strip().partition("://")
    if not scheme:
        return ""
    address = f"{scheme.replace('valkey', 'redis')}://{rest}"
    with suppress(ValueError):
        parts = urlsplit(address)
        if rest and parts.scheme in ("redis", "rediss", "unix") and parts.port != 0:
            return address
    raise InputError("That is not an address for Redis or Valkey. Write redis://HOST:6379.")
