from urllib.parse import parse_qs, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from oddsmith.datasets.catalog import catalog
from oddsmith.datasets.links import KNOWN, Link, example, link_parameters, read_link
from oddsmith.stats.spec import ModelSpec

RICH = ModelSpec.build(
    outcome="OverTime",
    positive="No",
    predictors=["Age", "JobLevel", "MonthlyIncome", "Attrition"],
    categorical=["JobLevel"],
    references={"JobLevel": "3"},
    interactions=[("Age", "Attrition")],
    transforms={"MonthlyIncome": "log", "Age": ("cap", 50)},
    test_share=0.25,
    seed=0,
)
PREPARED = ModelSpec.build(
    outcome="OverTime",
    positive="late & tired",
    predictors=["Age", "JobLevel"],
    weights="StockOptionLevel",
    keep=[("Age", "<", 55), ("Gender", "in", ["Female"])],
    levels={"OverTime": {"Yes": "late & tired"}, "JobLevel": {4: "top", 5: "top"}},
    references={"JobLevel": "top"},
    squared=["Age"],
    standardized=["Age"],
    event="working late",
    penalty="firth",
)
TRIALS = ModelSpec.build(outcome="YearsAtCompany", trials="TotalWorkingYears", predictors=["Age"])
LINKS = [Link("attrition", spec, 0.123) for spec in (RICH, PREPARED, TRIALS)]


@pytest.mark.parametrize("link", [*LINKS, *map(example, catalog())])
def test_a_link_opens_the_same_model(link):
    assert read_link(parse_qs(urlencode(link_parameters(link), doseq=True))) == link


def test_the_usable_part_of_a_link_is_kept_and_the_rest_is_named():
    link = read_link(
        parse_qs("data=attrition&predictors=Age&predictors=Shoe&threshold=7&seed=x&z=1")
    )
    assert (link.data, link.spec.predictors, link.threshold) == ("attrition", ("Age",), 0.5)
    for words in ("Shoe", "threshold", "seed", "“z”"):
        assert words in " ".join(link.ignored)


words = some.sampled_from(
    ["rats", "distance", "1", "nan", "[[1]]", '{"distance":[]}', "null", "0.5"]
)


@settings(max_examples=200)
@given(
    some.dictionaries(
        some.sampled_from(sorted(KNOWN)), some.lists(words | some.text(max_size=4), max_size=2)
    )
)
def test_any_link_opens_something(parameters):
    link = read_link({"data": ["rats"], **parameters})
    assert link.data in catalog() and link.spec.predictors and 0 <= link.threshold <= 1
