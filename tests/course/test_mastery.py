import random

import pytest

from oddsmith.course import mastery as mastery_module
from oddsmith.course.mastery import MOST_REGRADED, mastery
from oddsmith.course.practice import new_problem, skills
from oddsmith.course.progress import Progress
from tests.course.test_practice import entries, practised

IN_PARTS = [name for name, skill in skills().items() if len(skill.questions) > 1]


@pytest.mark.parametrize("count", [10, 2 * MOST_REGRADED + 1])
def test_problems_left_half_done_do_not_undo_mastery(count):
    progress, generator = practised(predict=[True] * 3), random.Random(1)
    for _ in range(count):
        progress.merge(entries(new_problem(skills()["predict"], generator), questions=slice(1)))
    assert mastery(progress)["predict"].recent == (True, True, True)


def test_a_miss_in_a_problem_left_half_done_still_counts():
    progress, generator = practised(predict=[True] * 3), random.Random(1)
    for right in [False, False, *[True] * 15]:
        progress.merge(entries(new_problem(skills()["predict"], generator), right, slice(1)))
    assert mastery(progress)["predict"].recent == (True, True, False, False)


@pytest.mark.parametrize("seed", range(6))
def test_only_a_wrong_answer_takes_a_tick_away(seed, monkeypatch):
    # A low limit brings the walk to it, and past it.
    monkeypatch.setattr(mastery_module, "MOST_REGRADED", 5)
    generator, progress, ticks = random.Random(seed), Progress(), [0]
    skill = skills()[generator.choice(IN_PARTS)]
    for _ in range(60):
        problem = new_problem(skill, generator)
        for part in range(len(skill.questions) if generator.random() < 0.3 else 1):
            right = generator.random() < 0.93
            progress.merge(entries(problem, right, slice(part, part + 1)))
            ticks.append(sum(mastery(progress)[skill.id].recent))
            assert ticks[-1] >= ticks[-2] or not right
    assert max(ticks) >= 3
