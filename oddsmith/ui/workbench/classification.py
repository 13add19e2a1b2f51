"""The Classification tab: how well the models tell the two classes apart."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from oddsmith.basics.limits import MAX_FOLDS
from oddsmith.datasets import Model
from oddsmith.display.parts import Table
from oddsmith.listings.snippet import Snippet
from oddsmith.stats.cross_validation import USUAL_FOLDS
from oddsmith.stats.repeated_splits import SPLIT_COUNTS, most_splits, usual_splits
from oddsmith.stats.splitting import LARGEST_SEED, Split
from oddsmith.topics.balance import class_balance
from oddsmith.topics.confusion_statistics import confusion_report, confusion_report_code
from oddsmith.topics.cross_validation import cross_validation, cross_validation_code
from oddsmith.topics.flagging import flagged_code, flagged_shares
from oddsmith.topics.impossible import impossible_code, impossible_share
from oddsmith.topics.precision_recall import precision_recall_code, precision_recall_curves
from oddsmith.topics.repeated_splits import split_luck, split_luck_code
from oddsmith.topics.roc import roc_code, roc_curves
from oddsmith.topics.row_calls import MOST_ROWS, disputed_rows, misclassified_rows
from oddsmith.topics.scores import probability_scores, score_code
from oddsmith.ui.parts import explained, patience, say, show
from oddsmith.ui.workbench.downloads import predictions_button
from oddsmith.ui.workbench.sections import (
    MENU_WIDTH,
    Tab,
    choose_one_model,
    refitting,
    show_with_code,
)
from oddsmith.ui.workbench.state import View

FEW_ROWS = 10
FOLDING: dict[str, tuple[int, dict[str, Any]]] = {
    "Folds": (USUAL_FOLDS, {"min_value": 2, "max_value": MAX_FOLDS}),
    "Seed for the folds": (Split.seed, {"min_value": -LARGEST_SEED, "max_value": LARGEST_SEED}),
}


def _scores(view: View) -> None:
    show_with_code(
        [*probability_scores(view.models), *impossible_share(view.models)],
        lambda: [*map(score_code, view.models), impossible_code(view.linear)],
        "bench-scores",
    )


def _all_statistics(view: View) -> None:
    model, cutoffs = choose_one_model(view, "reported"), [view.threshold]
    parts = confusion_report(model, cutoffs)
    show_with_code(parts, lambda: [confusion_report_code(model, cutoffs)], "bench-report")


def _curves(view: View) -> None:
    chosen = view.models, view.threshold
    for draw, code in ((roc_curves, roc_code), (precision_recall_curves, precision_recall_code)):
        with explained():
            snippets = partial(_for_each, code, *chosen)
            show_with_code(draw(*chosen), snippets, f"bench-{draw.__name__}")


def _for_each(code: Callable[..., Snippet], models: list[Model], *given: object) -> list[Snippet]:
    return [code(model, *given) for model in models]


def _cutoffs(view: View) -> None:
    parts = [*class_balance(view.logistic), *flagged_shares(view.models)]
    show_with_code(parts, lambda: list(map(flagged_code, view.models)), "bench-cutoffs")


def _wrong_rows(view: View) -> None:
    lists = {
        "Logistic is wrong": partial(misclassified_rows, view.logistic),
        "Linear is wrong": partial(misclassified_rows, view.linear),
        "They disagree": partial(disputed_rows, view.models),
    }
    label, look = "Rows where", {"options": list(lists), "horizontal": True}
    rows = lists[view.values.remembered(st.radio, label, label, next(iter(lists)), **look)]
    listing, controls = st.container(), st.container(horizontal=True, vertical_alignment="center")
    with controls:
        predictions_button(view, "Download every row's predictions")
    parts = rows(view.threshold, FEW_ROWS)
    if any(isinstance(part, Table) and len(part.rows) == FEW_ROWS for part in parts):
        with controls:
            if view.values.toggle(f"Show up to {MOST_ROWS}", "more rows"):
                parts = rows(view.threshold, MOST_ROWS)
    with listing:
        show(parts, "bench-rows")


def chosen_folds(view: View) -> tuple[int, int]:
    folds, seed = (view.values.usable(n, usual, **limits) for n, (usual, limits) in FOLDING.items())
    return folds, seed


def _cross_validation(view: View) -> None:
    with st.container(horizontal=True):
        for name, (usual, limits) in FOLDING.items():
            view.values.number(name, name, usual, width=180, **limits)
    chosen = *chosen_folds(view), view.threshold
    with refitting(view):
        parts = cross_validation(view.models, *chosen)
    snippets = partial(_for_each, cross_validation_code, view.models, *chosen)
    show_with_code(parts, snippets, "bench-folds")


def _luck(view: View) -> None:
    say(
        "One train/test split can favor either model by chance. Look for a model that wins nearly "
        "every time, and then at whether its lead is large enough to matter."
    )
    model = view.logistic
    splits = usual = usual_splits(model.sample)
    options = [count for count in SPLIT_COUNTS if count <= most_splits(model.sample)]
    if len(options) > 1:
        # Kept by size of problem, so that a count chosen for a small model never slows a large one.
        splits = view.values.menu(
            "Splits", f"splits from {usual}", options, usual, width=MENU_WIDTH
        )
    with patience("Fitting both models to each split…", splits > usual or usual == SPLIT_COUNTS[0]):
        parts = split_luck(model, splits, view.threshold)
    show_with_code(parts, lambda: [split_luck_code(model, splits, view.threshold)], "bench-luck")


TAB = Tab(
    "Score by",
    {
        "AUC and scores": _scores,
        "Confusion statistics": _all_statistics,
        "ROC and precision-recall": _curves,
        "Share flagged": _cutoffs,
        "Misclassified rows": _wrong_rows,
        "Cross-validation": _cross_validation,
        "Repeated splits": _luck,
    },
)
