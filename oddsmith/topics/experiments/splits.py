"""Each student splits the rows with a seed of their own, and the room counts each model's wins."""

import math
from collections import Counter
from dataclasses import replace

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_EXPERIMENT_CELLS
from oddsmith.basics.wording import counted, fixed, percent, plain
from oddsmith.datasets import Model
from oddsmith.display.crowd import DRAW, KeyLine
from oddsmith.display.dot_plot import SLOTS, Axis, Pile, stack
from oddsmith.listings import results
from oddsmith.listings.plan import Plan
from oddsmith.listings.r_printing import r_round, r_vector
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, joined, lines
from oddsmith.stats.repeated_splits import RepeatedSplits, check_splittable, score_splits
from oddsmith.stats.splitting import Split
from oddsmith.topics.experiments.experiment import (
    SIMULATED_SEATS,
    YOU,
    Entries,
    Experiment,
    Result,
    check_model,
)
from oddsmith.topics.repeated_splits import one_split_code, unsplit_models

PLOT_HEIGHT = 26.0
MEASURES = ("mse", "accuracy")
# By the sign of the logistic model's lead: its look, and what the split came to.
OUTCOMES = {-1: ("linear", "linear wins"), 0: ("other", "a tie"), 1: ("logistic", "logistic wins")}
UNSCORED = "training rows that are separated or cannot be fitted"


