"""Runs listings in real R and Python, and checks them against the output that we display."""

import contextlib
import io
import re
import subprocess
import sys
import warnings
from importlib import metadata
from pathlib import Path
from unittest.mock import patch

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

MARK = "<<< next listing >>>"
NUMBER = re.compile(r"(?<![\w.])(-?\d+(?:\.\d*)?(?:e[-+]?\d+)?)(?!\w)")
# The lines with which a listing admits that it leaves some output out.
OMISSION = re.compile(r"\.\.\. and then |# The code prints numbers here")
# Oddsmith follows R 4.3, which stopped printing these.
OLD_RESIDUALS = re.compile(r"Deviance Residuals: \n.*?\n\n", re.DOTALL)
# A figure that is 0 on paper comes out as some such size.
NOISE = 1e-13
REQUIREMENTS = Path(__file__).parents[2] / "requirements.txt"


def r_outputs(scripts, folder, run_r, locale="English"):
    """What each script prints. They share one R process, but no variables."""
    for index, script in enumerate(scripts):
        (Path(folder) / f"listing_{index}.R").write_text(script, encoding="utf-8")
    driver = f"""
        pdf(NULL)
        options(useFancyQuotes = FALSE)
        for (file in sprintf("listing_%d.R", seq_len({len(scripts)}) - 1)) {{
          cat("{MARK}")
          tryCatch(
            source(file, local = new.env(), print.eval = TRUE, encoding = "UTF-8"),
            error = function(e) stop(file, ": ", conditionMessage(e), "\\n",
                                     paste(readLines(file), collapse = "\\n"))
          )
          # Each script must load its own packages.
          if ("package:ggplot2" %in% search()) detach("package:ggplot2")
        }}
    """
    return run_r(driver, folder, locale).split(MARK)[1:]


def python_output(script, folder):
    printed = io.StringIO()
    with (
        contextlib.chdir(folder),
        contextlib.redirect_stdout(printed),
        patch("plotly.basedatatypes.BaseFigure.show"),
        warnings.catch_warnings(action="ignore"),
    ):
        try:
            exec(compile(script, "listing.py", "exec"), {"__name__": "__main__"})
        except Exception as error:
            error.add_note(script)
            raise
    return printed.getvalue()


def required_distributions():
    """What installing requirements.txt brings, however indirectly."""
    lines = (line.partition("#")[0].strip() for line in REQUIREMENTS.read_text().splitlines())
    waiting, found = [(Requirement(line), "") for line in lines if line], set()
    while waiting:
        wanted, asked_with = waiting.pop()
        if wanted.marker and not wanted.marker.evaluate({"extra": asked_with}):
            continue
        for extra in ("", *wanted.extras):
            if (key := (canonicalize_name(wanted.name), extra)) not in found:
                found.add(key)
                waiting += [(Requirement(r), extra) for r in metadata.requires(wanted.name) or ()]
    return {name for name, _ in found}


def run_with_requirements_only(scripts, folder):
    """Runs Python scripts where no other package, not even ours, can be imported."""
    required = required_distributions()
    hidden = {"oddsmith"} | {
        module
        for module, owners in metadata.packages_distributions().items()
        if required.isdisjoint(map(canonicalize_name, owners))
    }
    driver = f"""
import sys
sys.modules.update(dict.fromkeys({sorted(hidden - set(sys.stdlib_module_names))}))
import plotly.basedatatypes
plotly.basedatatypes.BaseFigure.show = lambda figure: figure.to_html(include_plotlyjs=False)
for script in {list(scripts)!a}:
    exec(script, {{"__name__": "__main__"}})
"""
    command = [sys.executable, "-X", "utf8", "-"]
    return subprocess.run(command, input=driver, cwd=folder, capture_output=True, encoding="utf-8")


def agrees(shown, printed):
    """Listings copy the console's rounding, so only the spelling may differ, as in 3 and 3.0."""
    ours, theirs = float(shown), float(printed)
    return ours == theirs or max(abs(ours), abs(theirs)) < NOISE


def same_line(shown, printed):
    """The same words and numbers in the same order, however they are spaced."""
    ours, theirs = NUMBER.split(shown), NUMBER.split(printed)
    words = [[text.split() for text in pieces[::2]] for pieces in (ours, theirs)]
    return words[0] == words[1] and all(map(agrees, ours[1::2], theirs[1::2]))


def assert_same_output(shown, printed, script=""):
    """Line for line. Our comments are not printed, and an omission stands for one line or more."""
    lines = [line for line in OLD_RESIDUALS.sub("", printed).splitlines() if line.strip()]
    both = f"\n\n{script}\nShown:\n{shown}\n\nPrinted:\n{printed}"
    # How many of the printed lines the shown ones could have accounted for so far.
    places = {0}
    for line in shown.splitlines():
        if OMISSION.match(line):
            places = set(range(min(places) + 1, len(lines) + 1))
        elif line.strip() and not line.startswith("# "):
            places = {i + 1 for i in places if i < len(lines) and same_line(line, lines[i])}
        assert places, f"{line!r} is not printed at that place.{both}"
    assert len(lines) in places, f"{lines[max(places)]!r} is printed but not shown.{both}"


def assert_reproduces(listings, folder, run_r):
    """`folder` must hold the listings' data files. Gives back what R and Python printed."""
    listings = list(listings)
    assert listings, "There is no listing to check."
    scripts = [listing.r for listing in listings]
    in_r, in_c = (r_outputs(scripts, folder, run_r, locale) for locale in ("English", "C"))
    in_python = [python_output(listing.python, folder) for listing in listings]
    for listing, r, r_in_c, python in zip(listings, in_r, in_c, in_python, strict=True):
        assert_same_output(listing.r_output, r_in_c, listing.r)
        assert_same_output(listing.r_output, r, listing.r)
        assert_same_output(listing.python_output, python, listing.python)
    return list(zip(in_r, in_python, strict=True))
