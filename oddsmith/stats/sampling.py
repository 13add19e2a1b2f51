"""Draws a sample from a table: the usable rows, their split, and the checks on them."""

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, listed
from oddsmith.stats.counts import how_many, owners, pick, tally
from oddsmith.stats.design import Design, Variable, complete
from oddsmith.stats.grouping import Cases
from oddsmith.stats.learning import learn_design
from oddsmith.stats.outcome import read_outcome
from oddsmith.stats.pool import gather, usable_cases
from oddsmith.stats.sample import Sample
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables.columns import as_numbers, kind_of


def draw_sample(table: pd.DataFrame, spec: ModelSpec) -> Sample:
    table, pool, notes = gather(table, spec)
    usable = usable_cases(table, spec, pool, notes)
    train = test = np.flatnonzero(usable)
    used = fitted = pool if usable.all() else Cases(pool.rows[train], pick(pool.counts, train))
    if spec.split:
        # The whole pool is shuffled, so the split does not change with the predictors.
        parts = (owners(part, pool.counts) for part in spec.split.parts(pool.size))
        shuffled, tested = (part[usable[part]] for part in parts)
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
