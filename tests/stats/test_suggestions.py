import pytest

from oddsmith.stats.suggestions import likely_positive


@pytest.mark.parametrize(
    ("levels", "positive"),
    [
        (["Admitted", "Rejected"], "Admitted"),
        (["approved", "denied"], "approved"),
        (["No", "Yes"], "Yes"),
        (["failure", "ok"], "ok"),
        (["Baker", "Dentist"], "Dentist"),
    ],
)
def test_the_event_is_guessed_to_be_the_level_that_is_not_a_refusal(levels, positive):
    assert likely_positive(levels) == positive
