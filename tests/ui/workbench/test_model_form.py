from types import SimpleNamespace

import pytest

from oddsmith.ui.workbench.model_form import _usual_positive
from oddsmith.ui.workbench.state import FITTED


@pytest.mark.parametrize(
    ("outcome", "positive", "expected"),
    [
        ("Admit", "Rejected", "Rejected"),
        ("Admit", "gone", "Admitted"),
        ("y", "Rejected", "Admitted"),
    ],
)
def test_a_saved_project_keeps_the_level_that_it_was_fitted_with(outcome, positive, expected):
    fitted = {"outcome": outcome, "positive": positive, "predictors": ["Gender"]}
    bench = SimpleNamespace(values={FITTED: fitted})
    assert _usual_positive(bench, "Admit", ["Admitted", "Rejected"]) == expected
