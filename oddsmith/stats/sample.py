"""The rows that both models are fitted to and scored on."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_SHUFFLED_ROWS
from oddsmith.basics.wording import counted, listed
from oddsmith.stats.counts import Counts, how_many, mean, owners, pick, size, tally, times
from oddsmith.stats.design import Columns, Design, Variable, complete
from oddsmith.stats.firth import FIRTH_LABEL
from oddsmith.stats.grouping import Cases
from oddsmith.stats.learning import learn_design
from oddsmith.stats.outcome import read_outcome
from oddsmith.stats.pool import gather, usable_cases
from oddsmith.stats.r_random import shuffled_rows
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables.columns import as_numbers, kind_of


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


def check_shuffle(rows: int) -> None:
    if rows > MAX_SHUFFLED_ROWS:
        raise InputError(
            f"The counts stand for {rows:,} rows. A split shuffles them one by one, as R does, and "
            f"the limit for that is {MAX_SHUFFLED_ROWS:,}. Fit and score on all of them instead."
        )


def draw_sample(table: pd.DataFrame, spec: ModelSpec) -> Sample:
    table, pool, notes = gather(table, spec)
    usable = usable_cases(table, spec, pool, notes)
    train = test = np.flatnonzero(usable)
    used = fitted = pool if usable.all() else Cases(pool.rows[train], pick(pool.counts, train))
    if spec.split:
        check_shuffle(pool.size)
        # The whole pool is shuffled, so the split does not change with the predictors.
        order = owners(shuffled_rows(pool.size, spec.split.seed), pool.counts)
        shuffled, tested = (
            part[usable[part]] for part in np.split(order, [spec.split.train_count(pool.size)])
        )
        train, fitted, train_order = _regrouped(pool, shuffled)
    if fitted.size < 3:
        raise InputError(
            " ".join([f"There are too few rows: {fitted.size} can be used to fit.", *notes])
        )
    is_positive, positive, negative = read_outcome(table[spec.outcome], spec, pool, used, notes)
    y = is_positive[train]
    if y.all() or not y.any():
        which = "training row" if spec.split else "row used"
        subject = "The outcome" if spec.has_successes else spec.outcome
        raise InputError(
            f"{subject} is {positive if y.all() else negative} in every {which}. With one "
            "class only there is nothing to tell apart: a model needs rows of both kinds."
        )
    _check_logs(table, spec, used)
    design = learn_design(table, spec, fitted)
    if scalings := [variable.scaling for variable in design.variables if variable.scale]:
        notes.append(
            f"Standardized by the mean and standard deviation of the {fitted.size:,} "
            f"{'training rows' if spec.split else 'rows fitted'}: {'; '.join(scalings)}."
        )
    scored, actual, shuffles = fitted, y, None
    if spec.split:
        known = _predictable(table, design, pool.rows[tested], notes)
        test, scored, test_order = _regrouped(pool, tested[known])
        actual = is_positive[test]
        shuffles = (train_order, test_order) if spec.grouping else None
    return Sample(
        *(table, spec, design, positive, negative, fitted.rows, y, scored.rows, actual),
        notes=tuple(notes),
        pool=pool,
        counts=fitted.counts,
        scored_counts=scored.counts,
        shuffles=shuffles,
    )


def _regrouped(pool: Cases, drawn: np.ndarray) -> tuple[np.ndarray, Cases, np.ndarray]:
    """From one place in the pool for each row: the distinct places, their cases, and the order."""
    if pool.counts is None:
        return drawn, Cases(pool.rows[drawn]), drawn
    places, order = np.unique(drawn, return_inverse=True)
    cases = Cases(pool.rows[places], tally(order, None))
    return places, cases, order.astype(np.min_scalar_type(len(places)))


def _check_logs(table: pd.DataFrame, spec: ModelSpec, used: Cases) -> None:
    for name, transform in spec.transforms:
        if kind_of(table[name]) != "number":
            continue
        values = as_numbers(table[name])[used.rows]
        no_log = np.isnan(Variable(name, transform=transform).transformed(values))
        if undefined := how_many(no_log, used.counts):
            floor = "0" if transform.kind == "log" else "−1"
            advice = "Use log(1 + x) instead." if values.min() > -1 else "Leave it untransformed."
            raise InputError(
                f"{name} is {floor} or less in {counted(undefined, 'row')}, and there the log does "
                f"not exist. {advice}"
            )


def _predictable(
    table: pd.DataFrame, design: Design, test: np.ndarray, notes: list[str]
) -> np.ndarray:
    """Marks the test rows, less any at a level that training never saw."""
    encoded = {name: values[test] for name, values in design.encode(table).items()}
    known = complete(encoded)
    if not known.any():
        raise InputError("No test row can be scored. Keep a larger share of the rows for testing.")
    if not known.all():
        columns = listed(name for name, values in encoded.items() if np.isnan(values).any())
        notes.append(
            f"{counted(int((~known).sum()), 'test row')} could not be scored, for a level of "
            f"{columns} that no training row has."
        )
    return known
