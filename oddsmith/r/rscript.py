"""Reports on an author's examples with the R on this computer. No student's code comes here."""

import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_EXAMPLE_SECONDS
from oddsmith.r.reporting import program

# One process runs them all. Each starts from the objects that its `earlier` code left.
RUNNER = """local({
  reporter <- eval(parse("program.R", encoding = "UTF-8"))
  here <- getwd()
  text <- function(file) {
    paste(readLines(file.path(here, file), encoding = "UTF-8"), collapse = "\\n")
  }
  usual <- list(path = search(), options = options())
  start <- function(objects) {
    setwd(file.path(here, "data"))
    for (name in setdiff(search(), usual$path)) detach(name, character.only = TRUE, force = TRUE)
    options(usual$options)
    rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())
    list2env(objects, globalenv())
    graphics.off()
    pdf(NULL)
  }
  start(list())
  eval(parse(text = text("setup.R")), globalenv())
  tables <- as.list(globalenv())
  for (case in list.files(here, "^[0-9]+$")) {
    start(tables)
    for (file in list.files(file.path(here, case), "^earlier")) {
      reporter$console(text(file.path(case, file)))
    }
    found <- reporter$report(text(file.path(case, "code.R")))
    writeLines(found$json, file.path(here, case, "report.json"), useBytes = TRUE)
    writeLines(as.character(found$error$message), file.path(here, case, "error.txt"))
  }
}, new.env(parent = as.environment("package:stats")))
"""


@dataclass(frozen=True)
class Case:
    code: str
    earlier: Sequence[str] = ()


@dataclass(frozen=True)
class Outcome:
    report: str
    error: str


def run_cases(
    rscript: str, files: Mapping[str, bytes], setup: str, cases: Sequence[Case]
) -> list[Outcome]:
    """It is shorter than `cases` if one of them ended R or ran out of time."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        texts = {"run.R": RUNNER, "program.R": program(), "setup.R": setup}
        for index, case in enumerate(cases):
            texts[f"{index:05}/code.R"] = case.code
            texts |= {f"{index:05}/earlier{n:05}.R": code for n, code in enumerate(case.earlier)}
        contents = {path: f"{text}\n".encode() for path, text in texts.items()}
        for path, content in (contents | {f"data/{n}": c for n, c in files.items()}).items():
            (folder / path).parent.mkdir(exist_ok=True)
            (folder / path).write_bytes(content)
        (folder / "data").mkdir(exist_ok=True)
        _run(rscript, folder)
        done = sorted(path.parent for path in folder.glob("[0-9]*/error.txt"))
        return [Outcome(_read(case / "report.json"), _read(case / "error.txt")) for case in done]


def _run(rscript: str, folder: Path) -> None:
    quiet = subprocess.DEVNULL
    command = [rscript, "--vanilla", "run.R"]
    try:
        subprocess.run(
            command,
            cwd=folder,
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
            timeout=MAX_EXAMPLE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return
    except OSError as error:
        raise InputError(f"{rscript} could not be run: {error}.") from error


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace").strip()
