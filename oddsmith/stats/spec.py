"""One frozen description of a model. It drives the fit, the cache, the link and the listings."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.tables.columns import level_text

LARGEST_SEED = 2**31 - 1


@dataclass(frozen=True)
class Transform:
    """log(x), log(1 + x), whether x is above a point (split), or x held at a ceiling (cap)."""

    kind: str
    at: float = 0.0

    @classmethod
    def parse(cls, given: object) -> "Transform":
        match given:
            case Transform():
                return given
            case "log" | "log1p":
                return cls(str(given))
            case ["split" | "cap" as kind, int() | float() as at] if math.isfinite(at):
                return cls(kind, float(at))
        raise InputError(
            f"{given!r} is not a transform. Use 'log', 'log1p', ('split', point) or ('cap', point)."
        )


@dataclass(frozen=True)
class Split:
    """Shuffle the rows as R does for this seed, and keep the last of them for testing."""

    test_share: float = 0.2
    seed: int = 123

    def __post_init__(self) -> None:
        share = self.test_share
        if not isinstance(share, float) or not 0 < share < 1:
            # The workbench takes a percentage, and cannot give a share that needs this advice.
            advice = "" if share in (0, 1) else ": write 20% as the number 0.2"
            raise InputError(
                f"The share of rows kept for testing must be above 0% and below 100%{advice}."
            )
        if not isinstance(self.seed, int) or abs(self.seed) > LARGEST_SEED:
            raise InputError(f"The seed must be a whole number, at most {LARGEST_SEED:,}.")

    def train_count(self, rows: int) -> int:
        return math.floor(round(rows * (1 - self.test_share), 6))


@dataclass(frozen=True)
class ModelSpec:
    outcome: str
    positive: str
    predictors: tuple[str, ...]
    categorical: tuple[str, ...] = ()
    references: tuple[tuple[str, str], ...] = ()
    interactions: tuple[tuple[str, str], ...] = ()
    transforms: tuple[tuple[str, Transform], ...] = ()
    outcome_cut: float | None = None
    split: Split | None = None

    @classmethod
    def build(
        cls,
        *,
        outcome: str,
        predictors: Iterable[str],
        positive: object = None,
        categorical: Iterable[str] = (),
        references: Mapping[str, object] | None = None,
        interactions: Iterable[Sequence[str]] = (),
        transforms: Mapping[str, object] | None = None,
        outcome_cut: float | None = None,
        test_share: float | None = None,
        seed: int = Split.seed,
    ) -> "ModelSpec":
        """Checks the choices and puts them in one order, so that equal models are equal."""
        pairs = [_names(pair) for pair in interactions]
        if any(len(pair) != 2 for pair in pairs):
            raise InputError("An interaction is a pair of two different predictors.")
        # As with R's a * b, an interaction brings its two predictors with it.
        names = _names([*_names(predictors), *(name for pair in pairs for name in pair)])
        if not names:
            raise InputError("Pick at least one predictor.")
        if outcome in names:
            raise InputError(
                f"{outcome} is the outcome, so it cannot also be a predictor: "
                "the model would be handed the answer."
            )
        if positive is None and outcome_cut is None:
            raise InputError(f"Say which level of {outcome} counts as positive.")
        if outcome_cut is not None and not math.isfinite(outcome_cut):
            raise InputError(f"The value at which to cut {outcome} must be a number.")
        categorical, references, transforms = (
            _names(categorical),
            references or {},
            transforms or {},
        )
        for name in (*categorical, *references, *transforms):
            if name not in names and name != outcome:
                raise InputError(f"{name} has a setting, but it is not one of the predictors.")
        ordered = (sorted(pair, key=names.index) for pair in pairs)
        return cls(
            outcome=outcome,
            positive=level_text(positive) if outcome_cut is None else "",
            predictors=names,
            categorical=tuple(name for name in names if name in categorical),
            references=tuple((n, level_text(references[n])) for n in names if n in references),
            interactions=tuple(dict.fromkeys((first, second) for first, second in ordered)),
            transforms=tuple((n, Transform.parse(transforms[n])) for n in names if n in transforms),
            outcome_cut=None if outcome_cut is None else float(outcome_cut),
            split=None if test_share is None else Split(test_share, seed),
        )

    def choices(self) -> dict[str, Any]:
        """The arguments to `build` that give this specification, as plain values."""
        choices = {
            "outcome": self.outcome,
            "positive": self.positive or None,
            "predictors": list(self.predictors),
            "categorical": list(self.categorical),
            "references": dict(self.references),
            "interactions": [list(pair) for pair in self.interactions],
            "transforms": {
                name: [how.kind, how.at] if how.kind in ("split", "cap") else how.kind
                for name, how in self.transforms
            },
            "outcome_cut": self.outcome_cut,
            "test_share": self.split and self.split.test_share,
            "seed": self.split and self.split.seed,
        }
        return {key: value for key, value in choices.items() if value not in (None, [], {})}


def _names(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(dict.fromkeys(given))
