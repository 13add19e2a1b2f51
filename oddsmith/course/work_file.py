"""The file that carries a student's work and projects to another computer."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from oddsmith.basics import limits
from oddsmith.basics.errors import InputError
from oddsmith.course.progress import Entry

FORMAT = "oddsmith-work"
# Version 2 added the workbench and the files, and version 3 the entries of kind "check".
VERSION = 3


@dataclass(frozen=True)
class CarriedFile:
    """An upload: what it is for, when it was made, and how it is read."""

    name: str
    use: str
    at: str
    reading: dict[str, Any]
    content: bytes


@dataclass(frozen=True)
class SavedWork:
    """`workbench` has the workbench's choices as the browser stores them."""

    entries: Sequence[Entry]
    workbench: Mapping[str, str] = field(default_factory=dict)
    files: Sequence[CarriedFile] = ()


def write_work_file(work: SavedWork) -> tuple[bytes, list[str]]:
    """The file, and the names of any uploads that it has no room for."""
    entries = [entry.to_json() for entry in work.entries]
    document: dict[str, Any] = {"format": FORMAT, "version": VERSION, "entries": entries}
    document |= {"workbench": dict(work.workbench), "files": []}
    room, unpacked_room = (
        limits.MAX_WORK_BYTES - len(_dumped(document)),
        limits.MAX_WORK_UNPACKED_BYTES,
    )
    left_out = []
    for file in sorted(work.files, key=lambda file: len(file.content)):
        packed = vars(file) | {"content": b64encode(zlib.compress(file.content, 1)).decode()}
        size = len(_dumped({"files": [packed]}))
        if size > room or len(file.content) > unpacked_room:
            left_out.append(file.name)
            continue
        document["files"].append(packed)
        room, unpacked_room = room - size, unpacked_room - len(file.content)
    return _dumped(document), left_out


def _dumped(document: object) -> bytes:
    return json.dumps(document, indent=1).encode()


def read_work_file(raw: bytes) -> SavedWork:
    """All that a saved file holds, or an InputError and none of it."""
    too_large = InputError("This file is larger than any saved work, so it was not opened.")
    if len(raw) > limits.MAX_WORK_BYTES:
        raise too_large
    try:
        document = json.loads(raw)
        if document["format"] != FORMAT:
            raise ValueError("another kind of file")
        if document["version"] > VERSION:
            raise InputError(
                "This file was saved by a newer Oddsmith, and this one cannot read it. "
                "Nothing has been changed."
            )
        if document["version"] == 1:
            document |= {"workbench": {}, "files": []}
        is_known = document["version"] in range(1, VERSION + 1)
        if not is_known or not isinstance(document["entries"], list):
            raise ValueError("damaged")
        if (
            len(raw) - sum(len(file["content"]) for file in document["files"])
            > limits.MAX_WORK_TEXT_BYTES
        ):
            raise too_large
        workbench = dict(document["workbench"])
        "".join([*workbench, *workbench.values()]).encode()
        entries = [Entry.from_json(stored) for stored in document["entries"]]
        return SavedWork(entries, workbench, _unpacked(document["files"]))
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, RecursionError, zlib.error):
        raise InputError(
            "This file is damaged, or it is not saved work from Oddsmith. Nothing has been changed."
        ) from None


def _unpacked(stored: Iterable[dict[str, Any]]) -> list[CarriedFile]:
    files, room = [], limits.MAX_WORK_UNPACKED_BYTES
    for packed in stored:
        unpacker = zlib.decompressobj()
        content = unpacker.decompress(b64decode(packed["content"]), min(room, limits.MAX_BYTES) + 1)
        names = packed["name"], packed["use"], packed["at"]
        "".join(names).encode()
        file = CarriedFile(*names, dict(packed["reading"]), content)
        if not unpacker.eof or len(content) > min(room, limits.MAX_BYTES):
            raise ValueError("damaged")
        files.append(file)
        room -= len(content)
    return files
