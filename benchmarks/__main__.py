"""`make bench`. Each part prints a Markdown table. Run it on an otherwise idle machine."""

import argparse
import importlib

PARTS = {
    "interaction": "Oddsmith, Shiny and plain Streamlit in Chromium",
    "api": "fitting against R; grading; simulations",
    "classroom": "100 students in a usual class, beside the largest files, and all doing one thing",
    "live": "a live class of 200: answers to the projector, and a step change to every phone",
    "r": "R in the browser against bare webR, and 100 students at work who all fetch it",
    "soak": "100 students for 20 minutes",
    "capacity": "the most students at a p95 of one second, on one copy and on two",
    "memory": "20 visitors who each upload 46 MB, and one who replaces an upload ten times",
    "tour": "every lesson step and every part of the workbench, in Chromium",
    "wide": "every exhibit, format, download and command, on 100 and 250,000 rows",
}
USUAL = ["interaction", "api", "classroom", "live", "r"]

about = "\n".join(f"  {name:12} {text}" for name, text in PARTS.items())
parser = argparse.ArgumentParser(
    "make bench ARGS=", epilog=about, formatter_class=argparse.RawTextHelpFormatter
)
parser.add_argument("parts", nargs="*", help=f"by default: {' '.join(USUAL)}")
for part in parser.parse_args().parts or USUAL:
    if part not in PARTS:
        parser.error(f"there is no part called {part}")
    module, function = ("classroom", part) if part in ("soak", "capacity") else (part, "run")
    getattr(importlib.import_module(f"benchmarks.{module}"), function)()
