"""An experiment, as a poll. A draw cannot be changed, so only a pick has anything to give away."""

from html import escape

from oddsmith.basics.escaping import markdown_text
from oddsmith.course.content import ExperimentBlock
from oddsmith.course.experiments import set_up
from oddsmith.course.scope import Scope
from oddsmith.live.asking.kinds import Asking, View, compared
from oddsmith.live.plan import Poll
from oddsmith.live.refusals import unreadable
from oddsmith.live.room import Room, Votes
from oddsmith.live.summary import Ran
from oddsmith.live.working import own


class AskedExperiment(Asking):
    def __init__(self, poll: Poll, scope: Scope, block: ExperimentBlock) -> None:
        super().__init__(poll, scope)
        self.experiment = experiment = set_up(block, scope)
        kind, ask = "pick" if experiment.is_pick else "draw", f"<p>{escape(experiment.ask)}</p>"
        self.ways_to_show = "votes" if experiment.is_pick else "arrivals", "answer"
        self.ask = markdown_text(experiment.ask)
        self.form = {"kind": kind, "ask": ask, "button": experiment.button}

    async def ballot(self, entry: object) -> str:
        if not isinstance(entry, str) or not self.experiment.accepts(entry):
            raise unreadable()
        return entry

    def results(self, rounds: tuple[Votes, ...], marked: bool, withheld: bool) -> View:
        spread = self.experiment.spread_html
        return {"picture": self._picture(rounds) if marked else spread(dict(rounds[-1])), "why": ""}

    def _picture(self, rounds: tuple[Votes, ...], mine: int | None = None) -> str:
        *before, latest = map(dict, compared(rounds))
        return self.experiment.html(latest, mine, before=before[0] if before else None)

    async def receipt(self, seed: int, ballot: str) -> View:
        if self.experiment.is_pick:
            return {"entry": ballot}
        return {"entry": ballot, "own": await own(self.experiment.own, seed, ballot)}

    async def reply(self, seed: int, ballot: str, room: Room) -> View:
        return {"picture": await own(self._picture, room.rounds(self.poll), seed), "own": ""}

    def record(self, number: int, votes: Votes) -> Ran:
        return Ran(self.scope.step.label, number, self.experiment, dict(votes))
