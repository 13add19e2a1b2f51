import random
from pathlib import Path

import pytest

from oddsmith.course.content import Control, ExhibitBlock, Prose, Question
from oddsmith.course.library import library, load
from oddsmith.course.scope import Scope
from oddsmith.course.screen_pictures import controls_of
from oddsmith.course.screens import screen_of, screens, stops
from oddsmith.course.step_files import read_step
from oddsmith.display.parts import Scorecard, Table

LESSONS = library().lessons
SLIDER = (
    '```control\nname = "n"\nkind = "slider"\nlabel = "N"\n'
    "min = 1\nmax = 9\nstep = 1\nvalue = 2\n```"
)


def step_of(*blocks):
    text = '+++\nid = "own"\ntitle = "Own"\n+++\n' + "\n\n".join(blocks) + "\n"
    return read_step(text, Path("own.md"), {}, 1)


def table(rows, cell="x"):
    written = ", ".join(f'["row {row}", "{cell}"]' for row in range(rows))
    return f'```exhibit\nkind = "table"\nheaders = ["Name", "Value"]\nrows = [{written}]\n```'


def number(name, guess=False):
    return f'```number\nid = "{name}"\nask = "What?"\nanswer = 1\nguess = {str(guess).lower()}\n```'


def parts_on(screen, step):
    picture = screen.picture
    return [part for block in picture.blocks for part in picture.parts(block, Scope(step))]


def words_on(screen, step):
    return [paragraph.text(Scope(step)) for paragraph in screen.words]


def check_split(step):
    """Everything is shown, in order, and nothing before a question that comes ahead of it."""
    split, scope = screens(step), Scope(step)
    assert [screen.number for screen in split] == list(range(1, len(split) + 1))
    others = Prose | Control | ExhibitBlock
    assert [s.focus for s in split if s.focus] == [
        block for block in step.blocks if not isinstance(block, others)
    ]
    shown = dict.fromkeys(paragraph for screen in split for paragraph in screen.words)
    written = (block.text(scope) for block in step.blocks if isinstance(block, Prose))
    assert " ".join(p.text(scope) for p in shown).split() == " ".join(written).split()
    exhibits = [block for block in step.blocks if isinstance(block, ExhibitBlock)]
    assert list(dict.fromkeys(b for screen in split for b in screen.picture.blocks)) == exhibits
    for question in step.questions:
        later = step.blocks[step.blocks.index(question) + 1 :]
        for screen in split[: screen_of(step, question.id).number]:
            offered = [block for picture in screen.pictures for block in picture.blocks]
            assert not set(later) & {*screen.blocks, *offered, *controls_of(step, screen.blocks)}
            assert all(words.text.place.line < question.place.line for words in screen.words)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_bundled_lesson_loses_nothing_and_gives_nothing_away(lesson):
    for step in LESSONS[lesson].steps:
        check_split(step)
        on_screens = {c for screen in screens(step) for c in controls_of(step, screen.blocks)}
        assert on_screens == {block for block in step.blocks if isinstance(block, Control)}


@pytest.mark.parametrize("seed", range(40))
def test_nor_does_any_mixture_of_blocks(seed):
    draw, blocks = random.Random(seed), []
    for index in range(draw.randint(0, 12)):
        kinds = [f"Part {index}. " + "word " * draw.choice([3, 60, 400]), f"$$\nx = {index}\n$$"]
        kinds += [table(draw.choice([1, 8, 35])), number(f"q{index}", draw.random() < 0.5)]
        blocks.append(draw.choice(kinds))
    check_split(step_of(*blocks))


def test_a_picture_comes_back_beside_each_question_with_its_control():
    step = step_of("Look.", SLIDER, table(2, "{{ n }}"), number("first"), number("second"))
    _, slider, exhibit, first, second = step.blocks
    assert [screen.focus for screen in screens(step)] == [None, first, second]
    for screen in screens(step):
        assert screen.picture.blocks == [exhibit]
        assert controls_of(step, screen.blocks) == [slider]


def test_a_long_table_runs_over_screens_with_every_row_once():
    step = step_of(table(25))
    tables = [part for screen in screens(step) for part in parts_on(screen, step)]
    assert len(screens(step)) == 3
    assert [row[0] for part in tables for row in part.rows] == [f"row {n}" for n in range(25)]


def test_a_rule_starts_a_screen_and_a_condition_is_never_cut():
    condition = "{% if 1 < 2 %}\nTwo.\n\nThree.\n{% endif %}"
    step = step_of("One.", "---", condition, "---", "---", "$$\na\n\nb\n$$")
    assert [words_on(screen, step) for screen in screens(step)] == [
        ["One."],
        ["Two.\n\nThree."],
        ["$$\na\n\nb\n$$"],
    ]


@pytest.mark.parametrize(
    ("lesson", "step", "question", "label"),
    [
        ("passing", "caret", "beats", "No Information Rate"),
        ("passing", "caret", "kappa", "Kappa"),
        ("passing", "caret", "mcnemar", "Mcnemar's Test P-Value"),
        ("pre-class", "q8", "missing", "Arrival.Delay.in.Minutes"),
    ],
)
def test_a_question_gets_the_part_of_a_picture_that_it_is_about(lesson, step, question, label):
    step = LESSONS[lesson].step(step)
    parts = parts_on(screen_of(step, question), step)
    labels = [row[0] for part in parts if isinstance(part, Table) for row in part.rows]
    labels += [m.name for part in parts if isinstance(part, Scorecard) for m in part.measures]
    assert label.lower() in map(str.lower, labels)


def test_a_warning_stays_on_the_screen_of_the_table_that_it_is_about():
    step = LESSONS["attrition"].step("measures")
    picture = screen_of(step, "aic").picture
    [warning] = picture.aside.parts(picture.blocks[-1], Scope(step, bound={"with_line": True}))
    assert warning.tone == "warning"
    assert all(screen.words or screen.focus for screen in screens(step))


def test_withholding_passes_over_code_but_keeps_every_question_where_it_was():
    lesson = LESSONS["spam"]
    every, kept = stops(lesson, withheld=False), stops(lesson, withheld=True)
    assert set(kept) < set(every)
    assert all(stop in kept for stop in every if isinstance(stop[1].focus, Question))


def test_a_step_that_is_all_solution_still_has_a_screen(with_step):
    lesson, _ = load(with_step(table(1).replace("kind", "solution = true\nkind")))
    assert stops(lesson, withheld=True)[-1][0].id == "own"
