import numpy as np
import pandas as pd
import pytest

from oddsmith import InputError
from oddsmith.display.parts import Panel
from oddsmith.stats.spec import ModelSpec
from oddsmith.topics.firth import plain_glm_output
from oddsmith.topics.registry import EXHIBITS
from tests.listings.running import NUMBER
from tests.topics.test_grouped_data import dataset, flat, offers, outcome_of, tables

X = np.arange(1, 21)
TABLE = pd.DataFrame({"x": X, "g": np.where(X > 16, "c", np.where(X % 2, "a", "b"))})
OUTCOMES = {"g": (X % 3 == 0) | (X > 16), "x": X > 9}
# These show the data, and nothing from a fit.
WITHOUT_THE_FIT = {"class_balance", "all_rows_note", "plain_glm_output"}


@pytest.mark.r
@pytest.mark.parametrize("predictor", OUTCOMES)
def test_what_r_prints_for_separated_rows(predictor, tmp_path, run_r):
    table = TABLE.assign(y=OUTCOMES[predictor].astype(int))
    table.to_csv(tmp_path / "d.csv")
    spec = ModelSpec.build(outcome="y", positive=1, predictors=[predictor], penalty="firth")
    shown = plain_glm_output(dataset(table).model(spec, "logistic"))[1].text
    printed = run_r(
        f"""m <- withCallingHandlers(glm(y ~ {predictor}, binomial, read.csv("d.csv")),
              warning = function(w) cat("Warning:", conditionMessage(w), "\\n"))
            cat(t(coef(summary(m))))""",
        tmp_path,
    )
    *warnings, figures = printed.splitlines()
    assert [line for line in shown.splitlines() if "Warning" in line] == [
        w.strip() for w in warnings
    ]
    ours = NUMBER.findall(shown.partition("|)")[2].partition("---")[0])
    assert list(map(float, ours)) == pytest.approx(list(map(float, figures.split())), 1e-3, 6e-4)


def test_every_exhibit_of_firths_fit_says_so():
    table, counting, _ = tables(5)
    offered = list(offers(dataset(table), 5, counting))[1]
    assert offered["model"].fit.is_firth
    unlabeled = []
    for name, show in EXHIBITS.items():
        if name in WITHOUT_THE_FIT or not {"model", "models", "pinned"} & set(show.__annotations__):
            continue
        parts = name != "model_table" and outcome_of(show, offered | {"data": dataset(table)})
        if parts and not isinstance(parts, InputError):
            texts = [part.data["text"] if isinstance(part, Panel) else part for part in parts]
            unlabeled += [name] * ("Firth" not in str(list(flat(texts))))
    assert unlabeled == []
