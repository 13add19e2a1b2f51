"""Downloads npm packages and other files, and refuses those whose digest is wrong."""

import base64
import hashlib
import shutil
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MEGABYTE

Say = Callable[[str], object]
# Where the makers of webR and CodeMirror publish their releases.
REGISTRY = "https://registry.npmjs.org"
SILENCE_SECONDS = 30
NPM_SECONDS = 1800
MEGABYTES_BETWEEN_NEWS = 5


@dataclass(frozen=True)
class Pinned:
    name: str
    version: str
    digest: str
    take: str

    @property
    def flat_name(self) -> str:
        """As `npm pack` writes it."""
        return self.name.removeprefix("@").replace("/", "-")


def download(address: str, file: Path, say: Say) -> None:
    try:
        with urlopen(address, timeout=SILENCE_SECONDS) as reply, file.open("wb") as kept:
            while chunk := reply.read(MEGABYTES_BETWEEN_NEWS * MEGABYTE):
                kept.write(chunk)
                if kept.tell() >= MEGABYTES_BETWEEN_NEWS * MEGABYTE:
                    say(f"  {kept.tell() // MEGABYTE} MB")
            # Reading in pieces does not notice a connection that ends early.
            if kept.tell() != int(reply.headers.get("Content-Length", kept.tell())):
                raise HTTPException("it was cut short")
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", error)
        raise InputError(f"{address} could not be fetched ({reason}).") from None


def fetch_pinned(pins: Sequence[Pinned], source: str, folder: Path, say: Say) -> list[Path]:
    """`source` is a registry's address. Without one, npm goes wherever it is set to go."""
    files = [folder / f"{pin.flat_name}-{pin.version}.tgz" for pin in pins]
    if not source and (npm := shutil.which("npm")):
        _pack(npm, pins, folder)
    else:
        for pin, file in zip(pins, files, strict=True):
            name = f"{pin.name.rpartition('/')[2]}-{pin.version}.tgz"
            download(f"{(source or REGISTRY).rstrip('/')}/{pin.name}/-/{name}", file, say)
    for pin, file in zip(pins, files, strict=True):
        found = base64.b64encode(hashlib.sha512(file.read_bytes()).digest()).decode()
        if f"sha512-{found}" != pin.digest:
            raise InputError(f"The copy of {pin.name} that arrived has the wrong digest.")
    return files


def _pack(npm: str, pins: Sequence[Pinned], folder: Path) -> None:
    wanted = [f"{pin.name}@{pin.version}" for pin in pins]
    command = [npm, "pack", "--loglevel=error", "--no-update-notifier", *wanted]
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=NPM_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise InputError("`npm pack` did not finish.") from None
    if done.returncode:
        raise InputError(f"`npm pack` failed ({' '.join(done.stderr.splitlines()[:2])}).")
