"""The lessons on offer: the bundled ones and the instructor's own."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from oddsmith.basics.errors import InputError
from oddsmith.basics.settings import BUNDLE, PRACTICE, Settings
from oddsmith.course.content import Lesson
from oddsmith.course.faults import LessonError, Place
from oddsmith.course.lesson_files import MANIFEST, read_lesson
from oddsmith.course.trial import distinct, opening_faults

LESSONS = BUNDLE / "lessons"
PAGE_ADDRESSES = ("home", "workbench", "my-work", "gradebook", "glossary")
SERVER_ADDRESSES = ("static", "media", "component", "app", "auth", "join")


@dataclass(frozen=True)
class Library:
    """A lesson with a fault is left out of `lessons` and is explained in `broken`."""

    lessons: dict[str, Lesson]
    broken: dict[str, list[LessonError]]

    @property
    def addresses(self) -> list[str]:
        """A broken lesson keeps its page, to explain itself, unless its name is the fault."""
        return [*self.lessons, *filter(_is_address, self.broken)]


def lesson_folders(folder: Path) -> list[Path]:
    """The folder itself if it is a lesson, otherwise the lessons directly inside it."""
    if (folder / MANIFEST).exists():
        return [folder]
    return sorted(path.parent for path in folder.glob(f"*/{MANIFEST}"))


def _is_address(name: str) -> bool:
    is_taken = name in (PRACTICE, *PAGE_ADDRESSES, *SERVER_ADDRESSES)
    return not is_taken and bool(re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", name))


def check_address(folder: Path) -> None:
    name = folder.resolve().name
    if not _is_address(name) and folder.resolve() != LESSONS / PRACTICE:
        raise InputError(
            f"The folder's name is the lesson's address, and “{name}” cannot be one. Use letters, "
            "digits, - and _, and not the name of one of the app's own pages."
        )


@cache
def load(folder: Path) -> tuple[Lesson | None, list[LessonError]]:
    lesson, problems = read_lesson(folder)
    try:
        check_address(folder)
    except InputError as error:
        return None, [LessonError(Place(folder / MANIFEST), str(error)), *problems]
    return lesson, problems


def offered_folders(settings: Settings) -> dict[str, Path]:
    """By address. An instructor's lesson replaces a bundled one of the same name."""
    own = lesson_folders(settings.lessons) if settings.lessons else []
    folders = {folder.name: folder for folder in lesson_folders(LESSONS) if folder.name != PRACTICE}
    folders |= {folder.resolve().name: folder for folder in own}
    return {name: folders[name] for name in settings.show or folders if name in folders}


def library() -> Library:
    return _library(Settings.from_environment())


@cache
def _library(settings: Settings) -> Library:
    lessons, broken, show = [], {}, settings.show
    for name, folder in offered_folders(settings).items():
        lesson, problems = _tried(folder, settings.data)
        if lesson and not problems:
            lessons.append(lesson)
        else:
            broken[name] = problems
    lessons.sort(key=lambda lesson: (show.index(lesson.id) if show else lesson.order, lesson.id))
    return Library({lesson.id: lesson for lesson in lessons}, broken)


@cache
def _tried(folder: Path, data: Path | None) -> tuple[Lesson | None, list[LessonError]]:
    """`data` is part of the cache's key, since the steps are worked out on the served data."""
    lesson, problems = load(folder)
    faults = (fault for step in (lesson.steps if lesson else ()) for fault in opening_faults(step))
    return lesson, distinct([*problems, *faults])
