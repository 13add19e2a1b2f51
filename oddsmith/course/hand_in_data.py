"""The data files that a hand-in reads, and the truth about any that are simulated."""

import io
import zipfile
from collections.abc import Sequence

from oddsmith.course.r_session import DataFile
from oddsmith.datasets.catalog import bundled, catalog


def simulation_notes(files: Sequence[DataFile]) -> list[str]:
    return list(filter(None, map(_simulation_note, files)))


def _simulation_note(file: DataFile) -> str:
    stand_ins = (bundled(key) for key, entry in catalog().items() if entry.original == file.name)
    # A student may have uploaded our own stand-in as the original, since it bears that name.
    if any(file.data.fingerprint == stand_in.fingerprint for stand_in in stand_ins):
        return (
            f"{file.name} here is Oddsmith's simulated stand-in, not the course's own file. On "
            "that file the same code can give other numbers."
        )
    return f"{file.name} is simulated data." * file.data.simulated


def script_with_data(name: str, script: str, files: Sequence[DataFile]) -> bytes:
    """A zip. Its folder keeps a stand-in from being saved over the course's file of that name."""
    about = [
        f"To run the script, make this folder R's working directory and run\n"
        f'source("{name}", echo = TRUE), '
        f"or run Rscript {name} in it.\nHand in the script alone.",
        *simulation_notes(files),
    ]
    raw = io.BytesIO()
    with zipfile.ZipFile(raw, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, script)
        archive.writestr("README.md", "\n\n".join(about) + "\n")
        for file in files:
            for known_as in (file.name, *(alias for alias in file.aliases if alias in script)):
                archive.writestr(known_as, file.content())
    return raw.getvalue()
