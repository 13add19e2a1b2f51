"""Where a separated fit's predictions are heading, as its coefficients run off without limit.

The overlapping rows fix some combinations of the coefficients. The separated rows say only that
their own log-odds run off. So a row keeps a finite prediction if the first fix it, and goes to 0
or 1 if it is a positive mix of the second. For any other row, such as one in the gap between two
classes, equally good fits give any prediction at all.
"""

from dataclasses import dataclass

import numpy as np

from oddsmith.basics.limits import MAX_SEPARATION_WORK
from oddsmith.stats.classification import BELOW_ONE
from oddsmith.stats.design import Columns
from oddsmith.stats.sample import Sample
from oddsmith.stats.separation import ZERO, Separation

LEAST_WORK_EACH = 500_000


@dataclass(frozen=True, eq=False)
class Limit:
    """`predicted` is None if some row has no limit, or if there were `too_many` rows to check.

    `runs_off` marks the rows that go to 0 or 1.
    """

    predicted: np.ndarray | None
    runs_off: np.ndarray | bool = False
    too_many: bool = False


def training_limit(sample: Sample, separation: Separation, fitted: np.ndarray) -> np.ndarray:
    return np.where(separation.rows, BELOW_ONE * sample.y, fitted)


def limit_of(sample: Sample, separation: Separation, rows: Columns, stopped: np.ndarray) -> Limit:
    """For any rows, given their predictions from where the fitting stopped."""
    reach = separation.reach(sample.design.matrix(rows))
    moving, rises = np.count_nonzero(reach, axis=1) > 0, stopped > 0.5
    if moving.any():
        pushed = separation.reach(
            sample.design.matrix(sample.encoded(sample.rows[separation.rows]))
        )
        inside = _all_in_cone(
            _signed(reach[moving], rises[moving]), _signed(pushed, sample.y[separation.rows])
        )
        if not inside:
            return Limit(None, too_many=inside is None)
    return Limit(np.where(moving, BELOW_ONE * rises, stopped), moving)


def _signed(rows: np.ndarray, rises: np.ndarray) -> np.ndarray:
    return np.where(rises[:, None], rows, -rows)


def _all_in_cone(rows: np.ndarray, edges: np.ndarray) -> bool | None:
    """Whether every row is a positive mix of the edges. None if it takes too long to tell."""
    from scipy.optimize import nnls

    # On axes along which the edges spread alike, one tolerance suits every unit of measurement.
    axes = np.linalg.inv(np.linalg.qr(edges, mode="r"))
    rows, edges = rows @ axes, edges @ axes
    # The rows furthest out are the likeliest to settle the matter.
    rows = rows[np.argsort(-np.linalg.norm(rows, axis=1))]
    rows, edges = (part / np.linalg.norm(part, axis=1, keepdims=True) for part in (rows, edges))
    for _ in range(
        MAX_SEPARATION_WORK // max((edges.size + rows.size) * edges.shape[1], LEAST_WORK_EACH)
    ):
        try:
            weights, miss = nnls(edges.T, rows[0])
        except RuntimeError:
            return None
        if miss > ZERO:
            return False
        # The few edges that make one row usually make many others.
        used, rows = edges[weights > 0], rows[1:]
        mixes = (rows @ np.linalg.pinv(used)).clip(min=0)
        rows = rows[np.linalg.norm(mixes @ used - rows, axis=1) > ZERO]
        if not len(rows):
            return True
    return None
