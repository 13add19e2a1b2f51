"""What a step tells the instructor, and never the projector."""

from dataclasses import dataclass

from oddsmith.course.expressions import Template
from oddsmith.course.faults import Place
from oddsmith.course.fields import Fields


@dataclass(frozen=True, eq=False)
class Notes:
    """`expect` may give answers away, so it is withheld with the solutions."""

    minutes: int
    ask: Template
    expect: Template

    @property
    def uses(self) -> dict[str, Place]:
        return self.ask.uses | self.expect.uses


def read_notes(front: Fields) -> Notes | None:
    if "notes" not in front.values:
        return None
    fields = front.table("notes")
    minutes = fields.get("minutes", int, 0)
    if minutes < 0 or isinstance(minutes, bool):
        raise fields.fail("minutes", "minutes must be a whole number, 0 or more.")
    notes = Notes(minutes, fields.template("ask", ""), fields.template("expect", ""))
    fields.finish()
    return notes
