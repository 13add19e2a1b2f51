"""What every kind of experiment offers. A room keeps only seats and entries; the rest is here."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from oddsmith.basics.errors import InputError
from oddsmith.datasets import Model
from oddsmith.display.crowd import DRAW, picture
from oddsmith.listings.snippet import Snippet

# What each seat entered. A seat's number is its seed, and only a pick has any text.
Entries = Mapping[int, str]
# One line of the summary, by column.
Result = dict[str, str | float | None]

SIMULATED_SEATS = 99
YOU = "You"


class Experiment(ABC):
    """All its texts are plain. Results are cached with the data, so one is cheap to set up."""

    is_pick = False
    button: str
    simulation: str

    @property
    @abstractmethod
    def ask(self) -> str:
        """What each student is about to do."""

    @abstractmethod
    def own(self, seat: int, entry: str) -> str:
        """One student's result, which tells nothing of the room's."""

    @abstractmethod
    def results(self, entries: Entries) -> list[Result]:
        """For the summary. Each has a `result` in words and a count of `students`."""

    @abstractmethod
    def code(self, seat: int, entry: str) -> Snippet:
        """Gets one student's result."""

    @abstractmethod
    def _pile(self, entries: Entries, mine: int | None) -> list[str]:
        """The pieces of the picture, of at least one entry."""

    @abstractmethod
    def _place(self, entries: Entries, mine: int) -> str:
        """Where one student's result lies among the others."""

    def accepts(self, entry: str) -> bool:
        return entry == ""

    def taken(self, entries: Entries) -> Entries:
        return {seat: entry for seat, entry in entries.items() if self.accepts(entry)}

    def html(self, entries: Entries, mine: int | None = None, simulated: bool = False) -> str:
        """The room's picture, with the result and the place of seat `mine` if it took part."""
        taken = self.taken(entries)
        if not taken:
            return picture(DRAW.line("Nobody has taken part."))
        pieces = []
        if mine is not None and mine in taken:
            own = f"{self.own(mine, taken[mine])} {self._place(taken, mine)}"
            pieces.append(DRAW.line(own.strip(), "own"))
        if simulated:
            pieces.append(DRAW.line(f"Simulated room. {self.simulation}", "simulated"))
        return picture(*pieces, *self._pile(taken, mine))

    def alone_html(self, seed: int, entry: str) -> str:
        """One student's result in a simulated room. `seed` lies beyond the simulated seats."""
        others = {seat: self._simulated_entry(seat) for seat in range(1, SIMULATED_SEATS + 1)}
        return self.html(others | {seed: entry}, seed, simulated=True)

    def _simulated_entry(self, seat: int) -> str:
        return ""


def check_model(model: object) -> None:
    if not isinstance(model, Model):
        raise InputError("model must be the name of a model.")
