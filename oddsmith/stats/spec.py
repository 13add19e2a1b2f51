"""One frozen description of a model. It drives the fit, the cache, the link and the listings."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_CONDITIONS, MAX_WORDING_LENGTH
from oddsmith.stats.grouping import Grouping
from oddsmith.stats.preparation import Condition, Keep, NameLevels, Preparation
from oddsmith.stats.splitting import Split
from oddsmith.stats.transform import Transform
from oddsmith.tables.columns import level_text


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
    grouping: Grouping | None = None
    keep: tuple[Condition, ...] = ()
    levels: tuple[NameLevels, ...] = ()
    squared: tuple[str, ...] = ()
    standardized: tuple[str, ...] = ()
    event: str = ""
    penalty: str = ""

    @property
    def has_successes(self) -> bool:
        """Whether the outcome counts successes, instead of holding each row's class."""
        return self.grouping is not None and self.grouping.has_successes

    @property
    def counted_by(self) -> dict[str, str]:
        """`weights`, `trials` or `failures` with its column, or nothing."""
        return {self.grouping.kind: self.grouping.column} if self.grouping else {}

    def in_file(self, column: str, name: str) -> set[str]:
        """The file's levels that go by this name."""
        names = (pair for step in self.levels if step.column == column for pair in step.names)
        return {old for old, new in names if new == name} or {name}

    @property
    def steps(self) -> tuple[Preparation, ...]:
        """What is done to the table before the model sees it, in order."""
        kept = [Keep(self.keep)] if self.keep else []
        return (*kept, *self.levels, *([self.grouping] if self.grouping else []))

    @property
    def columns(self) -> tuple[str, ...]:
        """Every column that the model reads."""
        counts = self.grouping.columns if self.grouping else ()
        return _names([self.outcome, *self.predictors, *counts, *(c.column for c in self.keep)])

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
        weights: str | None = None,
        trials: str | None = None,
        failures: str | None = None,
        keep: Iterable[Sequence[object]] = (),
        levels: Mapping[str, Mapping[Any, object]] | None = None,
        squared: Iterable[str] = (),
        standardized: Iterable[str] = (),
        event: str | None = None,
        penalty: str | None = None,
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
        grouping = _grouping(outcome, names, weights=weights, trials=trials, failures=failures)
        levels = {name: given for name, given in (levels or {}).items() if given != {}}
        if grouping and grouping.has_successes:
            if positive is not None or outcome_cut is not None or outcome in levels:
                raise InputError(
                    f"With {grouping.kind}, {outcome} counts the successes, so it has no positive "
                    "level, no cut and no levels to name."
                )
            positive = ""
        conditions = tuple(dict.fromkeys(map(Condition.parse, keep)))
        if len(conditions) > MAX_CONDITIONS:
            raise InputError(f"Keep rows by at most {MAX_CONDITIONS} conditions.")
        if penalty not in (None, "firth"):
            raise InputError(f"{penalty!r} is not a penalty. The only one is 'firth'.")
        event = "" if event is None else " ".join(str(event).split())
        if len(event) > MAX_WORDING_LENGTH:
            raise InputError(f"Name the event in at most {MAX_WORDING_LENGTH} characters.")
        if positive is None and outcome_cut is None:
            raise InputError(f"Say which level of {outcome} counts as positive.")
        if outcome_cut is not None and not math.isfinite(outcome_cut):
            raise InputError(f"The value at which to cut {outcome} must be a number.")
        categorical, references, transforms = (
            _names(categorical),
            references or {},
            transforms or {},
        )
        squared, standardized = _names(squared), _names(standardized)
        for name in (*categorical, *references, *transforms, *levels, *squared, *standardized):
            if name not in names and (name != outcome or name in (*squared, *standardized)):
                raise InputError(f"{name} has a setting, but it is not one of the predictors.")
        named = {n: NameLevels.parse(n, levels[n]) for n in (outcome, *names) if n in levels}

        def level(column: str, given: object) -> str:
            """A level can be given by its new name, or by the file's."""
            text, step = level_text(given), named.get(column)
            return step.name_of(text) if step and text not in dict(step.names).values() else text

        ordered = (sorted(pair, key=names.index) for pair in pairs)
        return cls(
            outcome=outcome,
            positive=level(outcome, positive) if outcome_cut is None else "",
            predictors=names,
            categorical=tuple(name for name in names if name in categorical),
            references=tuple((n, level(n, references[n])) for n in names if n in references),
            interactions=tuple(dict.fromkeys((first, second) for first, second in ordered)),
            transforms=tuple((n, Transform.parse(transforms[n])) for n in names if n in transforms),
            outcome_cut=None if outcome_cut is None else float(outcome_cut),
            split=None if test_share is None else Split(test_share, seed),
            grouping=grouping,
            keep=conditions,
            levels=tuple(named.values()),
            squared=tuple(name for name in names if name in squared),
            standardized=tuple(name for name in names if name in standardized),
            event=event,
            penalty=penalty or "",
        )

    def choices(self) -> dict[str, Any]:
        """The arguments to `build` that give this specification, as plain values."""
        choices: dict[str, Any] = {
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
            **self.counted_by,
            "keep": [condition.written for condition in self.keep],
            "levels": {step.column: dict(step.names) for step in self.levels},
            "squared": list(self.squared),
            "standardized": list(self.standardized),
            "event": self.event or None,
            "penalty": self.penalty or None,
        }
        return {key: value for key, value in choices.items() if value not in (None, [], {})}


def _grouping(outcome: str, predictors: tuple[str, ...], **columns: object) -> Grouping | None:
    given: dict[Any, object] = {kind: name for kind, name in columns.items() if name is not None}
    if not given:
        return None
    if len(given) > 1:
        raise InputError(f"Give only one of {' and '.join(given)}.")
    ((kind, name),) = given.items()
    if not isinstance(name, str):
        raise InputError(f"Give {kind} as the name of a column.")
    if name == outcome or name in predictors:
        role = "the outcome" if name == outcome else "a predictor"
        raise InputError(f"{name} holds the counts, so it cannot also be {role}.")
    return Grouping(kind, name, outcome)


def _names(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(dict.fromkeys(given))
