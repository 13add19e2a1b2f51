import re

from oddsmith.course.library import load
from oddsmith.course.scope import Scope
from tests.lessons.studying import lesson, listings, scope_of
from tests.lessons.test_every_step import NAMES


def test_a_listing_reads_like_the_handout():
    (first,), (second,) = (listings(scope_of("pre-class", step)) for step in ("q1", "q2"))
    assert "\nhist(airbnb.data$distance)\n" in first.r
    assert "linear_model <- lm(rats ~ distance, data = airbnb.data)" in second.r
    assert "data = airbnb.data)" in second.r_output and "airbnb.data" not in second.python


def test_no_r_that_a_beginner_is_shown_has_a_long_number():
    for name in NAMES:
        for step in lesson(name).steps:
            scope = scope_of(name, step.id)
            shown = [code.r for code in listings(scope)] + [t.solution(scope) for t in step.tasks]
            assert not re.findall(r"\d\.\d{5,}", "\n".join(shown)), (name, step.id)


def test_only_the_variable_is_renamed_and_only_to_a_free_name(with_step):
    front = """[data.keen]
from = "students"
in_r = "keen.ones"
[data.other]
from = "students"
in_r = "taken"
"""
    body = """```code
[[part]]
needs = ["keen", "other"]
r = 'taken <- list(keen = keen, "keen", other)$keen  # keen'
python = "pass"
```"""
    (code,) = listings(Scope(load(with_step(body, front))[0].step("own")))
    assert 'taken <- list(keen = keen.ones, "keen", other)$keen  # keen' in code.r
