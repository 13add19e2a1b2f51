"""Separation: when some rows can be predicted perfectly, and their coefficients have no limit."""

from dataclasses import dataclass

import numpy as np

from oddsmith.basics.wording import counted, listed, plain
from oddsmith.stats.basis import orthogonalise
from oddsmith.stats.counts import how_many
from oddsmith.stats.design import Columns, Variable
from oddsmith.stats.sample import Sample

# Each scoring step pushes a separated row's log-odds out by about 1; other rows have settled.
STILL_MOVING = 0.05
# By the time R stops, a separated row's log-odds are beyond this, up to the largest table allowed.
NEARLY_CERTAIN = 4.0
ZERO = 1e-7


@dataclass(frozen=True, eq=False)
class Separation:
    """`rows` marks the training rows predicted perfectly; `terms` have no finite estimate.

    The columns of `free` are the directions, among the `kept` terms, that no other row fixes.
    """

    rows: np.ndarray
    terms: tuple[int, ...]
    kept: list[int]
    free: np.ndarray

    def reach(self, design: np.ndarray) -> np.ndarray:
        """How far each free direction moves these rows' log-odds."""
        return _reach(design[:, self.kept], self.free)

    @property
    def is_complete(self) -> bool:
        return bool(self.rows.all())


def find_separation(
    sample: Sample, kept: list[int], log_odds: np.ndarray, last_move: np.ndarray
) -> Separation | None:
    sign = np.where(sample.y, 1.0, -1.0)
    margin = sign * log_odds
    if margin.min() > ZERO:
        return Separation(np.ones(len(margin), dtype=bool), tuple(kept), kept, np.eye(len(kept)))
    suspects = margin > NEARLY_CERTAIN
    if np.abs(last_move).max() < STILL_MOVING or not suspects.any():
        return None
    design = sample.design.matrix(sample.encoded())[:, kept]
    # A separating direction leaves the overlapping rows alone, which rules most directions out.
    free = _directions_unseen_by(design[~suspects])
    if not free.size:
        return None
    reach = _reach(design[suspects], free)
    separated = np.zeros(len(margin), dtype=bool)
    separated[suspects] = _separable(reach * sign[suspects, None], (sign * last_move)[suspects])
    if not separated.any():
        return None
    free = _directions_unseen_by(design[~separated]) if not separated.all() else np.eye(len(kept))
    return Separation(separated, tuple(np.array(kept)[free.any(axis=1)].tolist()), kept, free)


def _reach(rows: np.ndarray, free: np.ndarray) -> np.ndarray:
    reach = rows @ free
    reach[np.abs(reach) <= ZERO * (np.abs(rows) @ np.abs(free))] = 0.0
    return reach


def _directions_unseen_by(rows: np.ndarray) -> np.ndarray:
    copies = orthogonalise(rows)[0].copies
    return np.array(list(copies.values())).reshape(len(copies), rows.shape[1]).T


def _separable(reach: np.ndarray, last_move: np.ndarray) -> np.ndarray:
    """The rows that some direction pushes towards their own class while pushing none away."""
    reached = np.count_nonzero(reach, axis=1) > 0
    rows = reach[reached] / np.abs(reach).max(axis=0).clip(min=1e-300)
    # The fit's own last step is usually such a direction already.
    if not len(rows) or (rows @ np.linalg.lstsq(rows, last_move[reached])[0]).min() > STILL_MOVING:
        return reached
    from scipy import sparse
    from scipy.optimize import linprog

    rows, inverse = np.unique(rows, axis=0, return_inverse=True)
    count, width = rows.shape
    pushes = linprog(
        np.r_[np.zeros(width), -np.ones(count)],
        A_ub=sparse.hstack([sparse.csr_array(-rows), sparse.eye_array(count)]),
        b_ub=np.zeros(count),
        bounds=[(None, None)] * width + [(0, 1)] * count,
    ).x
    if pushes is not None:
        reached[reached] = (pushes[width:] > 0.5)[inverse]
    return reached


def separation_cause(sample: Sample, separation: Separation) -> str:
    """Its kind and its cause, as a sentence."""
    encoded = sample.encoded()
    involved = {c for term in separation.terms for c in sample.design.terms[term].columns}
    suspects = [v for v in sample.design.variables if v.column in involved]
    causes = [cause for v in suspects if (cause := _cause(sample, v, encoded, separation))]
    if causes:
        cause = "; ".join(causes[:3])
    else:
        rows = how_many(separation.rows, sample.counts)
        which = "every row" if separation.is_complete else counted(rows, "row")
        names = listed(v.column for v in suspects)
        cause = f"between them, {names} predict {sample.spec.outcome} perfectly in {which}"
    return f"{'Complete' if separation.is_complete else 'Quasi-complete'} separation: {cause}."


def explain_separation(sample: Sample, separation: Separation) -> str:
    cause = separation_cause(sample, separation)
    if separation.is_complete:
        return (
            f"{cause} A steeper logistic curve always fits better, so no "
            "logistic coefficient has a finite estimate, and the ones R prints mean nothing. Check "
            "that no predictor gives the outcome away, or use fewer predictors or more rows."
        )
    terms = listed(sample.design.names[term] for term in separation.terms)
    return (
        f"{cause} The logistic model can only approach such certainty, "
        f"so there is no finite estimate for {terms}; the values R prints there mean nothing. Any "
        "other terms are sound. Merge rare levels, or remove the predictor."
    )


def _cause(sample: Sample, variable: Variable, encoded: Columns, separation: Separation) -> str:
    """How this predictor separates the classes on its own, if it does."""
    values, y, name = encoded[variable.column], sample.y, variable.column
    outcome = {True: sample.event, False: sample.clause(sample.negative)}
    if variable.levels:
        codes = values.astype(int)
        share = np.bincount(codes, y) / np.bincount(codes)
        pure = {side: np.flatnonzero(share == side) for side in (True, False)}
        if separation.is_complete and sum(map(len, pure.values())) < len(share):
            return ""
        return ", and ".join(
            f"{outcome[side]} in every row where {name} is "
            + listed((variable.levels[code] for code in found), conjunction="or")
            for side, found in pure.items()
            if len(found)
        )
    raw = sample.table[name].to_numpy(dtype=float, na_value=np.nan)[sample.rows]
    for high_side in (True, False):
        low, high = values[y != high_side].max(), values[y == high_side].min()
        if low < high or (low == high and not separation.is_complete):
            if (values > low).any():
                edge = plain(raw[values <= low].max())
                return f"{outcome[high_side]} in every row where {name} is above {edge}"
            edge = plain(raw[values >= high].min())
            return f"{outcome[not high_side]} in every row where {name} is below {edge}"
    return ""
