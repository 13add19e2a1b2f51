import gc
import math
import random
import re
import weakref
from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from oddsmith.course.blocks import control_settings, exhibit_parts
from oddsmith.course.checking import check_folder
from oddsmith.course.content import Control, ExhibitBlock, Prose
from oddsmith.course.library import LESSONS, PRACTICE, library
from oddsmith.course.mastery import attempt, mastery, next_skill, unfinished
from oddsmith.course.practice import (
    Problem,
    new_problem,
    own_model_problem,
    own_model_steps,
    skills,
)
from oddsmith.course.progress import Entry, Progress
from oddsmith.datasets import Dataset
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from oddsmith.topics import registry

SEEDS = 200


def shown(problem):
    """The problem's prose, and the parts of its exhibits."""
    scope = problem.scope()
    prose = " ".join(b.text(scope) for b in scope.step.blocks if isinstance(b, Prose))
    exhibits = [b for b in scope.step.blocks if isinstance(b, ExhibitBlock)]
    return prose, [part for block in exhibits for part in exhibit_parts(block, scope)]


def numbers(text):
    text = re.sub(r"− ?", "-", text).replace(",", "")
    return [float(found) for found in re.findall(r"-?\d+(?:\.\d+)?", text)]


def right_entry(posed):
    return posed.answer if posed.options else posed.answer_text


def probability(log_odds):
    return 1 / (1 + math.exp(-log_odds))


def estimates(table):
    return [numbers(row[1])[0] for row in table.rows]


def cells(table):
    (tn, upper), (lower, tp) = ([numbers(cell)[0] for cell in row[1:]] for row in table.rows)
    fp, fn = (upper, lower) if table.rows[0][0].startswith("Actually") else (lower, upper)
    return tn, fp, fn, tp


def derive(problem, posed):
    """The answers, worked out afresh from what the student is shown."""
    prose, parts = shown(problem)
    given, asks = numbers(prose), [numbers(each.ask) for each in posed]
    match problem.step.id:
        case "to-odds":
            return [odds := given[0] / (1 - given[0]), math.log(odds)]
        case "to-probability":
            return [given[0] / (1 + given[0]), probability(given[1])]
        case "predict":
            a, b = estimates(parts[0])
            return [z := a + b * asks[0][0], probability(z)]
        case "odds-ratio":
            return [math.exp(given[0]), math.exp(given[0]) ** asks[1][0], "odds"]
        case "odds-change":
            ratio, p = given[0], asks[1][1]
            return [abs(ratio - 1), ratio * p / (1 - p + ratio * p)]
        case "category":
            a, *terms = estimates(parts[0])
            group = problem.scope()("story")["members"][1:]
            (own,) = (t for t, who in zip(terms, group, strict=True) if who in posed[1].ask)
            return ["reference", probability(a + own)]
        case "interaction":
            _, slope, _, extra = estimates(parts[0])
            return ["reference", slope + extra]
        case "impossible":
            values = {name: numbers(text) for name, text in posed[0].options.items()}
            bad = [n for n, x in values.items() if x and not 0 <= given[0] + given[1] * x[0] <= 1]
            return [*(bad or ["none"]), "points"]
        case "matrix":
            calls = Counter((float(p) >= given[0], did == "yes") for p, did in parts[0].rows)
            return [calls[True, True], calls[True, False], calls[False, True], calls[False, False]]
        case "costs":
            model, grid = problem.scope()("model"), np.arange(1001)[:, None] / 1000
            flagged, actual = model.fit.fitted >= grid, model.sample.y
            cost = given[0] * (flagged & ~actual).sum(1) + given[1] * (~flagged & actual).sum(1)
            return [cost.argmin() / 1000]
        case "match-curve":
            target = parts[0].figure["data"][0]
            y = np.array(target["y"][:30])
            return np.polyfit(target["x"][:30], np.log(y / (1 - y)), 1)[::-1].round(2).tolist()
        case "r-output":
            rows = {line.split()[0]: line.split() for line in parts[0].text.splitlines() if line}
            column = re.search(r"and (\w+) is the number", prose)[1]
            term = re.search(r"row for (\w+)", posed[1].ask)[1]
            slope = round(float(rows[column][1]), 3)
            return [math.exp(slope), "differ" if float(rows[term][4]) < 0.05 else "unclear"]
        case "trouble":
            no, yes = (trace["x"] for trace in parts[0].figure["data"])
            *_, next_largest, largest = sorted(no + yes)
            is_split = max(no) < min(yes) or max(yes) < min(no)
            return [
                "separation" if is_split else "outlier" if largest > 2 * next_largest else "none"
            ] * 2
    tn, fp, fn, tp = cells(parts[0])
    total, commoner = tn + fp + fn + tp, max(tn + fp, fn + tp)
    assert total == given[0]
    return {
        "accuracy": [(tn + tp) / total],
        "sensitivity": [tp / (tp + fn), "rises" if "lowered" in posed[-1].ask else "falls"],
        "specificity": [tn / (tn + fp)],
        "precision": [tp / (tp + fp)],
        "baseline": [commoner / total, "beats" if tn + tp > commoner else "loses"],
    }[problem.step.id]


