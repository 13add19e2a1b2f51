import pytest

from oddsmith import InputError
from oddsmith.topics.registry import FUNCTIONS
from oddsmith.topics.significance import p_meaning
from tests.topics.against_r import BOTH_KINDS, Shown, assert_cells, loan_models, split_models

pytestmark = pytest.mark.r


def test_the_model_against_no_predictors(in_r):
    exhibit = Shown("overall_test", split_models()[1])
    df, fall, p = in_r("""with(anova(update(logistic, . ~ 1), logistic, test = "Chisq"),
        c(Df[2], Deviance[2], `Pr(>Chi)`[2]))""")
    exhibit.assert_says("Chi-squared | {} | on {} degrees of freedom\np-value | {}", fall, df, p)
    statistic = FUNCTIONS["model_test"](split_models()[0])["statistic"]
    assert statistic == pytest.approx(in_r("summary(linear)$fstatistic[[1]]"))


@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_a_main_effect_inside_an_interaction_is_not_tested(place, kind, in_r):
    models = loan_models("arrears", interactions=[("age", "region")], test_share=0.3, seed=7)
    exhibit = Shown("term_test_table", models[place])
    expected = in_r(f"""found <- drop1(update({kind}, . ~ arrears + age * region),
        test = "{["F", "Chisq"][place]}")[-1, ]
        rows(rownames(found), found$Df, found[[ncol(found) - 1]], found[[ncol(found)]])""")
    assert_cells(exhibit.tables[0].rows, expected)
    assert "Not tested: age (part of age:region) and region (part of" in exhibit.text
    assert list(FUNCTIONS["term_tests"](models[place])) == ["arrears", "age:region"]


def test_a_square_is_tested_before_its_predictor(in_r):
    exhibit = Shown("term_test_table", loan_models("income", squared=["income"])[1])
    expected = in_r("""found <- anova(update(income_logistic, . ~ . + I(income^2)), test = "Chisq")
        rows("I(income^2)", 1, found$Deviance[3], found[3, 5])""")
    assert_cells(exhibit.tables[0].rows, expected)


@pytest.mark.parametrize("name", ["overall_test", "term_test_table", "hosmer_lemeshow_test"])
def test_firths_fit_is_declined(name):
    with pytest.raises(InputError, match="Firth"):
        Shown(name, loan_models("age", penalty="firth")[1])


@pytest.mark.parametrize(
    ("p", "often"), [(0.0312, "about 3.1%"), (1e-9, "less than 0.1%"), (1, "nearly all")]
)
def test_a_p_value_is_the_chance_of_the_data(p, often):
    said = p_meaning(p, "there were no true difference", "a gap this large")
    assert said.startswith(
        f"If there were no true difference, a gap this large would turn up in {often}"
    )
