"""What there is to know about a fit, and about the rows behind a look at its data."""

from oddsmith.basics.wording import counted
from oddsmith.datasets import Dataset, Model
from oddsmith.display.parts import Part, Text
from oddsmith.stats.pool import gather
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.registry import exhibit


@exhibit
def fit_notes(model: Model) -> list[Part]:
    """What there is to know about a fit: rows left out, redundant terms, separation."""
    fits = model.fits
    return [Text(note, "warning" if note == fits.warning else "note") for note in fits.notes]


@exhibit
def all_rows_note(model: Model) -> list[Part]:
    """To go with a look at the data itself: says that it ignores the model's split, if any."""
    if model.spec.split is None:
        return []
    rows = counted(model.sample.pool.size, "row")
    return [Text(f"This looks at all {rows}, training and test alike.", "caption")]


def preparation_notes(data: Dataset, spec: ModelSpec) -> list[str]:
    """Which rows are kept and how they are counted, for a look that comes before any fit."""
    if not (spec.keep or spec.grouping):
        return []
    return data.memo.get(("preparation notes", data.key, spec), lambda: gather(data.table, spec)[2])
