"""Observed against expected counts in groups of rows, and what that test cannot tell."""

from oddsmith.basics.wording import counted, fixed
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, SideBySide, Table, Text
from oddsmith.display.row_names import training_note
from oddsmith.listings import refits
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, column, comment, lines
from oddsmith.stats import hosmer_lemeshow as grouped
from oddsmith.stats.cross_table import FEWEST_EXPECTED
from oddsmith.stats.hosmer_lemeshow import BREAK_PLACES, TIE_PLACES, USUAL_GROUPS
from oddsmith.topics.registry import exhibit, lesson_function, model_code
from oddsmith.topics.significance import headline, p_meaning, verdict
from oddsmith.topics.term_tests import printing_test

WEAKNESS = (
    "This test is weak evidence. Its p-value changes with the number of groups, which is "
    "arbitrary. With few rows it misses a poor fit, and with very many it flags gaps too small to "
    "matter. It says nothing of how well the model tells the classes apart. Read it beside the "
    "calibration plot."
)


@exhibit
def hosmer_lemeshow_test(model: Model, groups: int = USUAL_GROUPS) -> list[Part]:
    """The Hosmer–Lemeshow test of a logistic model's fit, with its groups and its weakness."""
    test = grouped.hosmer_lemeshow(model.fit, groups)
    found, p = test.groups, test.p_value
    rows = [
        [str(group), f"{size:,}", f"{observed:,}", fixed(expected, 1)]
        for group, size, observed, expected in found.itertuples()
    ]
    caption = (
        f"The rows in groups, from the lowest predictions to the highest. Observed and expected "
        f"count those in which {model.sample.event}."
    )
    if len(found) < groups:
        caption += (
            f" Equal predictions stay together, so there are {len(found)} groups, not {groups}."
        )
    words = p_meaning(p, "the model were right", "gaps at least this large")
    words += " " + verdict(p, "the model fits poorly")
    said: list[Part] = [headline(test), Text(words), Text(WEAKNESS, "note")]
    rarer = found["expected"].clip(upper=found["rows"] - found["expected"])
    if small := int((rarer < FEWEST_EXPECTED).sum()):
        rough = (
            f"The p-value is rough, since fewer than {FEWEST_EXPECTED} rows of one outcome are "
            f"expected in {counted(small, 'group')}."
        )
        said.append(Text(rough, "caption"))
    table = Table(["Group", "Rows", "Observed", "Expected"], rows, caption)
    return [SideBySide([said, [table]]), *training_note([model])]


@model_code
def hosmer_lemeshow_code(named: NamedModel, groups: int = USUAL_GROUPS) -> Snippet:
    """The Hosmer–Lemeshow test, with no package needed."""
    names, test = named.names, grouped.hosmer_lemeshow(named.model.fit, groups)
    r = lines(
        f"expected <- fitted({names.model})",
        f"tied <- round(expected, {TIE_PLACES})",
        f"breaks <- unique(round(quantile(tied, 0:{groups} / {groups}), {BREAK_PLACES}))",
        "group <- findInterval(tied, breaks[-1], left.open = TRUE)",
        f"shown <- rowsum(cbind(rows = 1, observed = {names.model}$y, expected), group)",
        "rownames(shown) <- seq_len(nrow(shown))",
    )
    python = lines(
        f"expected = np.asarray({names.model}.fittedvalues)",
        f"tied = expected.round({TIE_PLACES})",
        f"breaks = np.unique(np.quantile(tied, np.arange({groups + 1}) / {groups})"
        f".round({BREAK_PLACES}))",
        f"observed = {column(names.train, names.outcome).python}.to_numpy(int)",
        'shown = pd.DataFrame({"rows": 1, "observed": observed, "expected": expected})',
        "shown = shown.groupby(breaks[1:].searchsorted(tied)).sum()",
        "shown.index = range(1, len(shown) + 1)",
    )
    gaps = "(observed - expected){}2 / (expected * (1 - expected / rows))"
    statistic = Code(
        lines(
            f"statistic <- sum(with(data.frame(shown), {gaps.format('^')}))",
            "df <- nrow(shown) - 2",
            "p_value <- pchisq(statistic, df, lower.tail = FALSE)",
        ),
        lines(
            "rows, observed, expected = shown.to_numpy().T",
            f"statistic = ({gaps.format(' ** ')}).sum()",
            "df = len(shown) - 2",
            "p_value = stats.chi2.sf(statistic, df)",
        ),
    )
    note = comment("The Hosmer-Lemeshow test. Equal predictions stay in one group.")
    table = refits.printing([note, Code(r, python)], test.groups)
    return refits.together([table, printing_test([statistic], test, "hosmer_lemeshow")])


@lesson_function
def hosmer_lemeshow(model: Model, groups: int = USUAL_GROUPS) -> dict[str, float]:
    """The Hosmer–Lemeshow test: df, statistic and p_value."""
    test = grouped.hosmer_lemeshow(model.fit, groups)
    return {"df": test.df, "statistic": test.statistic, "p_value": test.p_value}
