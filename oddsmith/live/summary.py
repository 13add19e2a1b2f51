"""What an instructor takes away from a room: counts and results, with nothing that was typed."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from oddsmith.display.plain_text import plain_text
from oddsmith.display.spreadsheet import spreadsheet_csv
from oddsmith.live.polls import Tally
from oddsmith.topics.experiments.experiment import Entries, Experiment, Result

# Each experiment adds columns of its own after these.
COLUMNS = ("step", "question", "round", "result", "right", "id", "value", "students", "out_of")


@dataclass(frozen=True)
class Polled:
    """One round of a question. `ask` is Markdown, and rounds count from 1."""

    step: str
    ask: str
    round: int
    tally: Tally

    def rows(self) -> list[Result]:
        where: Result = {"step": self.step, "question": plain_text(self.ask), "round": self.round}
        return [
            where
            | {"result": group.label, "right": "yes" if group.outcome == "right" else "no"}
            | {"id": group.id or None, "value": group.value}
            | {"students": group.count, "out_of": self.tally.total}
            for group in self.tally.groups
            if self.tally.total
        ]


@dataclass(frozen=True)
class Ran:
    """One round of an experiment."""

    step: str
    round: int
    experiment: Experiment
    entries: Entries

    def rows(self) -> list[Result]:
        taken = self.experiment.taken(self.entries)
        where: Result = {"step": self.step, "question": self.experiment.ask, "round": self.round}
        return [where | row | {"out_of": len(taken)} for row in self.experiment.results(taken)]


def summary_csv(rounds: Iterable[Polled | Ran]) -> bytes:
    """A round that nobody answered has no rows."""
    rows = [row for each in rounds for row in each.rows()]
    columns = dict.fromkeys([*COLUMNS, *(name for row in rows for name in row)])
    return spreadsheet_csv(pd.DataFrame(rows, columns=list(columns)).convert_dtypes())
