"""The room as an experiment: each student's own sample, split or pick, and the pile of them all."""

from collections.abc import Callable

from oddsmith.topics.experiments.experiment import Experiment
from oddsmith.topics.experiments.intervals import Intervals
from oddsmith.topics.experiments.slopes import Slopes
from oddsmith.topics.experiments.splits import Splits
from oddsmith.topics.experiments.thresholds import Thresholds

# A lesson's `kind`, and what its other settings are given to.
EXPERIMENTS: dict[str, Callable[..., Experiment]] = {
    "slopes": Slopes,
    "intervals": Intervals,
    "splits": Splits,
    "thresholds": Thresholds,
}
