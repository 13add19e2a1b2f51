"""What the report holds. Each piece gives its exhibit and its code, so the two cannot part."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from oddsmith.basics.errors import InputError
from oddsmith.basics.limits import MAX_REPORT_WORK
from oddsmith.basics.wording import counted, listed, plain
from oddsmith.datasets import Dataset, Model
from oddsmith.display.parts import Part, Text
from oddsmith.listings.snippet import Snippet
from oddsmith.stats.doubts import Predictions
from oddsmith.stats.level_probabilities import Level, categories
from oddsmith.stats.model_changes import differences, ingredients
from oddsmith.stats.term_tests import refit_work, whole_terms
from oddsmith.topics.calibration import calibration_code, calibration_plots
from oddsmith.topics.classification import confusion_code, cost_code, matrix_parts
from oddsmith.topics.coefficients import coefficient_tables, summary_code
from oddsmith.topics.collinearity import vif_code, vif_table
from oddsmith.topics.cross_validation import cross_validation, cross_validation_code
from oddsmith.topics.curves import curve_code, fit_curves
from oddsmith.topics.descriptives import summary_statistics, summary_statistics_code
from oddsmith.topics.effects import marginal_effect_code, marginal_effect_table
from oddsmith.topics.firth import plain_glm_output
from oddsmith.topics.grouped_fit import grouped_fit_code, has_grouped_form
from oddsmith.topics.hosmer_lemeshow import hosmer_lemeshow_code, hosmer_lemeshow_test
from oddsmith.topics.impossible import impossible_code, impossible_share
from oddsmith.topics.interactions import interaction_code, interaction_plot, plottable_pairs
from oddsmith.topics.level_curves import interact
from oddsmith.topics.level_probabilities import level_probabilities, level_probability_code
from oddsmith.topics.nesting import nested_code, nested_comparison
from oddsmith.topics.new_rows import new_file_code, new_file_predictions
from oddsmith.topics.notes import all_rows_note, fit_notes
from oddsmith.topics.pinned import pinned_code, pinned_comparison
from oddsmith.topics.precision_recall import precision_recall_code, precision_recall_curves
from oddsmith.topics.predictions import prediction_code
from oddsmith.topics.profile import profile_odds_ratio_code
from oddsmith.topics.results_table import results_table, results_table_code
from oddsmith.topics.roc import roc_code, roc_curves
from oddsmith.topics.scores import no_model_code, probability_scores, score_code
from oddsmith.topics.sentences import sentences
from oddsmith.topics.term_tests import (
    overall_test,
    overall_test_code,
    term_test_code,
    term_test_table,
)


@dataclass(frozen=True, eq=False)
class Report:
    """`models` and `pinned` end with the logistic model, after the linear one if that is wanted.

    `validation` is the number of folds and their seed. The script predicts for `what_if`.
    """

    models: Sequence[Model]
    threshold: float = 0.5
    along: str | None = None
    held: Mapping[str, Level] | None = None
    what_if: Mapping[str, Level] | None = None
    costs: Sequence[float] | None = None
    held_at_levels: Mapping[str, Level] | None = None
    interval: Literal["wald", "profile"] = "wald"
    validation: tuple[int, int] | None = None
    pinned: Sequence[Model] = ()
    second_file: Dataset | None = None

    @property
    def logistic(self) -> Model:
        return self.models[-1]


@dataclass(frozen=True, eq=False)
class Piece:
    """Either call can raise an InputError, whose reason then stands in its place."""

    show: Callable[[], Sequence[Part]]
    code: Callable[[], Sequence[Snippet]] = tuple
    heading: str = ""


def _one(heading: str, show: Callable[..., Any], code: Callable[..., Any], *given: Any) -> Piece:
    return Piece(partial(show, *given), lambda: [code(*given)], heading)


def _each(show: Callable[..., Any], code: Callable[..., Any], models: Any, *given: Any) -> Piece:
    return Piece(partial(show, models, *given), lambda: [code(m, *given) for m in models])


def sections(report: Report) -> Iterator[tuple[str, str, list[Piece]]]:
    """Each section's id, title and pieces."""
    models, model, at = report.models, report.logistic, report.threshold
    yield "model", "Data and model", [Piece(partial(_about, models)), *_summaries(model)]
    yield "results", "Results", list(_results(report))
    curves = _each(fit_curves, curve_code, models, report.along, report.held)
    yield "curves", "The two fits" if models[1:] else "The fit", [curves]
    yield "coefficients", "Coefficients", list(_coefficients(report))
    effects = Piece(
        partial(marginal_effect_table, model, with_linear=bool(models[1:])),
        lambda: list(map(marginal_effect_code, models)),
        "Average marginal effects",
    )
    yield "meaning", "What they mean", [Piece(partial(sentences, models)), effects]
    yield "tests", "Tests", _tests(model)
    yield "levels", "Predicted probabilities", list(_by_level(report))
    yield "calls", f"Calls at a threshold of {plain(at)}", [_calls(report)]
    yield "scores", "Scores", list(_scores(report))
    precision = _each(precision_recall_curves, precision_recall_code, models, at)
    yield "precision", "Precision and recall", [precision]
    yield "calibration", "Calibration", [_each(calibration_plots, calibration_code, models)]
    if report.validation:
        folds = _each(cross_validation, cross_validation_code, models, *report.validation, at)
        yield "validation", "Cross-validation", [folds]
    if (pinned := report.pinned) and differences(pinned[-1].sample, model.sample):
        scores = _one("", pinned_comparison, pinned_code, pinned, models, at)
        nested = _one("", nested_comparison, nested_code, pinned[-1], model)
        yield "pinned", "Against the pinned model", [scores, nested]
    if data := report.second_file:
        predicted = _each(new_file_predictions, new_file_code, models, data, at)
        yield "second", "Predictions for a second file", [predicted]


