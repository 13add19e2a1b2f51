"""What the slopes and the intervals share: a sample for each seed, from a table as population."""

import math
from abc import ABC

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_EXPERIMENT_CELLS, MIN_EXPERIMENT_ROWS
from oddsmith.basics.wording import listed, number
from oddsmith.datasets import Model
from oddsmith.display.crowd import DRAW
from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.r_printing import r_round, r_vector
from oddsmith.listings.snippet import Snippet, planned
from oddsmith.listings.syntax import Code, column, comment, joined, lines
from oddsmith.listings.terms import r_term_index
from oddsmith.stats.resampling import Slope, sampled_slope, slope_of
from oddsmith.topics.experiments.experiment import (
    SIMULATED_SEATS,
    Entries,
    Experiment,
    Result,
    check_model,
)
from oddsmith.topics.repeated_splits import unsplit_models

NO_SLOPE = "is separated, or lacks an outcome or a level"


class Samples(Experiment, ABC):
    button = "Draw my sample"
    simulation = f"The computer drew the other {SIMULATED_SEATS} samples, with seeds from 1 up."

    def __init__(self, model: Model, size: int, term: str = "") -> None:
        check_model(model)
        if model.kind != "logistic" or model.spec.penalty:
            raise InputError("This experiment needs a logistic model, with no penalty.")
        if model.spec.standardized:
            raise InputError(
                "Each sample would standardize a predictor by its own spread, so their slopes "
                "could not be compared. Use a model with none standardized."
            )
        self.model = unsplit_models(model)[1] if model.spec.split else model
        names = self.model.sample.design.names
        self.size, self.term = size, term or names[1]
        if self.term not in names[1:]:
            raise InputError(f"term must be one of {listed(names[1:], 99, 'or')}.")
        most = MAX_EXPERIMENT_CELLS // len(names)
        if type(size) is not int or not MIN_EXPERIMENT_ROWS <= size <= most:
            raise InputError(f"size must be a whole number from {MIN_EXPERIMENT_ROWS} to {most:,}.")
        whole = slope_of(self.model.fit, self.term)
        if whole is None or self.model.fit.basis.copies:
            raise InputError(
                "The model is separated or has a redundant term even with every row, so there is "
                "no true slope for the samples to estimate."
            )
        self.truth = whole.estimate

    @property
    def _drawing(self) -> str:
        return (
            f"Treat all {self.model.sample.size:,} rows as the population, so that their "
            f"slope for {self.term} is the truth. You get your own random sample of "
            f"{self.size:,} rows, drawn with replacement"
        )

    @property
    def _truth_flag(self) -> str:
        return f"True slope: {number(self.truth)}"

    @property
    def _axis_title(self) -> str:
        return f"Slope for {self.term}, in log-odds"

    def slope(self, seed: int) -> Slope | None:
        key = "sampled slope", self.model.key, self.term, self.size, seed
        return self.model.data.memo.get(
            key, lambda: sampled_slope(self.model.fit, self.term, self.size, seed)
        )

    def _slopes(self, entries: Entries) -> dict[int, Slope]:
        return {seed: slope for seed in entries if (slope := self.slope(seed))}

    def _no_slope(self, seed: int) -> str:
        return f"Your sample (seed {seed}) {NO_SLOPE}, so it gives no slope."

    def _left_out(self, count: int) -> list[str]:
        text = f"Left out: {count} with no slope, as when a sample {NO_SLOPE}."
        return [DRAW.line(text, "small")] * bool(count)

    def results(self, entries: Entries) -> list[Result]:
        found: list[Result] = []
        for seed in sorted(entries):
            row: Result = {"result": "no slope", "students": 1, "seed": seed, "truth": self.truth}
            if slope := self.slope(seed):
                verb = "covers" if slope.covers(self.truth) else "misses"
                row |= {"result": f"interval {verb} the truth", "slope": slope.estimate}
                row |= {"lower": slope.lower, "upper": slope.upper}
            found.append(row)
        return found

    def code(self, seed: int, entry: str) -> Snippet:
        return planned(self.model, lambda plan: self._code(plan.named(self.model), seed))

    def _code(self, named: NamedModel, seed: int) -> Snippet:
        names, sample = named.names, self.model.sample
        position = sample.design.names.index(self.term)
        term = r_term_index(sample, position)
        unit = f" / np.asarray({names.units})[{position}]" * bool(names.units)
        slope = self.slope(seed)
        places = max(2 - math.floor(math.log10(slope.upper - slope.estimate)), 0) if slope else 3
        r = lines(
            f"population <- {named.r_rows}",
            f"set.seed({seed})",
            f"drawn <- population[sample(nrow(population), {self.size}, replace = TRUE), ]",
            f"refit <- update({names.model}, data = drawn)",
            f"limits <- unname(confint.default(refit)[{term}, ])",
            f"found <- c(truth = coef({names.model})[[{term}]], slope = coef(refit)[[{term}]],",
            "           lower = limits[1], upper = limits[2])",
            f"round(found, {places})",
        )
        python = lines(
            f"picked = r_resample(len({names.train}), {self.size}, {seed})",
            f"drawn = {names.train}.iloc[picked].reset_index(drop=True)",
            f"y, x = {column('drawn', names.outcome).python}, {names.design}(drawn)",
            "refit = sm.GLM(y, x, family=sm.families.Binomial()).fit()",
            f"found = [{names.model}.params.iloc[{position}], refit.params.iloc[{position}]]",
            f"found += list(refit.conf_int().iloc[{position}])",
            'for name, value in zip(["truth", "slope", "lower", "upper"], found):',
            f'    print(name, f"{{value{unit}:.{places}f}}")',
        )
        code = joined([comment("One student's sample. Try other seeds."), Code(r, python)])
        if not slope:
            return results.unless(self._no_slope(seed), Snippet(*code))
        found = {"truth": self.truth, "slope": slope.estimate}
        found |= {"lower": slope.lower, "upper": slope.upper}
        r_output = r_vector({name: r_round(value, places) for name, value in found.items()})
        printed = lines(*(f"{name} {value:.{places}f}" for name, value in found.items()))
        return Snippet(*code, r_output, printed)
