"""What every kind of experiment offers. A room keeps only seeds and entries; the rest is here."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from oddsmith.basics.errors import InputError
from oddsmith.datasets import Model
from oddsmith.display.crowd import DRAW, picture
from oddsmith.listings.snippet import Snippet

# Each student's entry, by her seed. Only a pick has any text.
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
    def own(self, seed: int, entry: str) -> str:
        """One student's result, which tells nothing of the room's."""

    @abstractmethod
    def results(self, entries: Entries) -> list[Result]:
        """For the summary. Each has a `result` in words and a count of `students`."""

    @abstractmethod
    def code(self, seed: int, entry: str) -> Snippet:
        """Gets one student's result."""

    @abstractmethod
    def _pile(self, entries: Entries, mine: int | None) -> list[str]:
        """The pieces of the picture, of at least one entry."""

    @abstractmethod
    def _place(self, entries: Entries, mine: int) -> str:
        """Where one student's result lies among the others."""

    @abstractmethod
    def _gist(self, entries: Entries) -> str:
        """What a round came to, in a few words."""

    def spread_html(self, entries: Entries) -> str:
        """What can be shown while students may still change their entries."""
        return self.html(entries)

    def accepts(self, entry: str) -> bool:
        return entry == ""

    def taken(self, entries: Entries) -> Entries:
        return {seed: entry for seed, entry in entries.items() if self.accepts(entry)}

    def html(
        self,
        entries: Entries,
        mine: int | None = None,
        simulated: bool = False,
        before: Entries | None = None,
    ) -> str:
        """The room's picture, with seed `mine` in it, and a line about the round `before`."""
        taken = self.taken(entries)
        if not taken:
            return picture(DRAW.line("Nobody has taken part."))
        pieces = []
        if mine is not None and mine in taken:
            own = f"{self.own(mine, taken[mine])} {self._place(taken, mine)}"
            pieces.append(DRAW.line(own.strip(), "own"))
        if simulated:
            pieces.append(DRAW.line(f"Simulated room. {self.simulation}", "simulated"))
        pieces += self._pile(taken, mine)
        if before:
            pieces.append(DRAW.line(f"Last round: {self._gist(self.taken(before))}.", "small"))
        return picture(*pieces)

    def alone_html(self, seed: int, entry: str) -> str:
        """One student's result in a simulated room. `seed` lies beyond the simulated seats."""
        others = {seed: self._simulated_entry(seed) for seed in range(1, SIMULATED_SEATS + 1)}
        return self.html(others | {seed: entry}, seed, simulated=True)

    def _simulated_entry(self, seed: int) -> str:
        return ""


def check_model(model: object) -> None:
    if not isinstance(model, Model):
        raise InputError("model must be the name of a model.")
