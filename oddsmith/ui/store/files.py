"""Files that the browser keeps. The server asks for their bytes whenever it has none."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, TypeVar

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_BYTES, MEGABYTE
from oddsmith.datasets.upload_cache import FILE_ID, upload_cache
from oddsmith.ui.store.choices import Choices, choices
from oddsmith.ui.store.connection import mount, send_letter, waiting
from oddsmith.ui.store.replica import CHOICE, KEPT, TAB

Value = TypeVar("Value")
ASKING_SECONDS = 3
PATIENCE_SECONDS = 600


@dataclass(frozen=True)
class KeptFile:
    """A file is "new" until it has been read, and "lost" if the browser no longer has its bytes.

    `id` is random, and is all that guards the bytes on the server. `reading` is how it is read.
    """

    id: str
    name: str
    size: int
    at: str
    use: str
    state: Literal["new", "ready", "lost"] = "new"
    is_stored: bool = True
    reading: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        "".join([self.name, self.at, self.use]).encode()
        if not re.fullmatch(FILE_ID, self.id) or type(self.size) is not int:
            raise ValueError("not a file")


@dataclass(frozen=True)
class Shelf:
    records: Choices

    def files(self) -> list[KeptFile]:
        """Oldest first."""
        found = filter(None, map(self.find, self.records))
        return sorted(found, key=lambda file: (file.at, file.name))

    def find(self, file_id: object) -> KeptFile | None:
        try:
            return KeptFile(**self.records[str(file_id)])
        except (KeyError, TypeError, ValueError):
            return None

    def save(self, file: KeptFile) -> None:
        self.records[file.id] = asdict(file)

    def forget(self, *files: KeptFile) -> None:
        for file in files:
            del self.records[file.id]
        upload_cache().drop(file.id for file in files)


def own_shelf() -> Shelf:
    return Shelf(choices("files", lasting=KEPT))


def tab_shelf() -> Shelf:
    return Shelf(choices("files", lasting=TAB))


@dataclass(frozen=True)
class Slot:
    """The files for one `use`. Those in a `passing` slot end with the tab."""

    use: str
    passing: bool = False

    @property
    def shelf(self) -> Shelf:
        return tab_shelf() if self.passing else own_shelf()

    @property
    def _picks(self) -> Choices:
        return choices("picked", lasting=TAB if self.passing else CHOICE)

    def files(self, *states: str) -> list[KeptFile]:
        ours = [file for file in self.shelf.files() if file.use == self.use]
        return [file for file in ours if not states or file.state in states]

    def picked(self) -> KeptFile | None:
        """The file last picked in this tab, until it is accepted."""
        file = self.shelf.find(self._picks.get(self.use))
        if not file or file.state != "new":
            return None
        self.shelf.forget(*(old for old in self.files("new") if old.at < file.at))
        return file

    def accept(self, file: KeptFile, replaced: Sequence[KeptFile]) -> None:
        self.shelf.forget(*(old for old in replaced if old.id != file.id))
        self.shelf.save(replace(file, state="ready"))

    def picker(self, label: str, several: bool = False) -> None:
        mount(
            "picker",
            self.use,
            label=label,
            several=several,
            records=self.shelf.records.prefix,
            pick=self._picks.key(self.use),
            mostBytes=MAX_BYTES,
            limit=f"{MAX_BYTES // MEGABYTE} MB",
        )


def contents(files: Sequence[KeptFile]) -> list[bytes]:
    """Waits for the browser to send whatever the server does not have."""
    found: dict[str, bytes] = {}
    asked = 0
    for waited in waiting(PATIENCE_SECONDS):
        wanted = [file.id for file in files if file.id not in found]
        found |= upload_cache().contents(wanted, 0.05 if asked else 0)
        if all(file.id in found for file in files):
            return [found[file.id] for file in files]
        if waited >= asked * ASKING_SECONDS:
            asked += 1
            send_letter(wanted=[file.id for file in files if file.id not in found])
    raise InputError("The file did not reach the server. Check your connection, then reload.")


def made_from(files: Sequence[KeptFile], what: Hashable, make: Callable[..., Value]) -> Value:
    """What `make` gives for the files' contents, kept for as long as the server has room."""
    if lost := [file.name for file in files if file.state == "lost"]:
        raise InputError(f"{lost[0]} is no longer in this browser. Upload it again.")
    ids = tuple(file.id for file in files)
    return upload_cache().made_from(ids, what, lambda: contents(files), make)
