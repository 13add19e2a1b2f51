"""The workbench's tabs, in the order of the work. Only the open one is worked out."""

from oddsmith.ui.store.choices import Choices
from oddsmith.ui.workbench import (
    checks,
    classification,
    code,
    coefficients,
    data,
    model_fit,
    predictions,
    report,
)

TABS = {
    "Data": data.TAB,
    "Coefficients": coefficients.TAB,
    "Fit and tests": model_fit.TAB,
    "Diagnostics": checks.TAB,
    "Classification": classification.TAB,
    "Predictions": predictions.TAB,
    "Report": report.TAB,
    "Code": code.TAB,
}
OPEN_TAB, USUAL_TAB = "tab", "Coefficients"

# Saved projects can name these tabs. Each has the name under which it kept its section, and where
# each section is now, starting with the one that it opened on.
FORMER_TABS = {
    "Meaning": (
        "Read it",
        {
            "In words": "Odds ratios",
            "For a report": "Sentences",
            "Profile intervals": "Profile intervals",
            "A curve for each level": "Interaction plot",
        },
    ),
    "Judge": (
        "Judge by",
        {
            "Scores": "AUC and scores",
            "Precision-recall": "ROC and precision-recall",
            "Calibration": "Calibration",
            "Every statistic": "Confusion statistics",
            "Share flagged": "Share flagged",
            "AIC and deviance": "AIC and deviance",
            "Pinned model": "Compare models",
        },
    ),
    "Rows": ("Rows where", {"Logistic is wrong": "Misclassified rows"}),
    "Checks": (
        "Check",
        {
            "Binned residuals": "Residuals",
            "Linearity": "Linearity",
            "Influential rows": "Influential rows",
            "Robust errors": "Robust errors",
            "Was that split luck?": "Repeated splits",
            "Equations": "Equations",
        },
    ),
    "What if": ("Predict for", {"One row": "One row", "A second file": "A second file"}),
}


def follow_former_tab(workbench: Choices, project: Choices) -> None:
    """If the stored tab is one that has been rearranged, opens the same section where it is now."""
    if former := FORMER_TABS.get(workbench.usable(OPEN_TAB, "")):
        label, moved = former
        section = moved[project.usable(label, next(iter(moved)), options=moved)]
        name = next(name for name, tab in TABS.items() if section in tab.sections)
        workbench[OPEN_TAB], project[TABS[name].label] = name, section
