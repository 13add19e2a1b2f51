"""Reads a step: front matter between +++ lines, then Markdown with fenced TOML blocks."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from oddsmith.basics.wording import listed
from oddsmith.course.content import (
    Block,
    CodeBlock,
    Control,
    Definition,
    ExhibitBlock,
    ExperimentBlock,
    Option,
    Prose,
    Question,
    Step,
    Task,
    WrittenCode,
    WrongValue,
)
from oddsmith.course.definitions import as_reference, check_names, read_definitions
from oddsmith.course.expressions import Expression, Setting, Template
from oddsmith.course.faults import LessonError, Place
from oddsmith.course.fields import Fields
from oddsmith.course.glossary import glossary
from oddsmith.course.mistake_names import read_mistake_name
from oddsmith.course.notes import read_notes
from oddsmith.course.step_rules import check_experiments, check_questions
from oddsmith.course.task_files import check_tasks, read_task
from oddsmith.topics.experiments import EXPERIMENTS
from oddsmith.topics.registry import EXHIBITS

# Each kind of control, with the settings that it needs and those that it may have.
CONTROLS = {
    "slider": (("min", "max", "step", "value"), ()),
    "number": (("value",), ("min", "max", "step")),
    "select": (("options",), ("value",)),
    "toggle": ((), ("value",)),
    "button": ((), ()),
}
REFERENCES = ("data", "model", "models")


def read_step(text: str, file: Path, inherited: Mapping[str, Definition], number: int) -> Step:
    """`number` is the question number that the step takes, if it takes one."""
    place = Place(file)
    parts = re.match(r"\+\+\+ *\n(.*?)^\+\+\+ *$\n?(.*)", text, re.S | re.M)
    if not parts:
        raise LessonError(place, "A step starts with its id and title, between two +++ lines.")
    front = Fields.parse(parts[1], place.down(1))
    definitions = read_definitions(front, inherited)
    blocks = tuple(_blocks(parts[2], place.down(parts[1].count("\n") + 2)))
    _define_controls(blocks, definitions, inherited)
    has_question = any(isinstance(block, Question | Task) for block in blocks)
    step = Step(
        id=front.id("id"),
        title=front.get("title", str),
        place=front.place_of("id"),
        blocks=blocks,
        definitions=definitions,
        number=number if front.get("numbered", bool, has_question) else 0,
        extra=front.get("extra", bool, False),
        terms=front.texts("terms"),
        require=front.optional_expression("require"),
        taught_in=front.get("taught_in", str, ""),
        notes=read_notes(front),
    )
    front.finish()
    for term in set(step.terms) - set(glossary()):
        raise front.fail("terms", f"The glossary has no “{term}”. It has {listed(glossary(), 99)}.")
    check_names(step.uses(), definitions)
    for part in (step.require, step.notes):
        check_names((part.uses if part else {}).items(), definitions)
    for definition in definitions.values():
        check_names(definition.uses.items(), definitions)
    check_questions(step)
    check_experiments(step)
    check_tasks(step)
    return step


def _blocks(body: str, place: Place) -> Iterator[Block]:
    position = 0
    for fence in re.finditer(r"^(`{3,})(\w*)[^\n`]*\n(.*?)(?:^\1 *$|(\Z))", body, re.S | re.M):
        start = place.down(body.count("\n", 0, fence.start()))
        if fence[4] is not None:
            raise LessonError(start, "This block is never closed with ```.")
        if read := _READERS.get(fence[2]):
            yield from _prose(body, position, fence.start(), place)
            fields = Fields.parse(fence[3], start.down(1))
            yield read(fields)
            fields.finish()
            position = fence.end()
        elif re.search(r"^(ask|kind) *=", fence[3], re.M) and fence[2] != "toml":
            raise LessonError(start, f"The kinds of block are {listed(_READERS)}.")
    yield from _prose(body, position, len(body), place)


def _prose(body: str, start: int, end: int, place: Place) -> Iterator[Prose]:
    if body[start:end].strip():
        yield Prose(Template(body[start:end], place.down(body.count("\n", 0, start))))


def _exhibit(fields: Fields) -> ExhibitBlock:
    kind = fields.get("kind", str)
    if kind not in EXHIBITS:
        raise fields.fail("kind", f"The kinds of exhibit are {listed(sorted(EXHIBITS), 99)}.")
    when, sets = fields.optional_expression("when"), fields.get("sets", str, "")
    if sets and kind != "threshold_panel":
        raise fields.fail("sets", "Only a threshold_panel sets a value.")
    solution = fields.get("solution", bool, False)
    return ExhibitBlock(kind, _arguments(fields, kind, EXHIBITS[kind]), when, sets, solution)


def _experiment(fields: Fields) -> ExperimentBlock:
    kind = fields.get("kind", str)
    if kind not in EXPERIMENTS:
        raise fields.fail("kind", f"The kinds of experiment are {listed(EXPERIMENTS)}.")
    name, place = fields.id("id", kind), fields.place_of("id")
    return ExperimentBlock(name, place, kind, _arguments(fields, kind, EXPERIMENTS[kind]))


def _arguments(fields: Fields, kind: str, takes: Callable[..., object]) -> Setting:
    """The keys that are left, which must be those that `takes` takes."""
    arguments = {k: as_reference(v) if k in REFERENCES else v for k, v in fields.rest().items()}
    parameters = inspect.signature(takes).parameters
    for name in set(arguments) - set(parameters):
        raise fields.fail(name, f"{kind} has no {name}. It takes {listed(parameters, 99)}.")
    for name, parameter in parameters.items():
        if parameter.default is parameter.empty and name not in arguments:
            raise fields.fail("kind", f"{kind} needs {name}.")
    return Setting(arguments, fields.place, fields.place_of)


def _control(fields: Fields) -> Control:
    name, kind = fields.get("name", str), fields.get("kind", str)
    if kind not in CONTROLS:
        raise fields.fail("kind", f"The kinds of control are {listed(CONTROLS)}.")
    needed, optional = CONTROLS[kind]
    settings = {key: fields.get(key) for key in ("label", *needed)}
    settings |= {key: fields.get(key) for key in optional if key in fields.values}
    solution = fields.get("solution", bool, False)
    return Control(name, kind, Setting(settings, fields.place, fields.place_of), solution)


def _question_basics(fields: Fields) -> dict:
    return {
        "id": fields.id("id", "answer"),
        "place": fields.place_of("id"),
        "ask": fields.template("ask"),
        "hint": fields.template("hint", ""),
        "explain": fields.template("explain", ""),
        "guess": fields.get("guess", bool, False),
    }


def _number(fields: Fields) -> Question:
    table, mistakes = fields.table("mistakes"), {}
    for name in table.values:
        mistake = table.table(table.checked_id(name, name))
        value, say = mistake.expression("value"), mistake.template("say")
        mistakes[name] = WrongValue(value, say, read_mistake_name(mistake, name))
        mistake.finish()
    return Question(
        **_question_basics(fields),
        answer=fields.expression("answer"),
        within=fields.optional_expression("within"),
        also=tuple(Expression(source, fields.place_of("also")) for source in fields.texts("also")),
        accept=fields.optional_expression("accept"),
        percent=fields.get("percent", bool, False),
        control=fields.get("control", str, ""),
        mistakes=mistakes,
    )


def _choice(fields: Fields) -> Question:
    table, options = fields.table("options"), {}
    for name in table.values:
        option = table.table(table.checked_id(name, name))
        options[name] = Option(option.template("text"), option.template("say", ""))
        option.finish()
    if len(options) < 2:
        raise fields.fail("options", "A choice needs at least two options.")
    return Question(**_question_basics(fields), answer=fields.setting("answer"), options=options)


def _code(fields: Fields) -> CodeBlock:
    return CodeBlock(fields.place, tuple(map(_code_part, fields.tables("part"))))


def _code_part(fields: Fields) -> Expression | WrittenCode:
    part: Expression | WrittenCode
    if "make" in fields.values:
        part = fields.expression("make")
    else:
        r, python = (fields.template(language, medium="code") for language in ("r", "python"))
        outputs = (fields.template(f"{name}_output", "", "code") for name in ("r", "python"))
        part = WrittenCode(r, python, next(outputs), next(outputs), fields.texts("needs"))
    fields.finish()
    return part


_READERS: dict[str, Callable[[Fields], Block]] = {
    "exhibit": _exhibit,
    "control": _control,
    "number": _number,
    "choice": _choice,
    "code": _code,
    "experiment": _experiment,
    "task": read_task,
}


def _define_controls(
    blocks: tuple[Block, ...],
    definitions: dict[str, Definition],
    inherited: Mapping[str, Definition],
) -> None:
    for block in blocks:
        if isinstance(block, Control):
            name, setting = block.name, block.settings
        elif isinstance(block, ExhibitBlock) and block.sets:
            name, setting = block.sets, block.arguments
        else:
            continue
        if name in definitions and definitions[name] is not inherited.get(name):
            raise LessonError(setting.place, f"{name} is defined twice.")
        definitions[name] = Definition("control", setting, setting.uses)
