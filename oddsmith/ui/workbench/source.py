"""Choosing the data: a bundled set, or one of the files that this browser keeps."""

from contextlib import suppress
from functools import partial

import streamlit as st

from oddsmith.basics.errors import InputError
from oddsmith.datasets import Model
from oddsmith.datasets.catalog import catalog, served
from oddsmith.datasets.links import DEFAULT_DATA, example
from oddsmith.ui.reading_form import show_understanding
from oddsmith.ui.store.files import KeptFile, Slot
from oddsmith.ui.uploads import Upload
from oddsmith.ui.workbench.state import (
    FITTED,
    Bench,
    open_project,
    positive_in_file,
    project,
    stored_spec,
    workbench_choices,
)

SLOT = Slot("workbench")
SOURCE, LAST_UPLOAD = "data", "last upload"


def upload_source(file: KeptFile) -> str:
    return f"upload:{file.name}"


def second_slot(source: str) -> Slot:
    return Slot(f"second file:{source}")


def _uploads() -> dict[str, KeptFile]:
    return {upload_source(file): file for file in SLOT.files("ready", "lost")}


def _source(uploads: dict[str, KeptFile]) -> str:
    return workbench_choices().usable(SOURCE, DEFAULT_DATA, options=[*uploads, *catalog()])


def forget_upload(file: KeptFile) -> None:
    """Its project goes with it, since that names its columns and values."""
    SLOT.shelf.forget(file)
    if (source := upload_source(file)) not in _uploads():
        SLOT.shelf.forget(*second_slot(source).files())
        project(source).clear()
        for name in (SOURCE, LAST_UPLOAD):
            if workbench_choices().get(name) == source:
                del workbench_choices()[name]


def choose_data() -> Bench | None:
    """None if the file in use cannot be read just now."""
    refused = _take(picked) if (picked := SLOT.picked()) else None
    uploads = _uploads()
    titles = {source: file.name for source, file in reversed(uploads.items())}
    titles |= {key: served(key).title + " (simulated)" * served(key).simulated for key in catalog()}
    source = workbench_choices().menu(
        "Data", SOURCE, list(titles), DEFAULT_DATA, format_func=titles.get
    )
    SLOT.picker("Or upload a CSV, Excel, SPSS or Stata file")
    with st.container():
        if refused:
            with st.container(border=True):
                show_understanding(refused, partial(SLOT.shelf.forget, refused.file))
    with st.container():
        if source not in uploads:
            if not project(source).within("model"):
                open_project(example(source))
            return Bench(source, served(source))
        workbench_choices()[LAST_UPLOAD] = source
        upload = Upload(SLOT, uploads[source])
        data = show_understanding(upload, partial(forget_upload, upload.file))
    return Bench(source, data, upload) if data else None


def _take(picked: KeptFile) -> Upload | None:
    """Puts a new file in use, with the choices made for the last. Gives it back if unreadable."""
    uploads, source = _uploads(), upload_source(picked)
    earlier = source if source in uploads else workbench_choices().usable(LAST_UPLOAD, "")
    upload = Upload(SLOT, picked).like(uploads.get(earlier), is_related=earlier == source)
    try:
        known = upload.as_read(upload.data())
    except InputError:
        return upload
    SLOT.accept(known, [file for file in SLOT.files() if file.name == picked.name])
    _keep_guesses(earlier)
    project(source).unpack(project(earlier).packed())
    workbench_choices()[SOURCE] = source
    return None


def _keep_guesses(source: str) -> None:
    """An outcome that was guessed and left alone is a choice too: the next guess may differ."""
    if spec := stored_spec(project(source), FITTED):
        form = project(source).within("model")
        form["outcome"] = spec.outcome
        if spec.outcome_cut is None:
            form[f"positive of {spec.outcome}"] = positive_in_file(spec)
        else:
            form[f"cut of {spec.outcome}"] = spec.outcome_cut


def current_model() -> Model | None:
    """The logistic model that the workbench last showed."""
    uploads = _uploads()
    source = _source(uploads)
    if spec := stored_spec(project(source), FITTED):
        with suppress(InputError):
            data = Upload(SLOT, uploads[source]).data() if source in uploads else served(source)
            return data.model(spec, "logistic")
    return None
