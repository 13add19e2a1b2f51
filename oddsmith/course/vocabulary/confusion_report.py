"""The statistics under a confusion matrix."""

from dataclasses import asdict

from oddsmith.course.vocabulary import lesson_function
from oddsmith.datasets import Model
from oddsmith.stats.confusion_statistics import confusion_statistics
from oddsmith.stats.doubts import Predictions, refuse


@lesson_function
def caret_statistics(model: Model, threshold: float = 0.5) -> dict[str, float]:
    """accuracy_low, accuracy_high, accuracy_p_value, kappa, mcnemar_p_value and caret's others."""
    refuse(Predictions.of(model.fit).calls_doubt([threshold]))
    return asdict(confusion_statistics(model.fit.confusion(threshold)))