class Splits(Experiment):
    button = "Draw my split"
    simulation = f"The computer drew the other {SIMULATED_SEATS} splits, with seeds from 1 up."

    def __init__(self, model: Model, measure: str = "mse", threshold: float = 0.5) -> None:
        check_model(model)
        if measure not in MEASURES:
            raise InputError("measure must be mse or accuracy.")
        if type(threshold) not in (int, float) or not 0 <= threshold <= 1:
            raise InputError("threshold must be a number from 0 to 1.")
        self.measure, self.threshold = measure, threshold
        self.split = Split(model.spec.split.test_share) if model.spec.split else Split()
        self.models = tuple(unsplit_models(model))
        sample = self.models[1].sample
        if sample.pool.size * len(sample.design.terms) > MAX_EXPERIMENT_CELLS:
            raise InputError(
                "That is too much to fit for each student. Rows times terms can be at most "
                f"{MAX_EXPERIMENT_CELLS:,}."
            )
        check_splittable(self.models[1].fit)

    @property
    def ask(self) -> str:
        rows = self.models[1].sample.pool.size
        train = self.split.train_count(rows)
        return (
            f"You get your own shuffle of the {rows:,} rows. Both models learn from {train:,} and "
            f"are tested on the other {rows - train:,}. Which will win on "
            f"{self._name(self.measure)}?"
        )

    def _name(self, measure: str) -> str:
        return "mean squared error" if measure == "mse" else f"accuracy at {plain(self.threshold)}"

    def _run(self, seed: int) -> RepeatedSplits:
        whole = self.models[1]
        key = "one split", whole.key, self.split, self.threshold, seed
        return whole.data.memo.get(
            key, lambda: score_splits(whole.fit, self.split, [seed], self.threshold)
        )

    def _leads(self, entries: Entries, measure: str) -> dict[int, float]:
        runs = {seed: self._run(seed) for seed in entries}
        return {seed: float(run.lead(measure)[0]) for seed, run in runs.items() if run.seeds}

    def own(self, seed: int, entry: str) -> str:
        run = self._run(seed)
        if not run.seeds:
            return f"Your split (seed {seed}) has {UNSCORED}, so it counts for neither model."
        lead = run.lead(self.measure)[0]
        if self.measure == "accuracy":
            linear, logistic = map(percent, run.accuracy[0])
        else:
            # As many places as it takes to see which is lower.
            places = max(4, math.ceil(-math.log10(abs(lead)))) if lead else 4
            linear, logistic = (fixed(score, places) for score in run.mse[0])
        return (
            f"On your split (seed {seed}), {self._name(self.measure)} is {linear} for the linear "
            f"model and {logistic} for the logistic: {OUTCOMES[_sign(lead)][1]}."
        )

    def _place(self, entries: Entries, mine: int) -> str:
        signs = {seed: _sign(lead) for seed, lead in self._leads(entries, self.measure).items()}
        if (own := signs.pop(mine, None)) is None or not signs:
            return ""
        same = sum(sign == own for sign in signs.values())
        return f"{same} of the {counted(len(signs), 'other')} came out that way."

    def _pile(self, entries: Entries, mine: int | None) -> list[str]:
        leads = self._leads(entries, self.measure)
        unscored = len(entries) - len(leads)
        text = f"Left out: {unscored} separated or unfitted, which can flatter the logistic model."
        left_out = [DRAW.line(text, "small")] * bool(unscored)
        if not leads:
            return left_out
        wins = Counter(map(_sign, leads.values()))
        key = [
            KeyLine("linear", [wins[-1]], "won by the linear model"),
            KeyLine("other", [wins[0]], "tied"),
            KeyLine("logistic", [wins[1]], "won by the logistic model"),
        ]
        (other,) = set(MEASURES) - {self.measure}
        aside = f"On {self._name(other)}: {self._wins(entries, other)}."
        return [self._plot(leads, mine), DRAW.key(key), DRAW.line(aside, "small"), *left_out]

    def _wins(self, entries: Entries, measure: str) -> str:
        wins = Counter(map(_sign, self._leads(entries, measure).values()))
        return f"linear {wins[-1]}, tied {wins[0]}, logistic {wins[1]}"

    def _gist(self, entries: Entries) -> str:
        return f"{self._wins(entries, self.measure)}, on {self._name(self.measure)}"

    def _plot(self, leads: dict[int, float], mine: int | None) -> str:
        scale, unit = (1, "") if self.measure == "mse" else (100, ", percentage points")
        axis = _lead_axis([scale * lead for lead in leads.values()])
        # However narrow, a win is never drawn among the ties.
        drawn = {s: _sign(lead) * max(abs(scale * lead), axis.step) for s, lead in leads.items()}
        piles = [
            Pile([v], "mine", YOU, v) if seed == mine else Pile([v], OUTCOMES[_sign(v)][0])
            for seed, v in drawn.items()
        ]
        (dots,) = stack([piles], axis, PLOT_HEIGHT)
        title = f"Logistic's lead in {self._name(self.measure)}{unit}"
        alt = f"A dot plot of {counted(len(leads), 'split')}. {title}. The counts follow."
        return DRAW.plot(alt, [DRAW.dots(dots), DRAW.ticks(axis.ticks(), title)])

    def results(self, entries: Entries) -> list[Result]:
        found: list[Result] = []
        for seed in sorted(entries):
            row: Result = {"result": "not scored", "students": 1, "seed": seed}
            if (run := self._run(seed)).seeds:
                outcome = OUTCOMES[_sign(run.lead(self.measure)[0])][1]
                row["result"] = f"{outcome} on {self._name(self.measure)}"
                for measure, scores in zip(MEASURES, (run.mse[0], run.accuracy[0]), strict=True):
                    row |= {f"linear_{measure}": scores[0], f"logistic_{measure}": scores[1]}
            found.append(row)
        return found

    def code(self, seed: int, entry: str) -> Snippet:
        call = Code(
            f"round(logistic_lead({seed}), 4)",
            lines(
                f"for measure, lead in logistic_lead({seed}).items():",
                '    print(measure, f"{lead:z.4f}")',
            ),
        )
        plan = Plan([(model, ()) for model in self.models])
        code = joined([one_split_code(plan, self.models, self.split, self.threshold), call], "\n\n")
        snippet, run = Snippet(*code, needs=self.models), self._run(seed)
        if not run.seeds:
            return results.unless(self.own(seed, entry), snippet)
        leads = {measure: r_round(run.lead(measure)[0], 4) + 0.0 for measure in MEASURES}
        printed = lines(*(f"{measure} {lead:.4f}" for measure, lead in leads.items()))
        return replace(snippet, r_output=r_vector(leads), python_output=printed)


def _sign(lead: float) -> int:
    return int(lead > 0) - int(lead < 0)


def _lead_axis(leads: list[float]) -> Axis:
    """A tie is in the middle, so that each model has half of the picture."""
    side, sizes = SLOTS // 2, [abs(lead) for lead in leads if lead]
    step = max(sizes, default=side) / side
    # Accuracy on a few rows moves in whole steps, and each step gets a slot.
    unit = min(sizes, default=0.0)
    if unit >= step and all(abs(size / unit - round(size / unit)) < 1e-4 for size in sizes):
        step = unit / 2 if unit >= 2 * step else unit
    return Axis(0.0, step, -side, side)
