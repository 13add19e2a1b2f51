"""A lesson as loaded: its steps, their blocks, and the names that they can use."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from oddsmith.course.expressions import Computed, Expression, Setting, Template
from oddsmith.course.faults import Place
from oddsmith.course.notes import Notes
from oddsmith.course.task_content import Task as Task

DefinitionKind = Literal["data", "model", "let", "vary", "draw", "control"]


@dataclass(frozen=True, eq=False)
class Definition:
    """Gives a name its value. `uses` are the names that it is made from."""

    kind: DefinitionKind
    value: Computed
    uses: Mapping[str, Place]

    @property
    def place(self) -> Place:
        return self.value.place


@dataclass(frozen=True, eq=False)
class Prose:
    text: Template


@dataclass(frozen=True, eq=False)
class Control:
    """A widget whose value the rest of the step reads by `name`."""

    name: str
    kind: str
    settings: Setting
    solution: bool = False


@dataclass(frozen=True, eq=False)
class ExhibitBlock:
    """`sets` names the control that a threshold panel's position is read by."""

    kind: str
    arguments: Setting
    when: Expression | None = None
    sets: str = ""
    solution: bool = False


@dataclass(frozen=True, eq=False)
class WrongValue:
    value: Expression
    say: Template
    name: str


@dataclass(frozen=True, eq=False)
class Option:
    text: Template
    say: Template


@dataclass(frozen=True, eq=False)
class Question:
    """A choice if it has options, otherwise a number. A guess hides what follows until tried."""

    id: str
    place: Place
    ask: Template
    answer: Computed
    hint: Template
    explain: Template
    guess: bool = False
    options: Mapping[str, Option] = field(default_factory=dict)
    within: Computed | None = None
    also: tuple[Expression, ...] = ()
    accept: Expression | None = None
    percent: bool = False
    control: str = ""
    mistakes: Mapping[str, WrongValue] = field(default_factory=dict)

    @property
    def uses(self) -> dict[str, Place]:
        computed = [self.ask, self.answer, self.hint, self.explain, self.within, self.accept]
        computed += [part for o in self.options.values() for part in (o.text, o.say)]
        computed += [part for m in self.mistakes.values() for part in (m.value, m.say)]
        uses = {n: at for part in (*computed, *self.also) if part for n, at in part.uses.items()}
        return {name: place for name, place in uses.items() if name != "given"}


@dataclass(frozen=True, eq=False)
class WrittenCode:
    r: Template
    python: Template
    r_output: Template
    python_output: Template
    needs: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class CodeBlock:
    """Each part is an expression that gives a snippet, or code that the author wrote."""

    place: Place
    parts: tuple[Expression | WrittenCode, ...]


@dataclass(frozen=True, eq=False)
class ExperimentBlock:
    """Something that each student draws or picks, whose results the room piles up."""

    id: str
    place: Place
    kind: str
    arguments: Setting

    @property
    def uses(self) -> dict[str, Place]:
        return self.arguments.uses


Block = Prose | Control | ExhibitBlock | Question | CodeBlock | ExperimentBlock | Task


def is_solution(block: Block) -> bool:
    """Whether the block is left out while solutions are withheld. A control then stays unmoved."""
    if isinstance(block, Control | ExhibitBlock):
        return block.solution
    return isinstance(block, CodeBlock)


@dataclass(frozen=True, eq=False)
class Step:
    """`number` is its place in the hand-in (Q1, Q2, …), or 0 if it has none."""

    id: str
    title: str
    place: Place
    blocks: tuple[Block, ...]
    definitions: Mapping[str, Definition]
    number: int = 0
    extra: bool = False
    terms: tuple[str, ...] = ()
    require: Expression | None = None
    taught_in: str = ""
    notes: Notes | None = None

    @property
    def questions(self) -> list[Question]:
        return [block for block in self.blocks if isinstance(block, Question)]

    @property
    def experiments(self) -> list[ExperimentBlock]:
        return [block for block in self.blocks if isinstance(block, ExperimentBlock)]

    @property
    def tasks(self) -> list[Task]:
        return [block for block in self.blocks if isinstance(block, Task)]

    @property
    def task(self) -> Task | None:
        return next(iter(self.tasks), None)

    @property
    def label(self) -> str:
        return f"Q{self.number}. {self.title}" if self.number else self.title

    def reach(self, names: Mapping[str, Place]) -> set[str]:
        """The defined names that these depend on, however indirectly."""
        found: set[str] = set()
        waiting = list(names)
        while waiting:
            name = waiting.pop()
            if name in self.definitions and name not in found:
                found.add(name)
                waiting += self.definitions[name].uses
        return found

    def uses(self) -> Iterator[tuple[str, Place]]:
        for block in self.blocks:
            yield from block_uses(block).items()


def block_uses(block: Block) -> dict[str, Place]:
    match block:
        case Prose(text):
            return text.uses
        case Control():
            return block.settings.uses
        case Question() | ExperimentBlock() | Task():
            return block.uses
        case ExhibitBlock():
            return block.arguments.uses | (block.when.uses if block.when else {})
    uses: dict[str, Place] = {}
    for part in block.parts:
        if isinstance(part, Expression):
            uses |= part.uses
            continue
        uses |= dict.fromkeys(part.needs, part.r.place)
        for template in (part.r, part.python, part.r_output, part.python_output):
            uses |= template.uses
    return uses


@dataclass(frozen=True, eq=False)
class Lesson:
    """`id` is the folder's name and the page's address. `module` ends the hand-in's file name."""

    id: str
    folder: Path
    title: str
    summary: str
    minutes: int
    order: int
    module: str
    credit: str
    steps: tuple[Step, ...]

    def step(self, step_id: str) -> Step | None:
        return next((step for step in self.steps if step.id == step_id), None)

    @property
    def numbered(self) -> list[Step]:
        return [step for step in self.steps if step.number]
