"""A coding task as loaded."""

from collections.abc import Mapping
from dataclasses import dataclass

from oddsmith.course.expressions import Computed, Setting, Template
from oddsmith.course.faults import Place


@dataclass(frozen=True, eq=False)
class GoalMistake:
    """It was made if the goal is met with these `settings` in place of its own."""

    settings: Setting
    say: Template
    name: str


@dataclass(frozen=True, eq=False)
class Goal:
    """One [[check]]: something that the code must produce. `what` says it in a few words.

    `advice` is said when it is not met and no mistake explains why.
    """

    kind: str
    what: Template
    advice: Template
    settings: Setting
    optional: bool
    mistakes: Mapping[str, GoalMistake]

    @property
    def uses(self) -> dict[str, Place]:
        computed: list[Computed] = [self.what, self.advice, self.settings]
        computed += [part for m in self.mistakes.values() for part in (m.settings, m.say)]
        return {name: place for part in computed for name, place in part.uses.items()}


@dataclass(frozen=True, eq=False)
class Example:
    """An answer that `oddsmith check` runs. It is right, unless it names its `mistake`."""

    code: Template
    mistake: str = ""


@dataclass(frozen=True, eq=False)
class Task:
    """`leaves` has the code for each object that later tasks expect from this one.

    `own_rows` names a model whose rows the student draws at random for themselves.
    """

    id: str
    place: Place
    ask: Template
    hint: Template
    explain: Template
    blanks: Template
    solution: Template
    goals: tuple[Goal, ...]
    own_rows: str
    seeded: bool
    leaves: Mapping[str, Template]
    examples: tuple[Example, ...]

    @property
    def uses(self) -> dict[str, Place]:
        texts = [self.ask, self.hint, self.explain, self.blanks, *self.leaves.values()]
        parts: list[Template | Goal] = [*texts, *(one.code for one in self.examples), *self.goals]
        uses = {name: place for part in parts for name, place in part.uses.items()}
        return uses | ({self.own_rows: self.place} if self.own_rows else {})
