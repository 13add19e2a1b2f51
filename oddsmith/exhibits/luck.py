"""Was that split luck? The two models compared over many splits."""

from oddsmith.datasets import Model
from oddsmith.exhibits.parts import Chart, Heading, Part, SideBySide, Stat, Stats, Text
from oddsmith.exhibits.registry import exhibit
from oddsmith.figures.leads import lead_figure
from oddsmith.luck import many_splits
from oddsmith.stats.repeated_splits import RepeatedSplits
from oddsmith.wording import counted, fixed, listed, percent, plain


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
    return [SideBySide([error, accuracy]), *_left_out(runs), Text(caption, "caption")]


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
