import pytest

from oddsmith import InputError
from oddsmith.stats.spec import ModelSpec
from tests.topics.against_r import BOTH_KINDS, Shown, assert_cells, split_models


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_the_folds_are_rs(place, kind, in_r):
    exhibit = Shown("cross_validation", split_models(), 4, 11, 0.4)
    expected = in_r(f"""set.seed(11); fold <- sample(rep_len(1:4, nrow(train)))
        three <- function(model, on) {{
          p <- chance(model, on); c(mean((p >= 0.4) == on$y), unlist(score(p, on$y)[1:2]))
        }}
        each <- sapply(1:4, function(k) {{
          three(update({kind}, data = train[fold != k, ]), train[fold == k, ])
        }})
        rows(c("Accuracy at 0.4", "AUC", "Brier score"), rowMeans(each), apply(each, 1, sd),
             three({kind}, train))""")
    assert_cells(exhibit.tables[place].rows, expected)


def test_a_fold_that_holds_a_whole_level_is_left_out_and_named(table, upload):
    table.loc[[table["y"].idxmax(), table["y"].idxmin()], "group"] = "rare"
    spec = ModelSpec.build(outcome="y", positive=1, predictors=["x", "group"])
    assert "Not scored: fold" in Shown("cross_validation", upload(table).both_models(spec)).text


@pytest.mark.parametrize("folds", [1, 21, 2.5])
def test_the_number_of_folds_is_checked(folds):
    with pytest.raises(InputError, match="from 2 to 20"):
        Shown("cross_validation", split_models(), folds)
