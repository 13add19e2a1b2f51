"""Copies R packages, with all that they need, into a small repository of our own."""

import hashlib
import re
import tarfile
import zlib
from collections.abc import Iterable
from email.parser import HeaderParser
from pathlib import Path

from oddsmith.basics.errors import InputError
from oddsmith.r.fetching import Say, download

Index = dict[str, dict[str, str]]
# R itself, and the packages that come with it.
BUILT_IN = {
    *("R", "base", "compiler", "datasets", "graphics", "grDevices", "grid", "methods"),
    *("parallel", "splines", "stats", "stats4", "tcltk", "tools", "utils", "webr"),
}
NEEDS = ("Depends", "Imports")


def index_text(folder: Path) -> str:
    try:
        return (folder / "PACKAGES").read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def held(folder: Path) -> Index:
    """In our repository, a package is listed only once all that it needs has arrived."""
    blocks = re.split(r"\n\s*\n", index_text(folder).strip())
    records = (dict(HeaderParser().parsestr(block)) for block in blocks)
    # The two make a file's name.
    return {
        record["Package"]: record
        for record in records
        if re.fullmatch(r"[\w.]+ [\d.-]+", f"{record.get('Package')} {record.get('Version')}")
    }


def with_needs(names: Iterable[str], index: Index) -> list[str]:
    found = list(dict.fromkeys(names))
    for name in found:
        if name not in index:
            raise InputError(f"The repository has no package called {name}.")
        listed = ",".join(index[name].get(field, "") for field in NEEDS)
        needs = re.findall(r"[\w.]+", re.sub(r"\(.*?\)", "", listed, flags=re.DOTALL))
        found += [need for need in dict.fromkeys(needs) if need not in {*found, *BUILT_IN}]
    return found


def copy_packages(names: list[str], address: str, folder: Path, scratch: Path, say: Say) -> None:
    """Whatever the wanted packages need is brought up to date with them."""
    download(f"{address}/PACKAGES", scratch / "PACKAGES", say)
    offered, index = held(scratch), held(folder)
    folder.mkdir(parents=True, exist_ok=True)
    problems = []
    for wanted in names:
        try:
            records = {name: offered[name] for name in with_needs([wanted], offered)}
            for record in records.values():
                _copy(record, address, folder, scratch, say)
        except InputError as error:
            problems.append(str(error))
        else:
            index |= records
            _write_index(index, scratch / "PACKAGES")
            (scratch / "PACKAGES").replace(folder / "PACKAGES")
    if problems:
        raise InputError(" ".join(dict.fromkeys(problems)))


def _copy(record: dict[str, str], address: str, folder: Path, scratch: Path, say: Say) -> None:
    file = f"{record['Package']}_{record['Version']}.tgz"
    if not (folder / file).is_file():
        say(f"  {record['Package']} {record['Version']}")
        download(f"{address}/{file}", scratch / file, say)
        _check(scratch / file, record)
        (scratch / file).replace(folder / file)


def _check(file: Path, record: dict[str, str]) -> None:
    digest = hashlib.md5(file.read_bytes(), usedforsecurity=False).hexdigest()
    try:
        with tarfile.open(file, "r:gz") as archive:
            is_package = f"{record['Package']}/DESCRIPTION" in archive.getnames()
    except (tarfile.TarError, EOFError, OSError, zlib.error):
        is_package = False
    if not is_package or record.get("MD5sum", digest) != digest:
        raise InputError(f"The copy of {file.name} that arrived is damaged.")


def _write_index(index: Index, file: Path) -> None:
    fields = ("Package", "Version", *NEEDS)
    blocks = (
        "".join(
            f"{field}: {' '.join(record[field].split())}\n" for field in fields if field in record
        )
        for record in index.values()
    )
    file.write_text("\n".join(blocks), encoding="utf-8", newline="\n")
