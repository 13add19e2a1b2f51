import sys
from concurrent.futures import ThreadPoolExecutor

from oddsmith.topics.distributions import count_figure
from oddsmith.ui.parts import plotly_figure


def test_many_students_can_draw_one_cached_figure_at_once():
    figure, usual = count_figure(["a", "b"], [1, 2], "x"), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as students:
            drawn = list(students.map(lambda _: plotly_figure(figure).to_dict(), range(200)))
    finally:
        sys.setswitchinterval(usual)
    assert {(each["data"][0]["type"], tuple(each["data"][0]["y"])) for each in drawn} == {
        ("bar", (1, 2))
    }