def assert_is_fair(posed):
    assert posed.hint and posed.explain
    assert posed.grade(right_entry(posed)).outcome == "right"
    assert not list(posed.collisions())
    assert len(set(posed.options.values())) == len(posed.options)
    for option in set(posed.options) - {posed.answer}:
        assert posed.grade(option).say
    for mistake in posed.mistakes:
        verdict = posed.grade(f"{100 * mistake.value}%")
        assert (verdict.outcome, verdict.mistake) == ("wrong", mistake.id) and verdict.say


@pytest.mark.parametrize("skill", skills())
def test_every_problem_is_right_fair_and_varied(skill):
    stories, places, longest, choices = set(), {}, Counter(), Counter()
    for seed in range(SEEDS):
        problem = new_problem(skills()[skill], random.Random(seed))
        questions = problem.posed()
        stories.add(problem.scope()("story")["setting"])
        for posed, expected in zip(questions, derive(problem, questions), strict=True):
            name = posed.question.id
            assert_is_fair(posed)
            assert len(posed.mistakes) == len(posed.question.mistakes)
            if posed.options:
                assert posed.answer == expected, seed
                places.setdefault(name, set()).add(list(posed.options).index(posed.answer))
                right, *others = sorted(posed.options, key=posed.answer.__ne__)
                length = {option: len(text) for option, text in posed.options.items()}
                longest[name] += length[right] > max(map(length.get, others))
                choices[name] = len(posed.options)
            else:
                assert posed.answer == pytest.approx(expected, rel=0.0011, abs=1e-9), seed
                assert len(posed.mistakes) >= 2
    assert len(stories) >= 8
    for name, count in choices.items():
        assert len(places[name]) == count
        assert longest[name] < SEEDS / 2


def test_there_are_enough_skills_and_the_check_passes():
    assert len(skills()) >= 14
    assert [str(problem) for problem in check_folder(LESSONS / PRACTICE)] == []


@pytest.mark.parametrize(
    "step", [*skills().values(), *own_model_steps().values()], ids=lambda s: s.id
)
def test_a_miss_links_to_a_step_that_exists(step):
    lesson, step_id = step.taught_in.split("/")
    assert library().lessons[lesson].step(step_id)


def test_the_sliders_can_reach_the_curve():
    for seed in range(40):
        problem = new_problem(skills()["match-curve"], random.Random(seed))
        controls = [block for block in problem.step.blocks if isinstance(block, Control)]
        for control, posed in zip(controls, problem.posed(), strict=True):
            slider = control_settings(control, problem.scope())
            stops = np.arange(slider["min"], slider["max"] + 1e-9, slider["step"])
            assert sum(posed.grade(str(stop)).outcome == "right" for stop in stops) == 1


def test_the_printout_is_the_fit_of_the_simulated_rows():
    problem = new_problem(skills()["r-output"], random.Random(1))
    table = problem.scope()("model").data.table
    x, group, y = table.columns
    design = pd.get_dummies(table[[x, group]], columns=[group], drop_first=True, dtype=float)
    fit = sm.Logit(table[y].astype(float), sm.add_constant(design.astype(float))).fit(disp=0)
    assert problem.posed()[0].answer == pytest.approx(math.exp(fit.params[x]), rel=0.001)


