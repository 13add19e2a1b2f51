import pytest

from oddsmith.listings.script import assemble
from oddsmith.topics.simulations import hidden_cause_code, intervention_code, slope_simulation_code
from tests.listings.running import assert_reproduces


@pytest.mark.r
def test_r_and_python_print_the_numbers_shown_away_from_the_defaults(tmp_path, run_r):
    snippets = [
        snippet
        for binary in (False, True)
        for snippet in (
            slope_simulation_code(60, 10, 77, binary),
            hidden_cause_code(1.5, "x2", 200, 10, 5, binary),
            intervention_code("x1", -2.5, 3, 50, 9, binary),
            intervention_code("u", 2, 0.5, 50, 9, binary),
        )
    ]
    assert_reproduces([assemble([snippet]) for snippet in snippets], tmp_path, run_r)
