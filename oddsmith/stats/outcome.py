"""Which rows are positive, and what to call the two classes."""

import numpy as np
import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_OUTCOME_LEVELS
from oddsmith.basics.wording import counted, listed, plain
from oddsmith.stats.design import looks_like_names
from oddsmith.stats.grouping import FAILURE, SUCCESS, Cases, is_proportion
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables.columns import as_levels, as_numbers, kind_of, match_level


def read_outcome(
    column: pd.Series, spec: ModelSpec, pool: Cases, used: Cases, notes: list[str]
) -> tuple[np.ndarray, str, str]:
    """Whether each case in the pool is positive, then the positive and the negative class."""
    if pool.is_success is not None:
        return pool.is_success, SUCCESS, FAILURE
    name, numeric = spec.outcome, kind_of(column) == "number"
    if spec.outcome_cut is not None:
        if not numeric:
            raise InputError(f"{name} is not a number, so it cannot be cut at a value.")
        cut = plain(spec.outcome_cut)
        return (as_numbers(column) >= spec.outcome_cut)[pool.rows], f"{cut} or more", f"below {cut}"
    distinct = column.nunique() if numeric else 0
    if distinct > 2 and is_proportion(column) and (spec.grouping or distinct > MAX_OUTCOME_LEVELS):
        raise InputError(
            f"{name} holds proportions, and a logistic model needs two classes. If each is a share "
            "of some trials, give the column that counts them as the trials. Otherwise cut it at "
            "a value, or pick another outcome."
        )
    if distinct > MAX_OUTCOME_LEVELS:
        raise InputError(
            f"{name} is a number with {distinct:,} different values, and a logistic model needs "
            "two classes. Cut it at a value, or pick another outcome."
        )
    codes, levels = as_levels(column)
    present = [levels[code] for code in np.flatnonzero(np.bincount(codes[used.rows]))]
    if len(present) == 1:
        return np.ones(len(pool.rows), dtype=bool), present[0], ""
    if not numeric and looks_like_names(len(present), used.size):
        raise InputError(
            f"{name} has {len(present):,} different values in {counted(used.size, 'row')}, "
            "so it looks like an ID or a name. An outcome sorts the rows into two classes, such as "
            "yes and no. Pick another outcome."
        )
    if not spec.positive and "" not in present:
        raise InputError(
            f"{name} has {len(present):,} different values, and a logistic model needs two "
            "classes. Pick another outcome, or say which value counts as positive."
        )
    positive = match_level(spec.positive, tuple(present), name)
    others = [level for level in present if level != positive]
    if len(others) > 1:
        notes.append(
            f"{name} has {len(present):,} levels, so the models set {positive} against all the "
            f"rest together ({listed(others)})."
        )
    negative = others[0] if len(others) == 1 else f"not {positive}"
    return (codes == levels.index(positive))[pool.rows], positive, negative