def test_students_get_different_problems_and_a_variant_never_changes():
    skill = skills()["predict"]
    problems = [new_problem(skill, random.Random(seed)) for seed in range(20)]
    assert len({str(shown(problem)) for problem in problems}) == 20
    assert shown(Problem(skill, problems[0].variant)) == shown(problems[0])


def entries(problem, right=True, questions=slice(None)):
    where = {"lesson": PRACTICE, "step": problem.step.id, "variant": problem.variant}
    return [
        Entry.new(
            "answer",
            right_entry(posed) if right else "12345",
            question=posed.question.id,
            basis=posed.basis,
            **where,
        )
        for posed in problem.posed()[questions]
    ]


def practised(**results):
    """Progress with these first-try results in each skill. Every miss is put right afterwards."""
    progress, generator = Progress(), random.Random(0)
    for skill, outcomes in results.items():
        for right in outcomes:
            problem = new_problem(skills()[skill], generator)
            progress.merge([*entries(problem, right), *entries(problem)])
    return progress


@pytest.mark.parametrize(
    ("results", "level"),
    [
        ([], "untried"),
        ([False], "weak"),
        ([True, True], "growing"),
        ([True, True, False, True], "mastered"),
        ([False, False, False, True, True, True], "mastered"),
        ([True, True, True, False, False], "weak"),
    ],
)
def test_mastery_comes_from_first_tries_on_recent_problems(results, level):
    standing = mastery(practised(predict=results))["predict"]
    assert (standing.level, standing.recent) == (level, tuple(results[-4:]))


def test_an_answer_given_on_other_numbers_is_kept_but_not_counted():
    problem = new_problem(skills()["predict"], random.Random(0))
    stale = [replace(entry, basis="0123456789") for entry in entries(problem, right=False)]
    retired = replace(stale[0], id="retired", step="no-such-skill")
    progress = Progress([*stale, retired])
    assert mastery(progress)["predict"].level == "untried"
    assert unfinished(progress, skills().values()) is None
    assert len(progress.entries) == 3


def test_any_variant_in_a_restored_file_can_be_regraded():
    progress = Progress(
        Entry.new("answer", "1", lesson=PRACTICE, step=skill, question="answer", variant=variant)
        for skill in skills()
        for variant in (0, 1, 10**30)
    )
    assert {each.level for each in mastery(progress).values()} == {"untried"}


def test_weak_skills_come_first_then_untried_and_never_twice_running():
    progress = practised(precision=[False], accuracy=[True] * 3, predict=[True])

    def served(just_seen):
        return {next_skill(progress, just_seen, random.Random(seed)).id for seed in range(40)}

    assert served([]) == {"precision"}
    after = served(["precision"])
    assert len(after) > 2 and not after & {"precision", "accuracy", "predict"}
    assert served(set(skills()) - {"accuracy", "predict"}) == {"predict"}


def test_a_half_done_problem_is_resumed_and_not_yet_counted():
    problem = new_problem(skills()["predict"], random.Random(3))
    progress = Progress(entries(problem, questions=slice(1)))
    assert unfinished(progress, skills().values()) == problem
    assert mastery(progress)["predict"].recent == ()
    progress.merge(entries(problem, questions=slice(1, 2)))
    assert unfinished(progress, skills().values()) is None
    assert mastery(progress)["predict"].recent == (True,)


ODD_NAME = "![x](http://a.example/b) $c$"


@cache
def own_file():
    generator = np.random.RandomState(1)
    hours, group = generator.gamma(3, 2, 600).round(1), generator.choice(list("abcdef"), 600)
    income, year = generator.normal(5e4, 2e4, 600).round(), generator.randint(2010, 2024, 600)
    z = 0.4 * (hours - 6) + (group == "b") + (income - 5e4) / 4e4 + 0.1 * (year - 2017)
    passed = generator.random_sample(600) < 1 / (1 + np.exp(-z))
    columns = {
        "passed": np.where(passed, "yes", "no"),
        "rare": np.where(passed & (generator.random_sample(600) < 0.04), "yes", "no"),
        "hours": hours,
        "minutes": 60 * hours,
        "group": group,
        "income": income,
        "year": year,
        "giveaway": passed + hours / 100,
        "tutored": np.where(passed & (hours > 9), "yes", "no"),
        ODD_NAME: hours,
    }
    return pd.DataFrame(columns).to_csv(index=False).encode()


