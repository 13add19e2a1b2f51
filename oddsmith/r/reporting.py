"""The R that runs a student's code as a console would, and reports what it produced."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "report"


@cache
def program() -> str:
    """One R expression, whose value is a list of the functions `console` and `report`.

    They see base R only, so nothing that a student defines or removes can change them.
    """
    parts = "\n".join(file.read_text(encoding="utf-8") for file in sorted(FOLDER.glob("*.R")))
    ending = "list(console = console, report = report)"
    return f"base::local({{\n{parts}\n{ending}\n}}, base::new.env(parent = base::baseenv()))\n"
