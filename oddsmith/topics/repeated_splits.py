"""Was that split luck? The two models compared over many splits."""

import textwrap
from dataclasses import replace

import numpy as np
import pandas as pd

from oddsmith.basics.wording import counted, fixed, listed, percent, plain
from oddsmith.datasets import Model
from oddsmith.display import palette
from oddsmith.display.charts import Figure, axis, figure, values
from oddsmith.display.parts import Chart, Heading, Part, SideBySide, Stat, Stats, Text
from oddsmith.display.row_names import firth_note
from oddsmith.listings.model_setup import gaps
from oddsmith.listings.plan import Plan
from oddsmith.listings.r_printing import r_table
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import LINE_WIDTH, Code, column, comment, exact, joined, lines, vector
from oddsmith.stats import repeated_splits
from oddsmith.stats.classification import ROUNDING_PLACES
from oddsmith.stats.repeated_splits import TIE_PLACES, RepeatedSplits
from oddsmith.stats.splitting import Split
from oddsmith.topics.registry import exhibit, lesson_code, lesson_function

BARS_A_SIDE = 10


def unsplit_models(model: Model) -> list[Model]:
    """The linear and the logistic model with the same terms, fitted to every row."""
    return model.data.both_models(replace(model.spec, split=None))


def many_splits(model: Model, splits: int | None, threshold: float) -> RepeatedSplits:
    """Each keeps the model's own share of rows for testing, or a fifth if it has no split."""
    if splits is None:
        splits = repeated_splits.usual_splits(model.sample)
    repeated_splits.check_split_count(model.sample, splits)
    split = Split(model.spec.split.test_share) if model.spec.split else Split()
    whole = unsplit_models(model)[1]
    # Run once, for the exhibit, the figures and the code.
    key = "many splits", whole.key, split, splits, threshold
    return model.data.memo.get(
        key, lambda: repeated_splits.repeat_splits(whole.fit, split, splits, threshold)
    )


@exhibit
def split_luck(model: Model, splits: int | None = None, threshold: float = 0.5) -> list[Part]:
    """How often the linear and the logistic form of a model win, over seeds 1, 2, 3 and so on."""
    runs = many_splits(model, splits, threshold)
    error = _contest(runs, "mse", "Mean squared error", "Logistic's lead in MSE")
    accuracy = _contest(
        runs, "accuracy", f"Accuracy at {plain(threshold)}", "Logistic's lead, percentage points"
    )
    seeds = f"seeds 1 to {runs.tried:,}" if runs.tried > 1 else "seed 1"
    caption = (
        f"Ran {counted(runs.tried, 'split')} ({seeds}), keeping "
        f"{plain(100 * runs.split.test_share)}% of all the rows for testing. Each is scored on "
        "its own test rows. "
        + "Every split was fitted and scored. "
        * (len(runs.seeds) == runs.tried)
        + "The splits reuse the same rows, so they show the luck of the split, not what new data "
        "would do."
    )
    return [
        SideBySide([error, accuracy]),
        *_left_out(runs),
        Text(caption, "caption"),
        *firth_note(unsplit_models(model)),
    ]


def _contest(runs: RepeatedSplits, measure: str, heading: str, title: str) -> list[Part]:
    wins, lead = runs.wins(measure), runs.lead(measure)
    if measure == "mse":
        linear, logistic = (f"average MSE {fixed(mean, 4)}" for mean in runs.mse.mean(axis=0))
    else:
        linear, logistic = (
            f"average accuracy {percent(mean)}" for mean in runs.accuracy.mean(axis=0)
        )
        lead = 100 * lead
    stats = [
        Stat("Linear wins", f"{wins.linear:,}", linear),
        Stat("Ties", f"{wins.tie:,}"),
        Stat("Logistic wins", f"{wins.logistic:,}", logistic),
    ]
    alt = (
        f"{heading} in {counted(len(lead), 'split')}: the logistic model wins {wins.logistic}, "
        f"the linear model wins {wins.linear}, and they tie in {wins.tie}."
    )
    return [Heading(heading), Stats(stats), Chart(lead_figure(lead, title), alt)]


def _left_out(runs: RepeatedSplits) -> list[Part]:
    reasons = {
        "the logistic fit had no finite estimate, as when the training rows are separated. "
        "Leaving these out can flatter the logistic model.": runs.separated,
        "the models could not be fitted and tested, as when the training rows miss a rare level "
        "or one of the outcomes.": runs.unfitted,
    }
    return [
        Text(
            f"Not counted for either model: {counted(len(seeds), 'split')} "
            f"(seed{'s' * (len(seeds) > 1)} {listed(map(str, seeds))}) in which {reason}",
            "note",
        )
        for reason, seeds in reasons.items()
        if seeds
    ]


def lead_figure(lead: np.ndarray, title: str) -> Figure:
    """A positive lead is the logistic model's. No bar mixes wins with losses, or with ties."""
    sizes = np.unique(np.abs(lead[lead != 0]))
    width = float(sizes[-1] / BARS_A_SIDE) if len(sizes) else 1.0
    if (
        len(sizes)
        and sizes[0] > width
        and np.allclose(sizes / sizes[0], (sizes / sizes[0]).round())
    ):
        # Accuracy on a few rows moves in whole steps, and each step gets a bar.
        width = float(sizes[0])
    steps = np.sign(lead) * np.maximum((np.abs(lead) / width).round(), 1)
    places, counts = np.unique(steps, return_counts=True)
    sides = [
        ("Linear wins", places < 0, {"color": palette.LINEAR, "pattern": {"shape": "/"}}),
        ("Tie", places == 0, {"color": palette.DATA}),
        ("Logistic wins", places > 0, {"color": palette.LOGISTIC}),
    ]
    bars = [
        {
            "type": "bar",
            "name": name,
            "x": values(places[chosen] * width),
            "y": counts[chosen].tolist(),
            "width": 0.9 * width,
            "marker": marker,
            "hovertemplate": "About %{x:.2~r}: %{y:,}<extra></extra>",
        }
        for name, chosen, marker in sides
        if chosen.any()
    ]
    reach = (max(float(np.abs(places).max()), 2) + 0.7) * width
    x = axis(title, range=[-reach, reach], exponentformat="none")
    if not len(sizes):
        x["tickvals"] = [0]
    y = axis("Splits", **({"dtick": 1} if counts.max() < 6 else {}))
    return figure(bars, x, y, 260, barmode="overlay")


