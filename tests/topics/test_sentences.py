import numpy as np
import pytest

from tests.topics.against_r import Shown, split_models


@pytest.mark.r
def test_the_sentences_quote_rs_coefficients(in_r):
    exhibit = Shown("sentences", split_models())
    linear, logistic = (in_r(f"as.list(coef({kind}))") for kind in ("linear", "logistic"))
    start = logistic["(Intercept)"]
    exhibit.assert_says("the probability that default is Yes at {}", linear["(Intercept)"])
    exhibit.assert_says("are {}: a probability of {}", start, 1 / (1 + np.exp(-start)))
    contrasts = {
        "age": "For each extra 1 in age",
        "arrears": "For each extra 1 in arrears",
        "regionNorth": "When region is North rather than east",
        "regionsouth": "When region is south rather than east",
    }
    for term, words in contrasts.items():
        way = "higher" if linear[term] > 0 else "lower"
        exhibit.assert_says(
            f"{words}, the probability that default is Yes is {{}} percentage points {way}",
            100 * abs(linear[term]),
        )
        odds = f"{words}, the odds that default is Yes are {{}} times as high"
        exhibit.assert_says(odds, np.exp(logistic[term]))
    times, p = in_r("s <- coef(summary(logistic))['age', ]; c(exp(s[1]), s[4])")
    way = "higher" if times > 1 else "lower"
    exhibit.assert_says(f"{{}} times as high ({{}} {way})", times, abs(times - 1))
    assert ("If there were no true" in exhibit.tables[1].rows[1][1]) == (p >= 0.05)
