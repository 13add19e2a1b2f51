"""Says which data a step uses, and lets the course's own file take a stand-in's place."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import streamlit as st

from oddsmith.basics.errors import InputError
from oddsmith.basics.escaping import markdown_text
from oddsmith.course.data_names import data_kind, data_used
from oddsmith.course.scope import Scope
from oddsmith.datasets import Dataset
from oddsmith.datasets.catalog import bundled, catalog, served, uploaded_original
from oddsmith.tables import read_file
from oddsmith.ui.kept_files import forget_button, whereabouts
from oddsmith.ui.parts import say, when_open
from oddsmith.ui.store.buttons import download_button
from oddsmith.ui.store.files import KeptFile, Slot, made_from


@dataclass(frozen=True)
class Original:
    """The upload, if there is one, that takes the place of the bundled set `key`."""

    key: str
    passing: bool = False

    @property
    def slot(self) -> Slot:
        return Slot(f"original:{self.key}", self.passing)

    def _read(self, file: KeptFile) -> Dataset:
        return made_from(
            [file], "original", lambda raw: uploaded_original(self.key, read_file(raw, file.name))
        )

    def data(self) -> Dataset:
        slot = self.slot
        if picked := slot.picked():
            with suppress(InputError):
                self._read(picked)
                slot.accept(picked, slot.files())
        for file in slot.files("ready")[-1:]:
            with suppress(InputError):
                return self._read(file)
        return served(self.key)

    def show_files(self) -> None:
        """The file in use, and any that cannot be used."""
        for file in self.slot.files():
            forget = partial(self.slot.shelf.forget, file)
            try:
                self._read(file)
            except InputError as error:
                say(str(error), "warning")
                forget_button(file, forget, is_in_use=False)
            else:
                where = "Kept until you close this tab." if self.passing else whereabouts(file)
                say(f"{file.name}: {where}", "caption")
                label = "Forget it, and go back to the stand-in"
                st.button(label, f"forget-{file.id}", on_click=forget)


def data_in_use(key: str) -> Dataset:
    return Original(key).data()


def show_data_labels(scope: Scope) -> None:
    for name, key in data_used(scope.step):
        if key:
            when_open(_label(key), f"about-{key}", partial(_about, key), type="compact")
        else:
            data = scope(name)
            say(f"{data_kind(data)}: {data.title}. {data.credit}", "caption")


def _label(key: str) -> str:
    data, slot = data_in_use(key), Original(key).slot
    label = f"{data_kind(data)}: {markdown_text(data.title)}"
    if data.is_upload:
        return f"{label}. {whereabouts(slot.files('ready')[-1])}"
    return label + ". Your upload is no longer in this browser." * bool(slot.files("lost"))


def _about(key: str) -> None:
    entry, data = catalog()[key], data_in_use(key)
    st.markdown(f"{entry.about} {data.credit} [Source]({entry.source})")
    if data is bundled(key):
        offer_download(key)
    if entry.original and served(key).simulated:
        st.markdown(
            f"A stand-in's figures can differ from your handout's. If you have the course's own "
            f"`{entry.original}`, upload it to get the handout's numbers."
        )
        Original(key).slot.picker(f"Upload {entry.original}")
    Original(key).show_files()


def offer_download(key: str) -> None:
    entry = catalog()[key]
    download_button(f"Download {entry.file}", entry.path.read_bytes, entry.file)