@lesson_code
def split_luck_code(model: Model, splits: int | None = None, threshold: float = 0.5) -> Snippet:
    """Refits both models for each seed, and counts the wins and ties."""
    runs, models = many_splits(model, splits, threshold), tuple(unsplit_models(model))
    wins = pd.DataFrame({measure: runs.wins(measure)._asdict() for measure in ("mse", "accuracy")})
    r_output = r_table(list(wins.index), {name: wins[name] for name in wins.columns}, 7)

    def write(plan: Plan) -> Snippet:
        code = joined([one_split_code(plan, models, runs.split, threshold), _tally(runs)], "\n\n")
        return Snippet(*code, r_output, wins.to_string(), models)

    return replace(write(Plan([(each, ()) for each in models])), rewrite=write)


def one_split_code(plan: Plan, models: tuple[Model, ...], split: Split, at: float) -> Code:
    """Defines logistic_lead(seed)."""
    linear, logistic = (plan.named(model).names for model in models)
    table, sample = linear.table, models[0].sample
    count, cut = split.train_count(sample.pool.size), exact(at)
    missing, places = vector(gaps(sample)), ROUNDING_PLACES
    has_gaps = bool(gaps(sample))
    r = lines(
        "logistic_lead <- function(seed) {",
        "  set.seed(seed)",
        f"  shuffled <- {table}[sample(nrow({table})), ]",
        f"  train <- shuffled[1:{count}, ]",
        f"  test <- shuffled[{count + 1}:nrow(shuffled), ]",
        f"  test <- test[complete.cases(test[{missing.r}]), ]" * has_gaps,
        f"  actual <- {column('test', linear.outcome).r}",
        f"  line <- predict(update({linear.model}, data = train), test)",
        f'  curve <- predict(update({logistic.model}, data = train), test, type = "response")',
        "  mse <- function(p) mean((p - actual)^2)",
        f"  accuracy <- function(p) mean((round(p, {places}) >= {cut}) == actual)",
        "  c(mse = mse(line) - mse(curve), accuracy = accuracy(curve) - accuracy(line))",
        "}",
    )
    complete = f".dropna(subset={missing.python})" * has_gaps
    curve = "sm.GLM(y, x, family=sm.families.Binomial()).fit()"
    curve = "firth_fit(y, x)" if sample.spec.penalty else curve
    outcome = column("train", linear.outcome).python
    python = lines(
        "def logistic_lead(seed):",
        f"    shuffled = {table}.iloc[r_sample(len({table}), seed)]",
        f"    train = shuffled.iloc[:{count}]{complete}",
        f"    test = shuffled.iloc[{count}:]{complete}",
        f"    y, x = {outcome}, {linear.design}(train)",
        f"    actual, new = {column('test', linear.outcome).python}, {linear.design}(test)",
        "    line = sm.OLS(y, x).fit().predict(new)",
        f"    curve = {curve}.predict(new)",
        "    mse = [((p - actual) ** 2).mean() for p in (line, curve)]",
        f"    accuracy = [((p.round({places}) >= {cut}) == actual).mean() for p in (line, curve)]",
        '    return {"mse": mse[0] - mse[1], "accuracy": accuracy[1] - accuracy[0]}',
    )
    return joined([comment("By how much the logistic model wins one split."), Code(r, python)])


def _tally(runs: RepeatedSplits) -> Code:
    seeds = Code(f"seeds <- 1:{runs.tried}", f"seeds = range(1, {runs.tried + 1})")
    if skipped := sorted([*runs.separated, *runs.unfitted]):
        numbers = textwrap.fill(", ".join(map(str, skipped)), LINE_WIDTH, subsequent_indent="  ")
        without = Code(
            f"seeds <- setdiff(seeds, c({numbers}))", f"seeds = sorted(set(seeds) - {{{numbers}}})"
        )
        seeds = joined([seeds, comment("These are separated, or cannot be fitted."), without])
    count = Code(
        lines(
            f"lead <- round(sapply(seeds, logistic_lead), {TIE_PLACES})",
            "wins <- list(logistic = lead > 0, tie = lead == 0, linear = lead < 0)",
            "t(sapply(wins, rowSums))",
        ),
        lines(
            f"lead = pd.DataFrame(map(logistic_lead, seeds)).round({TIE_PLACES})",
            'wins = {"logistic": lead > 0, "tie": lead == 0, "linear": lead < 0}',
            "print(pd.DataFrame({who: won.sum() for who, won in wins.items()}).T)",
        ),
    )
    return joined([seeds, count])


@lesson_function
def split_wins(
    model: Model, splits: int | None = None, threshold: float = 0.5
) -> dict[str, object]:
    """Over many splits: how many were scored, and for mse and accuracy: linear, tie, logistic."""
    runs = many_splits(model, splits, threshold)
    wins = {measure: runs.wins(measure)._asdict() for measure in ("mse", "accuracy")}
    return {"scored": len(runs.seeds), **wins}
