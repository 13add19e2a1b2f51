"""The R that makes webR behave like a student's desktop, and that the page then calls."""

from functools import cache
from pathlib import Path

from oddsmith.basics.limits import R_MEGABYTES
from oddsmith.r.reporting import program

FOLDER = Path(__file__).parent / "browser"


@cache
def browser_program() -> str:
    """One R expression. Its value is the environment of session.R and the files beside it."""
    parts = "\n".join(file.read_text(encoding="utf-8") for file in sorted(FOLDER.glob("*.R")))
    given = f"runner <- {program()}\nlimits <- list(megabytes = {R_MEGABYTES})"
    return f"local({{\n{given}\n{parts}\nstart()\nenvironment()\n}}, new.env(parent = baseenv()))\n"
