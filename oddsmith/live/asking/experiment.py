"""An experiment, as a poll. A student's seat is her seed."""

from html import escape

from oddsmith.basics.escaping import markdown_text
from oddsmith.course.content import ExperimentBlock
from oddsmith.course.experiments import set_up
from oddsmith.course.scope import Scope
from oddsmith.live.asking.kinds import Asking, View
from oddsmith.live.plan import Poll
from oddsmith.live.refusals import unreadable
from oddsmith.live.room import Room, Votes
from oddsmith.live.summary import Ran
from oddsmith.live.working import own


class AskedExperiment(Asking):
    ways_to_show = "arrivals", "answer"

    def __init__(self, poll: Poll, scope: Scope, block: ExperimentBlock) -> None:
        super().__init__(poll, scope)
        self.experiment = experiment = set_up(block, scope)
        kind, ask = "pick" if experiment.is_pick else "draw", f"<p>{escape(experiment.ask)}</p>"
        self.ask = markdown_text(experiment.ask)
        self.form = {"kind": kind, "ask": ask, "button": experiment.button}

    async def ballot(self, entry: object) -> str:
        if not isinstance(entry, str) or not self.experiment.accepts(entry):
            raise unreadable()
        return entry

    def results(self, rounds: tuple[Votes, ...], marked: bool, withheld: bool) -> View:
        return {"picture": self.experiment.html(dict(rounds[-1])), "why": ""}

    async def receipt(self, seat: int, ballot: str) -> View:
        return {"entry": ballot, "own": await own(self.experiment.own, seat, ballot)}

    async def reply(self, seat: int, ballot: str, room: Room) -> View:
        votes = dict(room.rounds(self.poll)[-1])
        return {"picture": await own(self.experiment.html, votes, seat), "own": ""}

    def record(self, number: int, votes: Votes) -> Ran:
        return Ran(self.scope.step.label, number, self.experiment, dict(votes))
