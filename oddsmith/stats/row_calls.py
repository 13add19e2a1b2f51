"""The two models' predictions and calls, row by row."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from oddsmith.basics.wording import plain
from oddsmith.stats.classification import ROUNDING_PLACES, is_positive
from oddsmith.stats.comparison import Comparison
from oddsmith.stats.fit import Fit
from oddsmith.stats.grouping import trial_outcomes
from oddsmith.stats.sample import Sample

USES = ("left out", "training", "test", "both")


def misclassified(fit: Fit, threshold: float) -> np.ndarray:
    """Places among the scored rows, starting with the prediction furthest from the outcome."""
    actual = fit.sample.actual
    wrong = is_positive(fit.predicted, threshold) != actual
    return _largest_first(fit.sample, wrong, fit.predicted - actual)


def disagreements(fits: Comparison, threshold: float) -> np.ndarray:
    """Places among the scored rows, starting with the widest gap between the two predictions."""
    linear, logistic = fits.linear.predicted, fits.logistic.predicted
    differ = is_positive(linear, threshold) != is_positive(logistic, threshold)
    return _largest_first(fits.sample, differ, linear - logistic)


def _largest_first(sample: Sample, chosen: np.ndarray, gap: np.ndarray) -> np.ndarray:
    places = np.flatnonzero(chosen)
    size = np.abs(gap[places]).round(ROUNDING_PLACES)
    return places[np.lexsort((sample.scored_rows[places], -size))]


def prediction_table(fits: Comparison, threshold: float) -> pd.DataFrame:
    """Every row of the data. One that was left out still gets a prediction where it can."""
    sample = fits.sample
    # All the file's own columns are kept, since one of them may say who each row is.
    table = sample.table
    use = np.zeros(len(table), dtype=int)
    use[sample.rows] = USES.index("training")
    if sample.is_held_out:
        # A split can part the rows that one line of counts stands for.
        use[sample.scored_rows] += USES.index("test")
    predicted = {str(fit.kind): fit.predict(table) for fit in (fits.linear, fits.logistic)}
    result = with_predictions(table, sample, predicted, threshold)
    result.insert(1, _unused("Set", result), pd.Categorical.from_codes(use, USES))
    return result


def with_predictions(
    table: pd.DataFrame, sample: Sample, predicted: Mapping[str, np.ndarray], threshold: float
) -> pd.DataFrame:
    """The table between its row numbers and each kind of model's probability and call."""
    result = table.reset_index(drop=True)
    result.insert(0, _unused("Row", result), np.arange(1, len(result) + 1))
    for kind, chance in predicted.items():
        codes = np.where(np.isnan(chance), -1, is_positive(chance, threshold))
        calls = pd.Categorical.from_codes(codes, [sample.negative, sample.positive])
        model = kind.capitalize()
        result[_unused(f"{model} probability {sample.of_event}", result)] = chance
        result[_unused(f"{model} call at {plain(threshold)}", result)] = calls
    return result


def _unused(name: str, table: pd.DataFrame) -> str:
    """The student's own columns keep their names."""
    while name in table.columns:
        name += "_"
    return name


def case_table(sample: Sample, places: np.ndarray, scored: bool = False) -> pd.DataFrame:
    """The outcome, any count, and the predictors at some places, indexed by their row."""
    spec, rows = sample.spec, (sample.scored_rows if scored else sample.rows)[places]
    table = sample.table.iloc[rows][[spec.outcome, *spec.predictors]].set_axis(rows)
    if spec.has_successes:
        table[spec.outcome] = trial_outcomes((sample.actual if scored else sample.y)[places])
    if (counts := sample.scored_counts if scored else sample.counts) is not None:
        table.insert(1, _unused("Rows like it", table), counts[places])
    return table
