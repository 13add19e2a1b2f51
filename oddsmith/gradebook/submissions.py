"""Opens the files and zips that an instructor drops in. All of it happens in memory."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path, PurePosixPath

from oddsmith.basics import limits
from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MEGABYTE
from oddsmith.course.hand_in_lines import one_line
from oddsmith.course.scripts import Script, read_script
from oddsmith.gradebook.canvas import sender_of
from oddsmith.gradebook.roster import Roster, read_roster
from oddsmith.tables.decoding import decode

_DOCUMENTS = {
    ".doc": "a Word document",
    ".docx": "a Word document",
    ".pdf": "a PDF",
    ".rtf": "rich text",
    ".html": "a web page",
    ".zip": "a zip inside the download",
}
_LITTER = (".ds_store", "thumbs.db", "desktop.ini", ".rhistory", ".rdata")
_BY_HAND = "Open it and grade it yourself, or ask for a .txt file."
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


@dataclass(frozen=True)
class Submission:
    file: str
    script: Script
    digest: bytes


@dataclass(frozen=True)
class Remark:
    """What the instructor should know about a file."""

    file: str
    text: str


@dataclass
class Pile:
    """Every file ends up in one of the three, apart from what operating systems leave about."""

    submissions: list[Submission] = field(default_factory=list)
    unreadable: list[Remark] = field(default_factory=list)
    rosters: dict[str, Roster] = field(default_factory=dict)
    bytes_read: int = 0

    @property
    def roster(self) -> Roster:
        return {key: name for roster in self.rosters.values() for key, name in roster.items()}


def open_files(files: Iterable[tuple[str, bytes]]) -> Pile:
    pile = Pile()
    for name, raw in files:
        try:
            # A zip that one student handed in would lose their name and lateness if unpacked.
            suffix = "" if sender_of(name).is_from_canvas else PurePosixPath(name).suffix.lower()
            if suffix == ".zip":
                _unpack(raw, pile)
            elif suffix == ".csv" and (roster := read_roster(raw)):
                pile.rosters[one_line(name)] = roster
            elif not _is_litter(name):
                _check_file(name, len(raw))
                _check_room(pile, 1, len(raw))
                _read(name, raw, pile)
        except InputError as error:
            pile.unreadable.append(Remark(one_line(name), str(error)))
    return pile


def open_path(path: Path, roster: Path | None = None) -> Pile:
    """A file, a zip, or a folder and all the folders in it."""
    if not path.exists():
        raise InputError(f"There is no file or folder at {path}.")
    failed = []

    def files() -> Iterator[tuple[str, bytes]]:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_dir():
                continue
            name = file.relative_to(path if path.is_dir() else path.parent).as_posix()
            try:
                with file.open("rb") as opened:
                    yield name, opened.read(min(file.stat().st_size, limits.MAX_BYTES) + 1)
            except OSError as error:
                failed.append(Remark(one_line(name), f"It could not be opened: {error.strerror}."))

    pile = open_files(files())
    pile.unreadable += failed
    if roster:
        pile.rosters |= _rosters_at(roster)
    return pile


def _rosters_at(path: Path) -> dict[str, Roster]:
    found = open_path(path)
    if not found.rosters:
        raise InputError(
            f"{path} is not a roster: a CSV file from Canvas's Grades, Export, that starts with "
            f"Student and ID and has up to {limits.MAX_HAND_INS:,} students."
        )
    return found.rosters


def _is_litter(name: str) -> bool:
    path = PurePosixPath(name)
    is_hidden = any(part in ("__MACOSX", ".git", ".Rproj.user") for part in path.parts)
    return is_hidden or path.name.startswith("._") or path.name.lower() in _LITTER


def _check_file(name: str, size: int) -> None:
    if kind := _DOCUMENTS.get(PurePosixPath(name).suffix.lower()):
        raise InputError(f"It is {kind}, not a plain script. {_BY_HAND}")
    if size > limits.MAX_SCRIPT_BYTES:
        most = limits.MAX_SCRIPT_BYTES // MEGABYTE
        raise InputError(f"It is over {most} MB, too large for a script.")


def _check_room(pile: Pile, count: int, size: int) -> None:
    if len(pile.submissions) + count > limits.MAX_HAND_INS:
        raise InputError(
            f"That makes over {limits.MAX_HAND_INS:,} files. Grade one section at a time."
        )
    if pile.bytes_read + size > limits.MAX_PILE_BYTES:
        most = limits.MAX_PILE_BYTES // MEGABYTE
        raise InputError(f"That makes over {most} MB of scripts. Grade one section at a time.")


def _read(name: str, raw: bytes, pile: Pile) -> None:
    pile.bytes_read += len(raw)
    text, encoding = decode(raw, errors="replace")
    if not encoding:
        raise InputError(f"It is not plain text. {_BY_HAND}")
    if text.startswith("{\\rtf"):
        raise InputError(f"It is rich text, whatever its name says. {_BY_HAND}")
    if not text.strip():
        raise InputError("It is empty.")
    script = read_script(text)
    if not script.outline.headings and not name.lower().endswith((".txt", ".r")):
        raise InputError("It is not a script: it has no heading such as # Q1.")
    pile.submissions.append(Submission(one_line(name), script, sha256(raw).digest()))


def _unpack(raw: bytes, pile: Pile) -> None:
    if len(raw) > limits.MAX_BYTES:
        most = limits.MAX_BYTES // MEGABYTE
        raise InputError(f"It is over {most} MB. Unzip it, and grade the files.")
    # Even a zip's index takes memory. Word files hold such marks too, hence the allowance.
    _check_room(pile, raw.count(b"PK\x01\x02") // 20, 0)
    try:
        archive = zipfile.ZipFile(io.BytesIO(raw))
    except _ZIP_FAULTS:
        raise InputError("It is damaged, or it is not a zip. Download it again.") from None
    named = ((_member_name(member), member) for member in archive.infolist())
    members = [(name, m) for name, m in named if not name.endswith("/") and not _is_litter(name)]
    if not members:
        raise InputError("There are no files in it.")
    sizes = [member.file_size for _, member in members]
    _check_room(pile, len(members), sum(size for size in sizes if size <= limits.MAX_SCRIPT_BYTES))
    for name, member in members:
        try:
            _check_file(name, member.file_size)
            _read(name, _member_bytes(archive, member), pile)
        except InputError as error:
            pile.unreadable.append(Remark(one_line(name), str(error)))


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    # Many programs write names in UTF-8 without setting the flag that says so.
    return (
        name
        if member.flag_bits & _UTF8_NAME
        else name.encode("cp437", "replace").decode(errors="replace")
    )


def _member_bytes(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise InputError("It is locked with a password. Unzip it, and grade the files.")
    # Only these two methods stop at the size asked for, whatever the data would unpack to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError("It is packed in an unusual way. Unzip it, and grade the files.")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _ZIP_FAULTS:
        raise InputError("It is damaged in the zip. Download the zip again.") from None
