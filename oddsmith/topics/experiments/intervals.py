"""Each student's sample gives a 95% interval, and the room counts how many cover the truth."""

from dataclasses import replace

from oddsmith.basics.wording import counted, number, percent
from oddsmith.display.crowd import DRAW, KeyLine
from oddsmith.display.dot_plot import Axis
from oddsmith.stats.resampling import large_sample_coverage
from oddsmith.topics.experiments.experiment import YOU, Entries
from oddsmith.topics.experiments.samples import Samples

PLOT_HEIGHT = 30.0
THICKEST = 1.0
NEAR_ENOUGH = 0.01


class Intervals(Samples):
    @property
    def ask(self) -> str:
        return f"{self._drawing}. Will its 95% interval cover the truth?"

    def own(self, seed: int, entry: str) -> str:
        if not (slope := self.slope(seed)):
            return self._no_slope(seed)
        limits = f"{number(slope.lower)} to {number(slope.upper)}"
        return f"Your sample (seed {seed}) gives a 95% interval from {limits}."

    def _place(self, entries: Entries, mine: int) -> str:
        if not (slope := self.slope(mine)):
            return ""
        if slope.covers(self.truth):
            return "It covers the truth."
        return "It misses the truth, by the luck of the draw and no mistake of yours."

    def _pile(self, entries: Entries, mine: int | None) -> list[str]:
        slopes = sorted(self._slopes(entries).items(), key=lambda item: item[1].estimate)
        left_out = self._left_out(len(entries) - len(slopes))
        if not slopes:
            return left_out
        limits = [limit for _, slope in slopes for limit in (slope.lower, slope.upper)]
        # A very wide interval runs off the edge, and needs no slot there.
        axis = Axis.covering([self.truth, *limits * (len(slopes) < 4)], limits)
        axis = replace(axis, has_lower=False, has_higher=False)
        spans = []
        for index, (seed, slope) in enumerate(slopes):
            left, right = min(max(axis.at(slope.lower), 0), 99), min(axis.at(slope.upper), 100)
            look = "covers" if slope.covers(self.truth) else "misses"
            bottom = round(100 * (index + 0.5) / (len(slopes) + 0.5), 2)
            spans.append((left, round(max(right - left, 1), 2), bottom, look, YOU * (seed == mine)))
        covered, count = sum(slope.covers(self.truth) for _, slope in slopes), len(slopes)
        thickness = round(min(0.6 * PLOT_HEIGHT / count, THICKEST), 2)
        at = axis.at(self.truth)
        inner = [DRAW.flag(at, self._truth_flag), DRAW.spans(spans, PLOT_HEIGHT, thickness, at)]
        inner.append(DRAW.ticks(axis.ticks(), f"{self._axis_title}: 95% Wald intervals"))
        alt = f"{counted(count, 'interval')}, in order of their slopes. {self._truth_flag}."
        key = [
            KeyLine("covers", [covered], "covered the truth", value=percent(covered / count, 0)),
            KeyLine("misses", [count - covered], "missed it"),
        ]
        return [DRAW.plot(alt, inner), DRAW.key(key), DRAW.line(self._aim, "small"), *left_out]

    def _gist(self, entries: Entries) -> str:
        covering = [slope.covers(self.truth) for slope in self._slopes(entries).values()]
        return f"{sum(covering)} of {len(covering)} covered the truth"

    @property
    def _aim(self) -> str:
        coverage = self.model.data.memo.get(
            ("large-sample coverage", self.model.key, self.term),
            lambda: large_sample_coverage(self.model.fit, self.term),
        )
        if abs(coverage - 0.95) <= NEAR_ENOUGH:
            return "Over very many large samples, about 95% would cover it."
        return (
            f"Over very many large samples about {percent(coverage, 0)} would cover it, not 95%, "
            "because this population does not follow the model exactly."
        )
