import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddsmith.course.grading import Verdict, pose
from oddsmith.course.lesson_files import read_lesson
from oddsmith.course.scope import Scope
from oddsmith.live.poll_picture import poll_html
from oddsmith.live.polls import tally, tally_checks
from tests.lessons.studying import lesson

STEP = """+++
id = "own"
title = "Own"
+++
```number
id = "chance"
ask = "The log-odds are −1.1. What is the **probability**?"
answer = "0.25"
mistakes.log_odds = { value = "-1.1", say = "!" }
mistakes.odds = { value = "0.333", say = "!" }
mistakes.half-way = { value = "0.5", say = "!" }
mistakes.big = { name = "gave <b>far</b> too much", value = "4", say = "!" }
```
```number
id = "share"
ask = "?"
answer = "0.4"
percent = true
accept = "0.3 <= given <= 0.45"
```
```choice
id = "pick"
ask = "?"
answer = "b"
options.a = { text = "=`x` is *low*" }
options.b = { text = "<script>" }
options.c = { text = "Nobody's" }
```
"""
ROOM = ["0.25", ".251", "25%", "1/4", *["-1.1", "−1.10"] * 9, "0.33", "0.9", "no idea", ""]


@pytest.fixture(scope="module")
def posed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "lesson.toml").write_text('title = "Own"\nsummary = "Own"\nminutes = 1\n')
    (folder / "1-own.md").write_text(STEP, encoding="utf-8")
    found, problems = read_lesson(folder)
    assert not problems
    return {q.id: pose(q, Scope(found.steps[0])) for q in found.steps[0].questions}


