"""A listing prints our numbers whatever the locale, and whatever a lesson calls its models."""

import inspect
import random
import re

import pytest

from oddsmith.listings.script import assemble
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code
from oddsmith.listings.variables import SET_UP_NAMES, assigned, bare
from oddsmith.stats.preparation import Condition, Flag, Undersample
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.coefficients import summary_code
from oddsmith.topics.effects import odds_ratio_code
from oddsmith.topics.groups import welch_code
from oddsmith.topics.registry import SNIPPETS
from tests.listings.running import assert_reproduces, run_with_requirements_only

LEVELS = [("<$25k", "$25k-$50k", ">$50k"), ("A+", "A-", "B"), ("a", "B", "é"), ("a b", "a-a", "ac")]
NAMES_TRIED = 2


def spec(**choices):
    return ModelSpec.build(**{"outcome": "y", "positive": 1, "predictors": ["x"], **choices})


def snippet_of(kind, data, name="model"):
    """Any kind of snippet, given whichever of these arguments it takes."""
    chosen = spec(predictors=["x", "sex"], test_share=0.2)
    if kind == "grouped_fit_code":
        chosen = spec(weights="age")
    arguments = {
        "named": data.model(chosen, "linear" if kind == "robust_code" else "logistic", name),
        "data": data,
        **dict.fromkeys(["column", "x", "predictor"], "x"),
        **dict.fromkeys(["y", "outcome"], "age"),
        **{"by": "sex", "columns": ["x", "age"], "rows": {"x": 1}, "bend": 1},
        **{"splits": 2, "repeats": 3},
    }
    arguments["model"] = arguments["named"]
    arguments["original"] = data.model(spec(test_share=0.2), "logistic", "original")
    arguments |= {"pinned": [arguments["original"]], "current": [arguments["model"]]}
    if kind in ("cross_table_code", "level_probability_code"):
        arguments |= {"column": "sex", "by": "group" if "cross" in kind else None}
    parameters = inspect.signature(SNIPPETS[kind]).parameters
    wanted = {name: arguments[name] for name in parameters if name in arguments}
    model = [wanted.pop("named")] if "named" in wanted else []
    return SNIPPETS[kind](*model, **wanted)


@pytest.mark.r
def test_levels_that_locales_sort_differently(table, upload, tmp_path, run_r):
    listings = []
    for index, levels in enumerate(LEVELS):
        table["level"] = table["group"].map(
            dict(zip(["north", "South", "west"], levels, strict=True))
        )
        table["half"] = table["sex"].map({"female": levels[0], "male": levels[1]})
        data = upload(table, f"{index}.csv")
        model = data.model(spec(predictors=["x", "level"]), "logistic")
        listings += [assemble([summary_code(model)]), assemble([welch_code(data, "x", "half")])]
        plain = f'd <- read.csv("{index}.csv"); cat(coef(glm(y ~ x + level, binomial, d)))'
        estimates = list(map(float, run_r(plain, tmp_path).split()))
        assert list(model.fit.coefficients["estimate"]) == pytest.approx(estimates, rel=1e-5)
    assert_reproduces(listings, tmp_path, run_r)


@pytest.mark.r
def test_a_copy_for_other_levels_keeps_the_factors_made_before(table, upload, tmp_path, run_r):
    data, shared = upload(table), {"predictors": ["grade", "sex"], "categorical": ["grade"]}
    specs = [spec(**shared), spec(**shared, references={"sex": "male"})]
    listing = assemble([summary_code(data.model(each, "logistic")) for each in specs])
    assert_reproduces([listing], tmp_path, run_r)


@pytest.mark.r
def test_models_and_data_named_after_the_words_of_their_listing(table, upload, tmp_path, run_r):
    data, generator = upload(table), random.Random(0)
    cases = [("robust_code", "robust", "errors"), ("robust_code", "errors", "robust")]
    for kind in SNIPPETS:
        snippet = snippet_of(kind, data)
        words = re.findall(r"(?<![\w.$])[A-Za-z]\w*", bare(f"{snippet.r}\n{snippet.python}"))
        cases += [(kind, *generator.sample(sorted(set(words)), 2)) for _ in range(NAMES_TRIED)]
    listings = []
    for kind, data_name, model_name in cases:
        named = data.named(data_name)
        # What comes afterward still needs both the model and the data.
        after = [snippet_of(last, named, model_name) for last in ("mse_code", "welch_code")]
        listings.append(assemble([snippet_of(kind, named, model_name), *after]))
    assert_reproduces(listings, tmp_path, run_r)


@pytest.mark.r
@pytest.mark.parametrize("names", [("estimate", "stats"), ("max", "coefs"), ("train", "design")])
def test_an_authors_code_knows_them_by_their_own_names(names, table, upload, tmp_path, run_r):
    name, model_name = names
    model = upload(table).named(name).model(spec(test_share=0.2), "logistic", model_name)
    by_hand = Snippet(
        f"nrow({name}); nobs({model_name})",
        f"print(len({name}), {model_name}.nobs)",
        "[1] 160\n[1] 128",
        "160 128",
        needs=(model,),
        is_hand_written=True,
    )
    report = SNIPPETS["confusion_report_code"](model)
    listing = assemble([odds_ratio_code(model), by_hand, odds_ratio_code(model), report, by_hand])
    assert_reproduces([listing], tmp_path, run_r)


def test_the_set_up_uses_no_variable_that_a_lesson_could_have(table, upload):
    data = upload(table).prepared(Flag("good", (Condition("gappy", ">", 0),)))
    model = data.prepared(Undersample("y", 1)).model(spec(test_share=0.2), "linear")
    listing = assemble([Snippet("", "", needs=(model,))])
    python = listing.python[listing.python.index("data = ") :]
    given_out = {"data", "linear_model", "train", "test", "design", "rows"}
    assert assigned(Code(listing.r, python)) - given_out <= SET_UP_NAMES


def test_every_snippet_runs_with_only_our_requirements(table, upload, tmp_path):
    data = upload(table)
    scripts = [assemble([snippet_of(kind, data)]).python for kind in SNIPPETS]
    done = run_with_requirements_only([*scripts, "print('ran them all'); import pytest"], tmp_path)
    assert "ran them all" in done.stdout, done.stderr
    assert "ModuleNotFoundError: import of pytest" in done.stderr
