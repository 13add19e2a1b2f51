"""What the instructor is told as the server starts, by whichever command."""

import sys

from oddsmith.basics.errors import InputError
from oddsmith.basics.settings import EVERY_LESSON, PRACTICE, Settings
from oddsmith.course.library import lesson_folders, library, offered_folders
from oddsmith.datasets.catalog import catalog, served


def check_setup() -> None:
    """Stops on a setting that would silently do nothing."""
    settings = Settings.from_environment()
    settings.check_folders()
    if settings.lessons and not lesson_folders(settings.lessons):
        raise InputError(f"There is no lesson.toml in {settings.lessons}, or in its folders.")
    for name in (*settings.show, *dict(settings.solutions_from)):
        if name not in (EVERY_LESSON, PRACTICE, *offered_folders(settings)):
            raise InputError(
                f"There is no lesson called {name} on offer. A lesson is named by its folder."
            )
    # An original that is the wrong file is refused as it is read.
    for key in catalog():
        served(key)


def report_setup() -> None:
    for name, problems in library().broken.items():
        print(f"The lesson {name} is not shown:", *problems, sep="\n  ", file=sys.stderr)
    for key, entry in catalog().items() if Settings.from_environment().data else ():
        if entry.original:
            status = "not found, so its stand-in is used" if served(key).simulated else "in use"
            print(f"{entry.original}: {status}", flush=True)
