"""Fetches the editor, webR and R's packages. Each is in the cache whole or not at all."""

import gzip
import re
import shutil
import tarfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path, PurePosixPath

from filelock import FileLock

from oddsmith.basics.errors import InputError
from oddsmith.basics.settings import NOWHERE, Settings
from oddsmith.basics.wording import listed
from oddsmith.r.cache import CONTRIB, EDITOR, PACKAGES, PACKED, WEBR, Cache
from oddsmith.r.fetching import Say, fetch_pinned
from oddsmith.r.repository import copy_packages, held

REPOSITORY = "https://repo.r-wasm.org"
# webR's notes for programmers, and its builds for Node.
UNUSED = (".ts", ".map", ".cjs", ".mjs")
# Each fills in a piece, given an empty folder to work in.
Steps = dict[str, Callable[[Path], None]]


def install(cache: Cache, settings: Settings, say: Say, more: Sequence[str] = ()) -> list[str]:
    """Gives a sentence for each piece that could not be fetched. `more` names other packages."""
    lacking = partial(_lacking, cache, settings, say, [*PACKAGES, *more])
    try:
        if not lacking():
            return []
        cache.root.mkdir(parents=True, exist_ok=True)
        # Another copy of the app may be at it too, and have done it all by the time we get a turn.
        with FileLock(cache.root / "lock"):
            tries = [_attempt(*step, cache.root / "scratch", say) for step in lacking().items()]
    except OSError as error:
        return [
            f"The cache, {cache.root}, cannot be written ({error.strerror}). "
            "Name another folder in ODDSMITH_CACHE."
        ]
    return [problem for problem in tries if problem]


def summary(cache: Cache) -> str:
    if not cache.holds():
        return "Students can save code but not run it until `oddsmith install-r` succeeds."
    if names := [name for name in PACKAGES if not cache.holds([name])]:
        return (
            f"R is in {cache.root}. Students have base R, but not {listed(names, 99, 'or')} "
            "until `oddsmith install-r` can fetch them."
        )
    return f"R is in {cache.root}, with its packages."


def _lacking(cache: Cache, settings: Settings, say: Say, packages: list[str]) -> Steps:
    steps: Steps = {}
    if settings.r_source != NOWHERE:
        if not cache.editor.is_dir():
            steps["the code editor"] = partial(_add_editor, cache, settings.r_source, say)
        if not cache.webr.is_dir():
            steps["R (38 MB)"] = partial(_add_webr, cache, settings.r_source, say)
    index = held(cache.packages)
    names = [name for name in dict.fromkeys(packages) if name not in index]
    if names and settings.r_packages != NOWHERE:
        source = f"{(settings.r_packages or REPOSITORY).rstrip('/')}/{CONTRIB}"
        steps[listed(names, 99)] = partial(copy_packages, names, source, cache.packages, say=say)
    return steps


def _attempt(what: str, step: Callable[[Path], None], scratch: Path, say: Say) -> str:
    say(f"Fetching {what}, once, for students' browsers…")
    # An install that was killed leaves this behind.
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    try:
        step(scratch)
    except InputError as error:
        return f"While fetching {what}: {error}"
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    say(f"Installed {what}.")
    return ""


def _add_webr(cache: Cache, source: str, say: Say, scratch: Path) -> None:
    [file] = fetch_pinned([WEBR], source, scratch, say)
    say("  unpacking")
    with tarfile.open(file) as archive:
        for member in archive:
            path = PurePosixPath(member.name)
            if path.suffix not in UNUSED and (content := archive.extractfile(member)):
                name = path.as_posix().removeprefix("package/").removeprefix(f"{WEBR.take}/")
                _keep(scratch / "whole" / name, content.read())
    (scratch / "whole").rename(cache.webr)


def _add_editor(cache: Cache, source: str, say: Say, scratch: Path) -> None:
    for pin, file in zip(EDITOR, fetch_pinned(EDITOR, source, scratch, say), strict=True):
        with tarfile.open(file) as archive:
            content = archive.extractfile(f"package/{pin.take}")
            module = content.read().decode() if content else ""
        # A browser cannot find a module by its package's name.
        for other in EDITOR:
            found = rf"""^((?:import|export) .* from )['"]{re.escape(other.name)}['"]"""
            module = re.sub(found, rf"\1'./{other.flat_name}.js'", module, flags=re.MULTILINE)
        _keep(scratch / "whole" / f"{pin.flat_name}.js", module.encode())
    (scratch / "whole").rename(cache.editor)


def _keep(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    if file.suffix != ".gz":
        file.with_name(file.name + PACKED).write_bytes(gzip.compress(content, 6))