def words(markup):
    markup = re.sub(r"<style>.*?</style>", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def counts(tallied):
    return {group.label: group.count for group in tallied.groups}


def dots(markup):
    return sum(part.count("<i ") for part in re.findall(r'"odc-column".*?</div>', markup))


def test_numbers_are_grouped_by_named_mistake(posed):
    tallied = tally(posed["chance"], ROOM)
    assert counts(tallied) == {
        "got it right": 4,
        "gave the log-odds": 18,
        "gave the odds": 1,
        "made the “half way” mistake": 0,
        "gave <b>far</b> too much": 0,
        "gave another number": 1,
    }
    assert (tallied.total, tallied.right) == (24, 4)
    shown = poll_html([tallied])
    assert "4 got it right (0.25) A 18 gave the log-odds (−1.1) B 1 gave the odds" in words(shown)
    assert "half way" not in shown
    assert dots(shown) == 24


def test_a_percentage_without_its_sign_is_a_vote(posed):
    assert counts(tally(posed["chance"], ["25", "25"]))["left off the % sign"] == 2


def test_percentages_are_read_and_shown_as_percentages(posed):
    tallied = tally(posed["share"], ["40", "0.4", "40%", "32", "0.7", "70"])
    assert [group.values for group in tallied.groups] == [(0.32, 0.4, 0.4, 0.4), (0.7, 0.7)]
    assert "4 got it right (40%)" in words(poll_html([tallied]))


def test_choices_keep_their_order_and_stay_text(posed):
    tallied = tally(posed["pick"], ["a", "b", "b", "b", "typed by hand"])
    assert counts(tallied) == {"=x is low": 1, "<script>": 3, "Nobody's": 0}
    shown = poll_html([tallied])
    assert words(shown) == "A. =x is low 1 25% ✓ B. <script> 3 75% C. Nobody's 0 0%"
    assert "<script" not in shown


def test_before_and_after_are_the_last_two_rounds(posed):
    rounds = [tally(posed["chance"], entries) for entries in (["4"], ROOM, ["0.25"] * 20 + ["25"])]
    shown = words(poll_html(rounds))
    for line in ("4 → 20 got it right", "18 → 0 gave the log-odds", "0 → 1 left off the % sign"):
        assert line in shown
    assert "24 answers before → 21 answers after" in shown
    assert "too much" not in shown


def test_a_far_off_mistake_does_not_push_the_others_out_of_place(posed):
    near = ["0.25"] * 9 + ["-1.1", "0.5", "0.333"]

    def ticks(entries):
        return words(poll_html([tally(posed["chance"], entries)])).partition("got it right")[0]

    for slips in (1, 12):
        assert re.search(r"−1 .* higher", ticks(near + ["25"] * slips))
    assert "higher" not in ticks(near)


def test_an_unmarked_picture_does_not_tell_what_is_right(posed):
    shown = poll_html([tally(posed["chance"], ROOM)], marked=False)
    assert "A 18 gave about −1.1 B 4 gave about 0.25 C 1 gave about 0.333" in words(shown)
    choice = poll_html([tally(posed["pick"], ["a", "b"])], marked=False)
    for body in (markup.partition("</style>")[2] for markup in (shown, choice)):
        assert not re.search("right|mistake|log-odds|✓", body, re.I)
    assert "0.25" not in words(poll_html([tally(posed["chance"], ["-1.1"])], marked=False))


def test_checks_of_code_are_grouped_and_their_replies_never_drawn():
    verdicts = [Verdict("right")] * 3 + [Verdict("wrong", "SECRET", "no_family")] * 2
    verdicts += [
        Verdict("wrong", "SECRET"),
        Verdict("wrong", "", "log_odds"),
        Verdict("unreadable"),
    ]
    shown = poll_html([tally_checks(verdicts, {"no_family": "left out family", "x": "did x"})])
    assert words(shown) == (
        "3 got it right 43% 2 left out family 29% 1 gave the log-odds 14% "
        "1 went wrong in another way 14%"
    )
    assert shown.count("<i ") == 7


def test_rare_mistakes_are_counted_with_the_rest_when_there_are_many():
    verdicts = [Verdict("wrong", "", f"m{n}") for n in range(1, 8) for _ in range(n)]
    shown = words(poll_html([tally_checks(verdicts, {})]))
    assert "3 made the “m3” mistake" in shown and "m2" not in shown
    assert "3 went wrong in another way" in shown


def test_an_empty_poll_says_so(posed):
    assert words(poll_html([tally(posed["chance"], ["what?"])])) == "Nobody has answered."


ENTRIES = st.lists(
    st.sampled_from(["0.25", "-1.1", "0.333", "0.5", "4", "25", "1e308", "-1e308", "5e-324", "0"])
    | st.floats(allow_nan=False, allow_infinity=False).map(repr),
    min_size=1,
    max_size=30,
)


@settings(max_examples=150)
@given(ENTRIES, ENTRIES, st.sampled_from([1, 16]), st.booleans(), st.booleans())
def test_every_answer_is_one_dot_inside_the_picture(posed, first, second, times, twice, marked):
    for name in ("chance", "share"):
        rounds = [tally(posed[name], each * times) for each in [first, second][: 1 + twice]]
        shown = poll_html(rounds, marked)
        assert (
            dots(shown) == sum(each.total for each in rounds) == times * len(first + second * twice)
        )
        assert all(0 <= float(at) <= 100 for at in re.findall(r'"left:([^%]*)%', shown))


def test_what_a_student_typed_is_never_drawn(posed):
    shown = poll_html([tally(posed["chance"], ["8008135", "0.1234567", "<img src=x>"])])
    assert not re.search("8,?008|1234|<img", shown)


@pytest.mark.parametrize("name", ["pre-class", "gems", "spam", "attrition", "passing", "practice"])
def test_every_bundled_mistake_has_a_name_of_its_own(name):
    for step in lesson(name).steps:
        checks = [goal for task in step.tasks for goal in task.goals]
        for asked in (*step.questions, *checks):
            names = [mistake.name for mistake in asked.mistakes.values()]
            assert len(set(names)) == len(names), step.id
            assert not [name for name in names if name.endswith("” mistake")], step.id


def test_a_value_has_the_digits_that_the_question_asks_for():
    step = lesson("passing").step("odds-ratio")
    ratio = pose(step.questions[0], Scope(step))
    assert "three decimal places" in ratio.ask
    assert f"1 got it right ({ratio.answer:.3f})" in words(poll_html([tally(ratio, ["1.083"])]))
