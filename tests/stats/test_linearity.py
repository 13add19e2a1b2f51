import pandas as pd
import pytest

from oddsmith import InputError, compare
from oddsmith.stats.linearity import linearity_axis


def fits_of(table, predictors=("x",)):
    return compare(pd.DataFrame(table), outcome="y", positive=1, predictors=predictors)


def test_two_values_have_no_line_to_check():
    fits = fits_of({"x": [0, 0, 0, 5, 5, 5], "y": [0, 1, 0, 1, 1, 0]})
    for along in (None, "x"):
        with pytest.raises(InputError, match="no straight line"):
            linearity_axis(fits.sample, along)
