import pytest

from oddsmith.stats.effects import typical_value
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.first_view import usual_axis


@pytest.fixture
def sample(table, upload):
    data = upload(table.assign(smoke=table.index % 2))
    return lambda *predictors: (
        data.model(ModelSpec.build(outcome="y", positive=1, predictors=predictors), "linear").sample
    )


def test_the_fits_are_drawn_along_a_0_1_number_only_if_there_is_nothing_else(sample):
    assert usual_axis(sample("smoke", "group", "age")) == "age"
    assert usual_axis(sample("smoke", "group")) == "group"
    assert usual_axis(sample("smoke")) == "smoke"


def test_an_evenly_divided_0_1_number_is_not_held_half_way(sample):
    assert typical_value(sample("smoke"), "smoke") == 0
