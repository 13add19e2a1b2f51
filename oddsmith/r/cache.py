"""Where webR, the editor and R's packages are kept once they have been fetched."""

import os
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2s
from pathlib import Path

from platformdirs import user_cache_path

from oddsmith.basics.settings import Settings
from oddsmith.r.fetching import Pinned
from oddsmith.r.repository import held

_PINNED = tomllib.loads(Path(__file__).with_name("pinned.toml").read_text(encoding="utf-8"))
WEBR = Pinned(**_PINNED["webr"])
EDITOR = [Pinned(**pin) for pin in _PINNED["editor"]]
PACKAGES: list[str] = _PINNED["packages"]
# Within a package repository, ours included.
CONTRIB = f"bin/emscripten/contrib/{_PINNED['r_version']}"
# Beside a file, under its name with this added, is its gzipped copy.
PACKED = ".gzip"


def _folder_name(name: str, pins: list[Pinned]) -> str:
    """Browsers keep these files for good, so other pins need another name."""
    return f"{name}-{blake2s(repr(pins).encode(), digest_size=6).hexdigest()}"


def is_there(folder: Path) -> bool:
    # Path.is_dir raises if the home folder may not be read.
    return os.path.isdir(folder)  # noqa: PTH112


@dataclass(frozen=True)
class Cache:
    """`webr` and `editor` exist only when they are whole."""

    root: Path

    @classmethod
    def chosen(cls) -> "Cache":
        try:
            return cls(Settings.from_environment().cache or user_cache_path("oddsmith", False))
        except RuntimeError:
            # There is no home. Nothing can be written here, and installing says what to do.
            return cls(Path(os.devnull))

    @property
    def webr(self) -> Path:
        return self.root / _folder_name("webr", [WEBR])

    @property
    def editor(self) -> Path:
        return self.root / _folder_name("editor", EDITOR)

    @property
    def packages(self) -> Path:
        return self.root / "packages" / CONTRIB

    def holds(self, packages: Iterable[str] = ()) -> bool:
        return (
            is_there(self.webr)
            and is_there(self.editor)
            and held(self.packages).keys() >= set(packages)
        )
