"""The bundled data sets, and the originals that can take a stand-in's place."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.basics.settings import BUNDLE, Settings
from oddsmith.basics.wording import listed
from oddsmith.datasets import Dataset
from oddsmith.tables import Reading, read_file
from oddsmith.tables.columns import kind_of
from oddsmith.tables.quoting import syntactic_name


@dataclass(frozen=True)
class CatalogEntry:
    key: str
    title: str
    about: str
    file: str
    simulated: bool
    credit: str
    source: str
    example: dict[str, Any]
    original: str = ""

    @property
    def path(self) -> Path:
        return BUNDLE / "data" / self.file


@cache
def catalog() -> dict[str, CatalogEntry]:
    tables = tomllib.loads((BUNDLE / "data" / "catalog.toml").read_text(encoding="utf-8"))
    return {key: CatalogEntry(key, **fields) for key, fields in tables.items()}


@cache
def bundled(key: str) -> Dataset:
    entry = catalog()[key]
    reading = read_file(entry.path.read_bytes(), entry.file)
    return Dataset.shared(reading, entry.title, entry.simulated, entry.credit)


def served(key: str) -> Dataset:
    """The original from the instructor's data folder if it is there, or else the bundled set."""
    return _served(key, Settings.from_environment().data)


def served_path(key: str) -> Path:
    entry, folder = catalog()[key], Settings.from_environment().data
    return folder / entry.original if folder and served(key) is not bundled(key) else entry.path


@cache
def _served(key: str, folder: Path | None) -> Dataset:
    entry = catalog()[key]
    if not (folder and entry.original and (folder / entry.original).is_file()):
        return bundled(key)
    reading = read_file((folder / entry.original).read_bytes(), entry.original)
    check_original(key, reading)
    return Dataset.shared(reading, entry.title, False, f"The course's own {entry.original}.")


def uploaded_original(key: str, reading: Reading) -> Dataset:
    check_original(key, reading)
    return replace(Dataset.uploaded(reading), credit="Your own upload.")


def check_original(key: str, reading: Reading) -> None:
    """An original must have its stand-in's columns, of the same kinds."""
    found = {syntactic_name(name): kind_of(column) for name, column in reading.table.items()}
    wrong = [
        name
        for name, column in bundled(key).table.items()
        if name != "X" and found.get(syntactic_name(name)) != kind_of(column)
    ]
    if wrong:
        raise InputError(
            f"{reading.name} does not look like {catalog()[key].original}: it lacks "
            f"{listed(wrong)}, or holds another kind of value there."
        )
