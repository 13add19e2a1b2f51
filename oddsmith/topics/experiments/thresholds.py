"""Each student picks a threshold for stated costs, and the picks appear on the cost curve."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_COST
from oddsmith.basics.wording import counted, fixed, number, plain
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.crowd import DRAW, KeyLine, curve_image, picture
from oddsmith.display.dot_plot import Axis, Pile, stack
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.r_printing import r_vector
from oddsmith.listings.scored_rows import actual_lines, predicted_lines
from oddsmith.listings.snippet import Snippet, planned
from oddsmith.listings.syntax import Code, exact, joined, lines
from oddsmith.stats.classification import ROUNDING
from oddsmith.stats.doubts import Predictions, refuse
from oddsmith.stats.threshold_picks import PICK_STEPS, PICKS, pick_costs, sampled_pick
from oddsmith.topics.experiments.experiment import (
    SIMULATED_SEATS,
    YOU,
    Entries,
    Experiment,
    Result,
    check_model,
)

CURVE_HEIGHT, PILE_HEIGHT, GUTTER = 22.0, 15.0, 12
AXIS = Axis(0.0, 0.05, 0, 20)
NEAR = 0.05
CAME_NEAR = f"came within {NEAR:.0%} of the lowest cost"
# How many times the depth of its dip the curve may rise before it is cut off.
STEEPEST = 5
SIMULATED_ROWS = 200
_PICK = re.compile(r"0(\.\d\d?)?|1(\.00?)?", re.ASCII)


class Thresholds(Experiment):
    is_pick = True
    button = "Lock in my pick"
    simulation = (
        f"The other {SIMULATED_SEATS} picks are a computer's, not people's. Each is the threshold "
        f"that was cheapest on a random sample of {SIMULATED_ROWS} rows."
    )

    def __init__(self, model: Model, costs: Sequence[float]) -> None:
        check_model(model)
        is_pair = isinstance(costs, list | tuple) and len(costs) == 2
        if not is_pair or not all(type(c) in (int, float) and 0 < c <= MAX_COST for c in costs):
            raise InputError(
                "costs must be two numbers above 0: that of a false positive, then that of a "
                "false negative."
            )
        self.model, self.costs = model, (costs[0], costs[1])
        self.curve = model.data.memo.get(("pick costs", model.key, self.costs), self._curve)
        self.lowest = float(self.curve.min())
        self.cheapest = int(np.argmax(self.curve <= self.lowest * (1 + ROUNDING)))

    def _curve(self) -> np.ndarray:
        refuse(Predictions.of(self.model.fit).calls_doubt())
        return pick_costs(self.model.fit, self.costs)

    @property
    def ask(self) -> str:
        return (
            f"A false positive costs {plain(self.costs[0])} and a false negative costs "
            f"{plain(self.costs[1])}. Pick the threshold that you think makes the total cost "
            f"lowest on the {self.model.sample.scored}."
        )

    def accepts(self, entry: str) -> bool:
        return bool(_PICK.fullmatch(entry))

    def _simulated_entry(self, seed: int) -> str:
        step = self.model.data.memo.get(
            ("sampled pick", self.model.key, self.costs, seed),
            lambda: sampled_pick(self.model.fit, self.costs, SIMULATED_ROWS, seed),
        )
        return _text(step)

    def own(self, seed: int, entry: str) -> str:
        step = _step(entry)
        calls = self.model.fit.confusion(PICKS[step])
        return (
            f"Your pick, {_text(step)}, makes {counted(calls.fp, 'false positive')} and "
            f"{counted(calls.fn, 'false negative')}, which cost {_money(self.curve[step])}."
        )

    def _place(self, entries: Entries, mine: int) -> str:
        own = self.curve[_step(entries[mine])] * (1 - ROUNDING)
        others = [self.curve[_step(entry)] for seed, entry in entries.items() if seed != mine]
        cheaper = sum(cost < own for cost in others)
        return f"{cheaper} of the {counted(len(others), 'other')} cost less." * bool(others)

    def _look(self, step: int) -> str:
        return "right" if self.curve[step] <= (1 + NEAR) * self.lowest else "other"

    def _near(self, entries: Entries) -> int:
        return sum(self._look(_step(entry)) == "right" for entry in entries.values())

    def _gist(self, entries: Entries) -> str:
        return f"{self._near(entries)} of {len(entries)} {CAME_NEAR}"

    def spread_html(self, entries: Entries) -> str:
        """The picks without their costs, which would say where to move."""
        if not (taken := self.taken(entries)):
            return self.html(taken)
        picks = Pile([PICKS[_step(entry)] for entry in taken.values()], "plain")
        (dots,) = stack([[picks]], AXIS, CURVE_HEIGHT + PILE_HEIGHT)
        inner = [DRAW.dots(dots), DRAW.ticks(AXIS.ticks(), "Threshold")]
        return picture(DRAW.plot(f"A dot plot. {_extent(taken)}", inner))

    def _pile(self, entries: Entries, mine: int | None) -> list[str]:
        steps = {seed: _step(entry) for seed, entry in entries.items()}
        piles = [
            Pile([PICKS[step]], *(("mine", YOU, PICKS[step]) if s == mine else (self._look(step),)))
            for s, step in sorted(steps.items(), key=lambda item: self._look(item[1]))
        ]
        at = AXIS.at(PICKS[self.cheapest])
        flag = f"Cheapest: {_text(self.cheapest)}, at a cost of {_money(self.lowest)}"
        inner = [DRAW.flag(at, flag), self._drawn_curve(steps, mine)]
        inner.append(DRAW.dots(stack([piles], AXIS, PILE_HEIGHT)[0], "Picks"))
        inner.append(DRAW.ticks(AXIS.ticks(), "Threshold"))
        alt = f"Total cost against the threshold. {flag}. {_extent(entries)}"
        near = self._near(entries)
        above = "▲ is off the scale" * any(map(self._is_above, set(steps.values())))
        key = [
            KeyLine("right", [near], CAME_NEAR),
            KeyLine("other", [len(steps) - near], "cost more", value=above),
        ]
        return [DRAW.plot(alt, inner, GUTTER), DRAW.key(key)]

    @property
    def _reach(self) -> float:
        """How far above the lowest cost the scale goes. A very dear end would flatten the dip."""
        dip = min(self.curve[0], self.curve[-1]) - self.lowest
        return float(min(STEEPEST * dip or np.inf, self.curve.max() - self.lowest)) or 1.0

    def _is_above(self, step: int) -> bool:
        return bool(self.curve[step] - self.lowest > self._reach)

    def _drawn_curve(self, steps: dict[int, int], mine: int | None) -> str:
        heights = (10 + 85 * (self.curve - self.lowest) / self._reach).round(1).tolist()
        points = list(zip(map(AXIS.at, PICKS.tolist()), heights, strict=True))
        marks = [(step, self._look(step)) for step in sorted(set(steps.values()))]
        marks += [(step, "mine") for seed, step in steps.items() if seed == mine]
        placed = [(points[s][0], min(heights[s], 100), k, self._is_above(s)) for s, k in marks]
        scale = [(10, _money(self.lowest)), (52, "Cost"), (95, _money(self.lowest + self._reach))]
        image = curve_image(points, palette.MODEL_COLOUR[self.model.kind])
        return DRAW.curve(image, placed, scale, CURVE_HEIGHT, points[self.cheapest][0])

    def results(self, entries: Entries) -> list[Result]:
        """By pick and not by seed, since seeds go in the order of joining."""
        picks = Counter(map(_step, entries.values()))
        return [
            {
                "result": f"picked {_text(step)}",
                "students": count,
                "threshold": PICKS[step],
                "cost": self.curve[step],
                "lowest_cost": self.lowest,
            }
            for step, count in sorted(picks.items())
        ]

    def code(self, seed: int, entry: str) -> Snippet:
        return planned(self.model, lambda plan: self._code(plan.named(self.model), _step(entry)))

    def _code(self, named: NamedModel, step: int) -> Snippet:
        fp, fn, cut = *map(exact, self.costs), _text(step)
        r = lines(
            "cost <- function(cut) {",
            f"  {fp} * sum(predicted >= cut & actual == 0) +",
            f"    {fn} * sum(predicted < cut & actual == 1)",
            "}",
            f"c(picked = cost({cut}), lowest = min(sapply(0:100 / 100, cost)))",
        )
        python = lines(
            "def cost(cut):",
            "    false_positives = (predicted[actual == 0] >= cut).sum()",
            f"    return {fp} * false_positives + {fn} * (predicted[actual == 1] < cut).sum()",
            f'print("picked", f"{{cost({cut}):.7g}}")',
            'print("lowest", f"{min(map(cost, np.arange(101) / 100)):.7g}")',
        )
        rows = [predicted_lines(named, tuple(PICKS.tolist())), actual_lines(named)]
        found = {"picked": float(self.curve[step]), "lowest": self.lowest}
        printed = lines(*(f"{name} {cost:.7g}" for name, cost in found.items()))
        return Snippet(*joined([*rows, Code(r, python)]), r_vector(found), printed)


def _step(entry: str) -> int:
    return round(float(entry) * PICK_STEPS)


def _text(step: int) -> str:
    return fixed(step / PICK_STEPS, 2)


def _extent(entries: Entries) -> str:
    steps = list(map(_step, entries.values()))
    return f"The picks run from {_text(min(steps))} to {_text(max(steps))}."


def _money(cost: float) -> str:
    return fixed(cost, 0) if cost == round(cost) else number(cost, 4)
