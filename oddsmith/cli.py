"""The `oddsmith` command."""

import argparse
import inspect
import io
import os
import shutil
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import UPLOAD_MEGABYTES
from oddsmith.basics.settings import BUNDLE, Settings, typed_path

TEMPLATE = Path(__file__).parent / "course" / "template"


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows a redirected stdout cannot otherwise hold every name or minus sign.
        sys.stdout.reconfigure(encoding="utf-8")
    options = _parser().parse_args(arguments)
    try:
        _apply_settings(options)
        return options.run(options)
    except InputError as error:
        print(f"oddsmith: {error}", file=sys.stderr)
        return 1


def _parser() -> argparse.ArgumentParser:
    # Suppressed defaults let these stand before or after the command.
    folders = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    folders.add_argument(
        "--data", metavar="DIR", type=typed_path, help="the course's own data files"
    )
    folders.add_argument(
        "--lessons",
        metavar="DIR",
        type=typed_path,
        help="a lesson of your own, or a folder of them",
    )

    parser = argparse.ArgumentParser("oddsmith", description="Serves Oddsmith.", parents=[folders])
    parser.add_argument(
        "--host", metavar="H", default="localhost", help="0.0.0.0 lets others on the network in"
    )
    parser.add_argument("--port", metavar="N", type=int)
    parser.add_argument("--prefix", metavar="PATH", help="serve under this path, behind a proxy")
    parser.add_argument("--show", metavar="A,B", help="offer only these lessons, in this order")
    parser.add_argument(
        "--solutions-from",
        metavar="[LESSON=]DATE",
        action="append",
        help="withhold code and worked answers until then",
    )
    parser.add_argument(
        "--plan-key", metavar="KEY", help="opens a plan's answers while solutions are withheld"
    )
    parser.add_argument(
        "--upload-memory",
        metavar="MB",
        help=f"memory for all visitors' uploads together; by default, {UPLOAD_MEGABYTES}",
    )
    parser.add_argument(
        "--redis", metavar="URL", help="keep live classes in Redis or Valkey, for several copies"
    )
    parser.set_defaults(run=_serve)
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")

    check = commands.add_parser("check", help="find the faults in lessons", parents=[folders])
    check.add_argument("folder", metavar="DIR", type=typed_path, nargs="?")
    check.set_defaults(run=_check)

    new = commands.add_parser("new", help="write a small working lesson into DIR")
    new.add_argument("folder", metavar="DIR", type=typed_path)
    new.set_defaults(run=_new)

    grade = commands.add_parser("grade", help="print hand-ins' grades as CSV", parents=[folders])
    grade.add_argument("path", metavar="PATH", type=typed_path, help="a file, a folder or a zip")
    grade.add_argument("--lesson", metavar="ID", help="by default, pre-class")
    grade.add_argument(
        "--late-penalty", metavar="SHARE", type=float, help="from 0 to 1; by default, 0.25"
    )
    grade.add_argument(
        "--require-code", action="store_true", help="give credit only where there is R code"
    )
    grade.add_argument("--details", action="store_true", help="add real names, code and checks")
    grade.add_argument(
        "--roster", metavar="FILE", type=typed_path, help="Canvas's export of its gradebook"
    )
    grade.set_defaults(run=_grade)

    install = commands.add_parser("install-r", help="fetch the R that runs in students' browsers")
    install.add_argument("packages", metavar="PACKAGE", nargs="*", help="more R packages to fetch")
    install.set_defaults(run=_install_r)

    reference = commands.add_parser("reference", help="list what a lesson can use")
    reference.set_defaults(run=_reference)
    return parser


def _apply_settings(options: argparse.Namespace) -> None:
    for name in ("data", "lessons"):
        if folder := getattr(options, name, None):
            os.environ[f"ODDSMITH_{name.upper()}"] = str(folder.resolve())
    if options.show:
        os.environ["ODDSMITH_SHOW"] = options.show
    if options.solutions_from:
        os.environ["ODDSMITH_SOLUTIONS_FROM"] = ",".join(options.solutions_from)
    if options.plan_key:
        os.environ["ODDSMITH_PLAN_KEY"] = options.plan_key
    if options.redis:
        os.environ["ODDSMITH_REDIS"] = options.redis
    if options.upload_memory:
        os.environ["ODDSMITH_UPLOAD_MEMORY"] = options.upload_memory


