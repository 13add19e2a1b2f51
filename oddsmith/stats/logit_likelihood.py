"""statsmodels' logit likelihood, with each row counted as often as it occurs."""

from typing import Any, Protocol

import numpy as np

from oddsmith.stats.counts import Counts, times


class Likelihood(Protocol):
    def loglike(self, coefficients: np.ndarray, /) -> float: ...
    def score(self, coefficients: np.ndarray, /) -> np.ndarray: ...
    def hessian(self, coefficients: np.ndarray, /) -> np.ndarray: ...


def logit_likelihood(x: np.ndarray, y: np.ndarray, counts: Counts) -> Likelihood:
    # Imported late, so that commands which fit nothing start a second sooner.
    from statsmodels.discrete.discrete_model import Logit

    model = Logit(y, x, check_rank=False, hasconst=True)
    return model if counts is None else _Counted(model, counts)


class _Counted:
    """Logit takes no weights, and GLM, which does, clips the probabilities of separated rows."""

    def __init__(self, model: Any, counts: np.ndarray) -> None:
        self._model, self._x, self._counts = model, model.exog, counts

    def loglike(self, coefficients: np.ndarray, /) -> float:
        return float(self._counts @ self._model.loglikeobs(coefficients))

    def score(self, coefficients: np.ndarray, /) -> np.ndarray:
        return (self._counts * self._model.score_factor(coefficients)) @ self._x

    def hessian(self, coefficients: np.ndarray, /) -> np.ndarray:
        return times(self._x, self._counts * self._model.hessian_factor(coefficients)).T @ self._x
