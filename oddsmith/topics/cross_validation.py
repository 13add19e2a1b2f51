"""How the models score on rows that they were not fitted to, with every row taking a turn."""

from collections.abc import Sequence

import pandas as pd

from oddsmith.basics.wording import counted, fixed, listed, plain
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table, Text, model_heading, side_by_side
from oddsmith.display.row_names import training_note
from oddsmith.listings import refits
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, column, comment, exact, lines, vector
from oddsmith.stats.classification import ROUNDING_PLACES
from oddsmith.stats.cross_validation import USUAL_FOLDS, Fold, fold_scores, held_out_folds
from oddsmith.stats.splitting import Split
from oddsmith.topics.registry import exhibit, lesson_function, model_code


def _scores(model: Model, folds: int, seed: int, threshold: float) -> pd.DataFrame:
    key = "folds", model.data.key, model.spec, folds, seed
    found = model.data.memo.get(key, lambda: held_out_folds(model.fits.logistic, folds, seed))
    return fold_scores(found, model.kind, threshold)


@exhibit
def cross_validation(
    models: Sequence[Model],
    folds: int = USUAL_FOLDS,
    seed: int = Split.seed,
    threshold: float = 0.5,
) -> list[Part]:
    """K-fold cross-validation of accuracy, AUC and the Brier score."""
    sample = models[0].sample
    labels = {"accuracy": f"Accuracy at {plain(threshold)}", "auc": "AUC", "brier": "Brier score"}
    columns: list[list[Part]] = []
    for model in models:
        scores = _scores(model, folds, seed, threshold)
        fitted = Fold(sample.y, sample.counts, {model.kind: model.fit.fitted})
        own = fitted.scores(model.kind, threshold)
        rows = [
            [label, *(fixed(x, 4) for x in (scores[name].mean(), scores[name].std(), own[name]))]
            for name, label in labels.items()
        ]
        table = Table(["Score", "Mean of the folds", "SD", "On the rows fitted"], rows)
        columns.append([model_heading(model.kind), table])
    caption = (
        f"The {sample.size:,} rows are dealt at random into {folds} folds (seed {seed}). Each fold "
        "is predicted by a model fitted to the others. The mean estimates how the model would do "
        "on new rows: if it is far worse than on the rows fitted, the model is overfitted. Higher "
        "is better for accuracy and AUC, and lower for the Brier score."
    )
    if one_class := int(scores["auc"].isna().sum()):
        caption += f" AUC leaves out {counted(one_class, 'fold')} with only one class."
    parts: list[Part] = [*side_by_side(columns), Text(caption, "caption")]
    if skipped := [str(n) for n in range(1, folds + 1) if n not in scores.index]:
        warning = (
            f"Not scored: fold {listed(skipped, folds)}. Without such a fold the other rows are "
            "separated or lack a level, so the model cannot be estimated. These are the hardest "
            "folds, so the means may flatter the model."
        )
        parts.append(Text(warning, "warning"))
    return [*parts, *training_note(models)]


@model_code
def cross_validation_code(
    named: NamedModel, folds: int = USUAL_FOLDS, seed: int = Split.seed, threshold: float = 0.5
) -> Snippet:
    """K-fold cross-validation, with the same folds in both languages."""
    names, scores = named.names, _scores(named.model, folds, seed, threshold)
    numbers = Code(f"1:{folds}", f"range(1, {folds + 1})")
    pieces = [comment("Cross-validation: each fold is predicted from the others.")]
    if len(scores) < folds:
        numbers = vector(scores.index)
        pieces.append(comment("A fold is left out if the model cannot be estimated without it."))
    cut, actual = exact(threshold), column("held", names.outcome)
    r = lines(
        f"rows <- {named.r_rows}",
        f"set.seed({seed})",
        f"fold <- sample(rep_len(1:{folds}, nrow(rows)))",
        "score_fold <- function(k) {",
        "  held <- rows[fold == k, ]",
        f"  fit <- update({names.model}, data = rows[fold != k, ])",
        f'  p <- round(predict(fit, held, type = "response"), {ROUNDING_PLACES})',
        f"  y <- {actual.r}",
        "  auc <- (mean(rank(p)[y == 1]) - (sum(y) + 1) / 2) / sum(y == 0)",
        f"  c(accuracy = mean((p >= {cut}) == y), auc = auc, brier = mean((p - y)^2))",
        "}",
        f"by_fold <- sapply({numbers.r}, score_fold)",
        "shown <- cbind(mean = rowMeans(by_fold, na.rm = TRUE), sd = apply(by_fold, 1, sd, TRUE))",
        "shown <- round(shown, 4)",
    )
    fit = refits.python_fit(
        named.model, column("rest", names.outcome).python, f"{names.design}(rest)"
    )
    python = lines(
        f"fold = r_sample(len({names.train}), seed={seed}) % {folds} + 1",
        "def score_fold(k):",
        f"    held, rest = {names.train}[fold == k], {names.train}[fold != k]",
        f"    fit = {fit}",
        f"    p = fit.predict({names.design}(held)).round({ROUNDING_PLACES})",
        f"    y = {actual.python}",
        "    wins = p.rank()[y == 1].mean() - (y.sum() + 1) / 2",
        "    auc = wins / (y == 0).sum() if y.nunique() == 2 else np.nan",
        f"    accuracy = ((p >= {cut}) == y).mean()",
        '    return {"accuracy": accuracy, "auc": auc, "brier": ((p - y) ** 2).mean()}',
        f"by_fold = pd.DataFrame(map(score_fold, {numbers.python}))",
        'shown = pd.DataFrame({"mean": by_fold.mean(), "sd": by_fold.std()}).round(4)',
    )
    table = pd.DataFrame({"mean": scores.mean(), "sd": scores.std()}).round(4)
    return refits.printing([*pieces, Code(r, python)], table)


@lesson_function
def cross_validated(
    model: Model, folds: int = USUAL_FOLDS, seed: int = Split.seed, threshold: float = 0.5
) -> dict[str, float]:
    """The mean accuracy, auc and brier over k folds."""
    return _scores(model, folds, seed, threshold).mean().to_dict()