def _serve(options: argparse.Namespace) -> int:
    from streamlit.web.cli import main as streamlit

    # Its patches must be in place for Streamlit's banner, which is printed before app.py is read.
    import oddsmith.ui.server  # noqa: F401
    from oddsmith.course.startup import check_setup

    # The server checks too, but would say so in a traceback.
    check_setup()
    flags = {"address": options.host, "port": options.port, "baseUrlPath": options.prefix}
    given = [f"--server.{name}={value}" for name, value in flags.items() if value is not None]
    # Going through Streamlit's own command is what loads the theme beside app.py.
    streamlit(["run", str(BUNDLE / "app.py"), *given], prog_name="oddsmith")
    return 0


def _check(options: argparse.Namespace) -> int:
    from oddsmith.basics.wording import counted
    from oddsmith.course.checking import check_folder
    from oddsmith.course.library import LESSONS, lesson_folders

    settings = Settings.from_environment()
    settings.check_folders()
    root = options.folder or settings.lessons or LESSONS
    if not (folders := lesson_folders(root)):
        raise InputError(f"There is no lesson.toml in {root}, or in its folders.")
    if not (rscript := shutil.which("Rscript")):
        print("Rscript was not found, so the answers to coding tasks were not run.")
    problems = [fault for folder in folders for fault in check_folder(folder, rscript=rscript)]
    for problem in problems:
        print(problem)
    print(f"{counted(len(folders), 'lesson')} checked, {counted(len(problems), 'problem')} found.")
    return int(bool(problems))


def _new(options: argparse.Namespace) -> int:
    from oddsmith.course.library import check_address

    folder = options.folder
    check_address(folder)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is in use already. Name a new or empty folder.")
    try:
        shutil.copytree(TEMPLATE, folder, dirs_exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder} could not be written: {error.strerror}.") from None
    print(f"Wrote a lesson in {folder}. Edit its files, then:")
    # Double quotes keep a path whole in every system's shell.
    print(f'  oddsmith check "{folder}"\n  oddsmith --lessons "{folder}"')
    return 0


def _grade(options: argparse.Namespace) -> int:
    from oddsmith.basics.wording import listed
    from oddsmith.course.library import load, offered_folders
    from oddsmith.gradebook.mark_sheets import detailed_sheet, plain_sheet
    from oddsmith.gradebook.marks import LATE_PENALTY, USUAL_LESSON, mark_class
    from oddsmith.gradebook.submissions import open_path

    penalty = LATE_PENALTY if options.late_penalty is None else options.late_penalty
    if not 0 <= penalty <= 1:
        raise InputError("The late penalty is a share from 0 to 1. Write 25% as 0.25.")
    settings = Settings.from_environment()
    settings.check_folders()
    name, folders = options.lesson or USUAL_LESSON, offered_folders(settings)
    if name not in folders:
        raise InputError(f"There is no lesson called {name}. Try {listed(folders, 99, 'or')}.")
    # Grading shows no step, so the lesson is read and not worked out.
    lesson, problems = load(folders[name])
    if problems or not lesson:
        raise InputError(f"The lesson {name} has a fault. {problems[0]}")
    pile = open_path(options.path, options.roster)
    marking = mark_class(pile, lesson, penalty, require_code=options.require_code)
    for label, remarks in (("Not graded", marking.not_graded), ("Check", marking.to_check)):
        for remark in remarks:
            print(f"{label}: {remark.file}: {remark.text}", file=sys.stderr)
    for mark in marking.waiting:
        if not mark.submission.file:
            print(f"No file: {mark.name}", file=sys.stderr)
    if options.details or options.roster:
        print(detailed_sheet(marking.marks, penalty, lesson), end="")
    else:
        print(plain_sheet(marking.marks, penalty), end="")
    if not marking.marks:
        raise InputError(f"Nothing in {options.path} could be graded.")
    return 0


def _install_r(options: argparse.Namespace) -> int:
    from oddsmith.r.cache import Cache
    from oddsmith.r.installing import install, summary

    cache, say = Cache.chosen(), partial(print, flush=True)
    for problem in install(cache, Settings.from_environment(), say, options.packages):
        print(problem, file=sys.stderr)
    print(summary(cache))
    # The handout's packages are optional, but those that were asked for by name are not.
    return int(not cache.holds(options.packages))


def _reference(options: argparse.Namespace) -> int:
    from oddsmith.topics.registry import EXHIBITS, FUNCTIONS

    for title, offered in (("Exhibits", EXHIBITS), ("Functions", FUNCTIONS)):
        print(f"{title}\n")
        for name, function in sorted(offered.items()):
            parameters = inspect.signature(function).parameters.values()
            arguments = ", ".join(str(p.replace(annotation=p.empty)) for p in parameters)
            about = (inspect.getdoc(function) or "").split("\n")[0]
            print(f"  {name}({arguments})\n      {about}".rstrip())
        print()
    return 0
