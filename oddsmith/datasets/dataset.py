"""A table together with where it came from, and the models fitted to it."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from uuid import uuid4

import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MEGABYTE, SHARED_MEMO_BYTES
from oddsmith.datasets.fingerprint import fingerprint
from oddsmith.datasets.memo import Memo, weight
from oddsmith.stats.comparison import Comparison, fit_both
from oddsmith.stats.counts import Counts
from oddsmith.stats.fit import Fit, ModelKind
from oddsmith.stats.grouping import Grouping
from oddsmith.stats.preparation import Preparation
from oddsmith.stats.sample import Sample
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import Reading
from oddsmith.tables.quoting import syntactic_name


@dataclass(frozen=True, eq=False)
class Dataset:
    """`table` is the reading's table after renaming and `steps`. `name` is its variable in code.

    Everything computed from a file is cached in that file's own `memo`. So an upload's results
    are out of other visitors' reach, and go when the upload goes.
    """

    reading: Reading
    table: pd.DataFrame
    title: str
    memo: Memo
    is_upload: bool = False
    simulated: bool = False
    credit: str = ""
    name: str = "data"
    syntactic_names: bool = False
    steps: tuple[Preparation, ...] = ()
    token: str = field(default_factory=lambda: uuid4().hex)

    @classmethod
    def shared(cls, reading: Reading, title: str, simulated: bool, credit: str) -> "Dataset":
        memo = Memo(SHARED_MEMO_BYTES)
        return cls(reading, reading.table, title, memo, simulated=simulated, credit=credit)

    @classmethod
    def uploaded(cls, reading: Reading) -> "Dataset":
        # Room for a few fits, whatever the size of the file.
        memo = Memo(2 * MEGABYTE + 100 * len(reading.table))
        return cls(reading, reading.table, reading.name, memo, is_upload=True)

    @property
    def key(self) -> Hashable:
        return self.token, self.name, self.syntactic_names, self.steps

    @property
    def count_column(self) -> str | None:
        """In a model's `prepared` data, the column that says how many rows each row stands for."""
        return next((step.column for step in self.steps if isinstance(step, Grouping)), None)

    @property
    def counts(self) -> Counts:
        return None if self.count_column is None else self.table[self.count_column].to_numpy()

    @property
    def size(self) -> int:
        """The number of rows that the table stands for."""
        return len(self.table) if self.counts is None else int(self.counts.sum())

    @property
    def most_bytes(self) -> int:
        """The memory that it takes once its memo is full."""
        return weight(self.reading) + self.memo.most_bytes

    @property
    def fingerprint(self) -> str:
        """The same for the same values, however the file was saved."""
        return self.memo.get("fingerprint", lambda: fingerprint(self.reading.table))

    def named(self, name: str) -> "Dataset":
        return replace(self, name=name)

    def with_r_names(self) -> "Dataset":
        """Columns renamed as R's read.csv does, which is how the handouts spell them."""
        table = self.memo.get("r names", lambda: self.table.rename(columns=syntactic_name))
        return replace(self, table=table, syntactic_names=True)

    def prepared(self, step: Preparation) -> "Dataset":
        steps = (*self.steps, step)
        table = self.memo.get((self.syntactic_names, steps), lambda: step.apply(self.table))
        return replace(self, table=table, steps=steps)

    def model(self, spec: ModelSpec, kind: ModelKind, name: str = "") -> "Model":
        if self.count_column:
            raise InputError("These rows are counted. Give a model the table that they came from.")
        key = self.syntactic_names, self.steps, spec
        fits = self.memo.get(key, lambda: fit_both(self.table, spec))
        return Model(self, fits, kind, name or f"{kind}_model")

    def both_models(self, spec: ModelSpec) -> list["Model"]:
        linear = self.model(spec, "linear")
        return [linear, Model(self, linear.fits, "logistic", "logistic_model")]


@dataclass(frozen=True, eq=False)
class Model:
    """One of the two fits, with its data. `name` is its variable in code."""

    data: Dataset
    fits: Comparison
    kind: ModelKind
    name: str

    @cached_property
    def prepared(self) -> Dataset:
        """The data as the model sees it, before any split: rows kept, levels named, and counts."""
        data = self.data
        for step in self.spec.steps:
            data = data.prepared(step)
        return data

    @property
    def fit(self) -> Fit:
        return self.fits.linear if self.kind == "linear" else self.fits.logistic

    @property
    def sample(self) -> Sample:
        return self.fits.sample

    @property
    def spec(self) -> ModelSpec:
        return self.sample.spec

    @property
    def key(self) -> Hashable:
        return self.data.key, self.spec, self.kind, self.name