def _about(models: Sequence[Model]) -> list[Part]:
    model = models[-1]
    data, sample = model.data, model.sample
    source = "Simulated data" if data.simulated else "Data"
    length = counted(len(data.table), "line" if model.spec.grouping else "row")
    described = (
        f"A {'linear and a ' * (len(models) > 1)}logistic model of the probability "
        f"{sample.of_event}, from {listed(ingredients(sample), 200)}."
    )
    return [
        Text(f"{source}: {data.title}, {length}. {data.credit}"),
        Text(f"{described} {sample.scope}"),
        *(Text(note, "note") for note in data.reading.notes if data.is_upload),
        *(Text(step.words) for step in model.spec.levels),
        *fit_notes(model),
    ]


def _summaries(model: Model) -> Iterator[Piece]:
    data, variables = model.prepared, model.sample.design.variables
    if numbers := [variable.column for variable in variables if not variable.levels]:
        yield _one("", summary_statistics, summary_statistics_code, data, numbers)
        yield Piece(partial(all_rows_note, model))


def _results(report: Report) -> Iterator[Piece]:
    model = report.logistic
    yield _one("", partial(results_table, interval=report.interval), results_table_code, model)
    if report.interval == "profile":
        yield Piece(tuple, lambda: [profile_odds_ratio_code(model)])


def _coefficients(report: Report) -> Iterator[Piece]:
    model = report.logistic
    yield _each(coefficient_tables, summary_code, report.models)
    if has_grouped_form(model):
        yield Piece(tuple, lambda: [grouped_fit_code(model)])
    if model.fit.is_firth:
        unpenalized = partial(
            model.data.model, replace(model.spec, penalty=""), "logistic", "plain"
        )
        yield Piece(partial(plain_glm_output, model), lambda: [summary_code(unpenalized())])


def _tests(model: Model) -> list[Piece]:
    def if_quick(make: Callable[[Model], Any]) -> Any:
        if refit_work(model.sample, len(whole_terms(model.sample.design))) > MAX_REPORT_WORK:
            raise InputError(
                "The test of each term is left out, since it is slow for a model this large. The "
                "workbench's Fit and tests tab has it, with its code."
            )
        return make(model)

    return [
        _one("The model against no predictors", overall_test, overall_test_code, model),
        Piece(lambda: if_quick(term_test_table), lambda: [if_quick(term_test_code)], "Each term"),
        _one("Collinearity", vif_table, vif_code, model),
        _one("Hosmer–Lemeshow test", hosmer_lemeshow_test, hosmer_lemeshow_code, model),
    ]


def _by_level(report: Report) -> Iterator[Piece]:
    model, held, sample = report.logistic, report.held_at_levels, report.logistic.sample
    crossed = [pair for pair in plottable_pairs(sample) if interact(sample.design, pair)]
    for name in categories(sample):
        if not any(name in pair for pair in crossed):
            yield _one(name, level_probabilities, level_probability_code, model, name, None, held)
    for pair in crossed:
        yield _one(", by ".join(pair), interaction_plot, interaction_code, model, *pair, held)
    if row := report.what_if:
        yield Piece(tuple, lambda: [prediction_code(each, row) for each in report.models])


def _calls(report: Report) -> Piece:
    models, at, costs = report.models, report.threshold, report.costs

    def show() -> list[Part]:
        judged = [Predictions.of(model.fit) for model in models]
        return matrix_parts(judged, report.logistic.sample.scope, at, costs)

    def code() -> list[Snippet]:
        priced = [cost_code(model, costs[0], costs[1], at) for model in models] if costs else []
        return [*(confusion_code(model, at) for model in models), *priced]

    return Piece(show, code)


def _scores(report: Report) -> Iterator[Piece]:
    models = report.models
    yield _each(probability_scores, score_code, models)
    yield Piece(tuple, lambda: [no_model_code(report.logistic)])
    yield _each(roc_curves, roc_code, models, report.threshold)
    if linear := models[:-1]:
        yield _each(impossible_share, impossible_code, linear)
