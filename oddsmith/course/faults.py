"""A fault in a lesson, and where to find it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from oddsmith.basics.errors import InputError


@dataclass(frozen=True)
class Place:
    file: Path
    line: int = 1

    def down(self, lines: int) -> "Place":
        return Place(self.file, self.line + lines)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class LessonError(InputError):
    def __init__(self, place: Place, reason: str) -> None:
        super().__init__(f"{place}: {reason}")
        self.place, self.reason = place, reason


@contextmanager
def blamed_on(place: Place) -> Iterator[None]:
    """Turns whatever an author's input causes into an error that names the place."""
    try:
        yield
    except LessonError:
        raise
    except InputError as error:
        raise LessonError(place, str(error)) from error
    except Exception as error:
        raise LessonError(place, f"This could not be worked out: {error}.") from error
