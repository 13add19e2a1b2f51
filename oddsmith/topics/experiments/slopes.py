"""Each student's sample gives a slope, and the slopes pile up into a sampling distribution."""

import numpy as np

from oddsmith.basics.wording import counted, number
from oddsmith.display.crowd import DRAW
from oddsmith.display.dot_plot import Axis, Pile, stack
from oddsmith.topics.experiments.experiment import YOU, Entries
from oddsmith.topics.experiments.samples import Samples

PLOT_HEIGHT = 34.0


class Slopes(Samples):
    @property
    def ask(self) -> str:
        return f"{self._drawing}. How near the truth will its slope be?"

    def own(self, seed: int, entry: str) -> str:
        if not (slope := self.slope(seed)):
            return self._no_slope(seed)
        return f"Your sample (seed {seed}) gives a slope of {number(slope.estimate)}."

    def _place(self, entries: Entries, mine: int) -> str:
        slopes = self._slopes(entries)
        if not (own := slopes.pop(mine, None)) or not slopes:
            return ""
        below = sum(slope.estimate < own.estimate for slope in slopes.values())
        return f"That is above {below} of the {counted(len(slopes), 'other')}."

    def _pile(self, entries: Entries, mine: int | None) -> list[str]:
        slopes = {seed: slope.estimate for seed, slope in self._slopes(entries).items()}
        left_out = self._left_out(len(entries) - len(slopes))
        if not slopes:
            return left_out
        values = list(slopes.values())
        piles = [Pile([value for seed, value in slopes.items() if seed != mine], "plain")]
        piles += [Pile([value], "mine", YOU, value) for s, value in slopes.items() if s == mine]
        # Until there is a pile to judge them by, no slope counts as wild.
        axis = Axis.covering([self.truth, *values * (len(values) < 8)], values)
        at, (dots,) = axis.at(self.truth), stack([piles], axis, PLOT_HEIGHT)
        alt = (
            f"A dot plot of {counted(len(values), 'slope')}, from {number(min(values))} to "
            f"{number(max(values))}. {self._truth_flag}."
        )
        inner = [DRAW.flag(at, self._truth_flag), DRAW.dots(dots, mark=at)]
        inner.append(DRAW.ticks(axis.ticks(), self._axis_title))
        return [DRAW.plot(alt, inner), DRAW.line(self._gist(entries), "lead"), *left_out]

    def _gist(self, entries: Entries) -> str:
        values = [slope.estimate for slope in self._slopes(entries).values()]
        if len(values) < 2:
            return counted(len(values), "slope")
        mean, spread = number(float(np.mean(values))), number(float(np.std(values, ddof=1)))
        return f"{counted(len(values), 'slope')}, with mean {mean} and standard deviation {spread}"
