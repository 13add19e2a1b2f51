"""The rows that both models are fitted to and scored on."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from oddsmith.basics.wording import counted
from oddsmith.stats.counts import Counts, mean, owners, size, times
from oddsmith.stats.design import Columns, Design
from oddsmith.stats.firth import FIRTH_LABEL
from oddsmith.stats.grouping import Cases
from oddsmith.stats.spec import ModelSpec
from oddsmith.stats.splitting import check_shuffle


@dataclass(frozen=True, eq=False)
class Sample:
    """`rows` and `scored_rows` are positions in `table`; `y` and `actual` are their outcomes.

    In grouped data each stands for as many rows as `counts` and `scored_counts` say, and a
    position occurs twice if its row has both outcomes. `table` has every row of the data, with the
    levels named. `pool` is what was kept of it, before missing values and the split.
    """

    table: pd.DataFrame
    spec: ModelSpec
    design: Design
    positive: str
    negative: str
    rows: np.ndarray
    y: np.ndarray
    scored_rows: np.ndarray
    actual: np.ndarray
    notes: tuple[str, ...]
    pool: Cases
    counts: Counts = None
    scored_counts: Counts = None
    # For split counts: the shuffled training rows and test rows, as `one_by_one` gives them.
    shuffles: tuple[np.ndarray, np.ndarray] | None = None

    @property
    def size(self) -> int:
        """The number of rows fitted."""
        return size(self.rows, self.counts)

    @property
    def scored_size(self) -> int:
        return size(self.scored_rows, self.scored_counts)

    @property
    def share(self) -> float:
        """The share of the rows fitted that are positive."""
        return mean(self.y, self.counts)

    @property
    def scored_share(self) -> float:
        return mean(self.actual, self.scored_counts)

    @property
    def is_held_out(self) -> bool:
        """Whether the scored rows are other than those fitted."""
        return self.scored_rows is not self.rows

    def clause(self, level: str) -> str:
        """Says that a row is of this class."""
        if self.spec.has_successes:
            return f"the trial is a {level}"
        return f"{self.spec.outcome} is {level}"

    @property
    def event(self) -> str:
        """What makes a row positive, such as "Survived is 1"."""
        return self.clause(self.positive)

    @property
    def of_event(self) -> str:
        """What follows "the odds" or "the probability": "of surviving", "that Survived is 1"."""
        if self.spec.event:
            return f"of {self.spec.event}"
        return "of success" if self.spec.has_successes else f"that {self.event}"

    @property
    def scope(self) -> str:
        label = f" {FIRTH_LABEL}" * bool(self.spec.penalty)
        if self.spec.split is None:
            return f"Fitted and scored on the same {self.size:,} rows.{label}"
        return (
            f"Fitted on {self.size:,} training rows and scored on "
            f"{self.scored} (seed {self.spec.split.seed}).{label}"
        )

    @property
    def scored(self) -> str:
        """The scored rows in words, such as "20 test rows"."""
        return counted(self.scored_size, "test row" if self.spec.split else "row")

    def encoded(self, rows: np.ndarray | None = None) -> Columns:
        """The predictors' values in these rows, by default the training rows."""
        rows = self.rows if rows is None else rows
        encoded = self.design.encode(self.table)
        is_in_order = self.spec.split is None and self.counts is None
        if is_in_order and rows is self.rows and len(rows) == len(self.table):
            return encoded
        return {name: values[rows] for name, values in encoded.items()}

    def one_by_one(self, most: int | None = None, scored: bool = False) -> np.ndarray:
        """The place in `rows` (or `scored_rows`) of each written-out row, in the script's order."""
        if self.shuffles:
            return self.shuffles[scored][:most].astype(int)
        total = self.scored_size if scored else self.size
        if most is None:
            check_shuffle(total)
        places = np.arange(total if most is None else min(most, total))
        return owners(places, self.scored_counts if scored else self.counts)

    def script_rows(self) -> np.ndarray:
        """Where the training rows stand in the script's table, in the order of `one_by_one`."""
        pool = self.pool
        if pool.counts is None:
            return self.rows
        is_fitted = np.isin(pool.rows, self.rows)
        if self.spec.split:
            drawn = self.spec.split.parts(pool.size)[0]
            return drawn[is_fitted[owners(drawn, pool.counts)]]
        skipped = (pool.counts * ~is_fitted).cumsum()[is_fitted]
        return np.arange(self.size) + skipped.repeat(pool.counts[is_fitted])

    def holding_out(self, held: np.ndarray) -> "Sample":
        """Scored on `held` of each training row, and fitted to the rest with the same design."""
        held = np.asarray(held, dtype=np.int64)
        left = times(np.ones(len(held), dtype=np.int64), self.counts) - held
        train, test, is_grouped = left > 0, held > 0, self.counts is not None
        return replace(
            self,
            rows=self.rows[train],
            y=self.y[train],
            counts=left[train] if is_grouped else None,
            scored_rows=self.rows[test],
            actual=self.y[test],
            scored_counts=held[test] if is_grouped else None,
            shuffles=None,
        )