def own_model(**choices):
    spec = ModelSpec.build(**{"outcome": "passed", "positive": "yes", **choices})
    return Dataset.uploaded(read_file(own_file(), "mine.csv")).model(spec, "logistic")


def own_problems(model, count=6):
    for step in own_model_steps().values():
        for seed in range(count):
            if problem := own_model_problem(model, [step], random.Random(seed)):
                yield problem


ALL_KINDS = {"own-odds-ratio", "own-predict", "own-matrix", "own-baseline"}


@pytest.mark.parametrize(
    ("choices", "left_out"),
    [
        ({"predictors": ["hours"]}, set()),
        ({"predictors": ["group"]}, set()),
        ({"predictors": ["income", "year"]}, set()),
        ({"predictors": ["hours", "year"], "interactions": [("hours", "group")]}, set()),
        ({"predictors": ["hours"], "transforms": {"hours": "log"}, "test_share": 0.2}, set()),
        ({"predictors": ["hours"], "transforms": {"hours": ("split", 5)}}, set()),
        ({"predictors": ["hours", "minutes", "group"]}, set()),
        ({"predictors": ["hours"], "outcome": "rare"}, set()),
        ({"predictors": ["income", "tutored"]}, {"own-predict"}),
        ({"predictors": ["giveaway"]}, {"own-predict", "own-odds-ratio"}),
    ],
)
def test_any_model_can_be_quizzed_and_the_answers_are_its_own(choices, left_out):
    model = own_model(**choices)
    problems = list(own_problems(model))
    assert {problem.step.id for problem in problems} == ALL_KINDS - left_out
    for problem in problems:
        questions, (prose, parts) = problem.posed(), shown(problem)
        for posed in questions:
            assert_is_fair(posed)
        answers = [posed.answer for posed in questions]
        if problem.step.id == "own-odds-ratio":
            term = problem.scope()("term")
            estimate = model.fit.coefficients["estimate"][term["name"]]
            assert math.log(answers[0]) == pytest.approx(estimate * term["size"], rel=0.006)
            assert questions[0].grade("1").outcome == "wrong"
        elif problem.step.id == "own-predict":
            row = model.data.table.iloc[[int(numbers(prose)[0]) - 1]]
            total = sum(numbers(b)[0] * numbers(value)[0] for _, b, value in parts[0].rows)
            assert answers[0] == pytest.approx(total, abs=1e-6)
            assert answers[1] == pytest.approx(model.fit.predict(row)[0], abs=0.002)
        else:
            tn, fp, fn, tp = cells(parts[0])
            flagged, actual = model.fit.predicted >= numbers(prose)[-1], model.sample.actual
            assert (tp, fp) == ((flagged & actual).sum(), (flagged & ~actual).sum())
            if problem.step.id == "own-matrix":
                assert answers == [fp, tp / (tp + fn), tn / (tn + fp), tp / (tp + fp)]
            else:
                assert answers[:2] == [(tn + tp) / len(actual), max(tn + fp, fn + tp) / len(actual)]


def test_a_students_names_stay_text():
    model = own_model(predictors=[ODD_NAME])
    problem = own_model_problem(model, own_model_steps().values(), random.Random(0))
    texts = [shown(problem)[0], problem.posed()[0].ask, problem.posed()[1].explain]
    for text in texts:
        assert ODD_NAME in text
        assert "a.example" not in re.sub(r"`[^`]*`", "", text)


def test_nothing_of_an_upload_is_shared_or_kept():
    model, shared_before = own_model(predictors=["hours"]), registry._without_data.bytes_used
    for problem in own_problems(model, 2):
        shown(problem)
        assert attempt(problem, Progress(entries(problem))).is_finished
    assert registry._without_data.bytes_used == shared_before
    table = weakref.ref(model.data.table)
    del model, problem
    gc.collect()
    assert table() is None
