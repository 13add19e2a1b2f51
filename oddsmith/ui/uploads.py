"""A kept file as a table, read with the student's corrections."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from oddsmith.datasets import Dataset
from oddsmith.tables import ReadOptions, read_file
from oddsmith.tables.corrections import Corrected, carried_over
from oddsmith.tables.files import QUICK_BYTES
from oddsmith.ui.parts import patience
from oddsmith.ui.store.files import KeptFile, Slot, made_from


@dataclass(frozen=True)
class Upload:
    """It holds no data, so a widget can keep it."""

    slot: Slot
    file: KeptFile

    @property
    def corrected(self) -> Corrected:
        return Corrected.from_json(self.file.reading)

    def data(self, options: ReadOptions | None = None) -> Dataset:
        options = options or self.corrected.options
        return made_from([self.file], options, partial(self._read, options))

    def _read(self, options: ReadOptions, raw: bytes) -> Dataset:
        with patience("Reading the file…", len(raw) > QUICK_BYTES):
            return Dataset.uploaded(read_file(raw, self.file.name, options))

    def like(self, earlier: KeptFile | None, is_related: bool) -> "Upload":
        """With those of another file's corrections that suit it, unless it has its own."""
        if self.file.reading or not earlier:
            return self
        theirs = Corrected.from_json(earlier.reading)
        ours = carried_over(theirs, lambda options: self.data(options).reading, is_related)
        return replace(self, file=replace(self.file, reading=ours.to_json()))

    def as_read(self, data: Dataset) -> KeptFile:
        """Its record, with what the next file will be compared with."""
        key = "corrected", self.corrected.options, self.corrected.found
        reading = data.memo.get(key, lambda: self.corrected.after(data.reading).to_json())
        return replace(self.file, reading=reading)

    def correct(self, **changes: Any) -> None:
        # The stored record may already have another change from the same click.
        if not (stored := self.slot.shelf.find(self.file.id)):
            return
        known = Corrected.from_json(stored.reading or self.file.reading)
        known = replace(known, options=replace(known.options, **changes))
        self.slot.shelf.save(replace(stored, reading=known.to_json()))
