import numpy as np
import pytest

from tests.topics.against_r import Shown, split_models


@pytest.mark.r
def test_the_wins_and_averages_over_repeated_splits(in_r):
    exhibit = Shown("split_luck", split_models()[1], 10, 0.4)
    runs = in_r("""sapply(1:10, function(seed) with(split_rows(seed, 0.3), {
        p <- sapply(c(gaussian, binomial), function(f) chance(glm(formula(linear), f, train), test))
        c(colMeans((p - test$y)^2), colMeans((p >= 0.4) == test$y))
    }))""")
    contests = zip(("MSE", "accuracy"), np.reshape(runs, (2, 2, 10)), (1, -1), strict=True)
    for name, (linear, logistic), sign in contests:
        lead = sign * (linear - logistic)
        exhibit.assert_says(
            f"Linear wins | {{}} | average {name} {{}}\nTies | {{}}\n"
            f"Logistic wins | {{}} | average {name} {{}}",
            sum(lead < 0),
            linear.mean(),
            sum(lead == 0),
            sum(lead > 0),
            logistic.mean(),
        )
