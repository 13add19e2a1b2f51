"""The first rows' predictions, on their way from log-odds to a call."""

from collections.abc import Sequence

from oddsmith.basics.wording import counted, fixed, number, plain
from oddsmith.datasets import Model
from oddsmith.display.parts import Part, Table
from oddsmith.display.row_names import firth_note
from oddsmith.listings import results
from oddsmith.listings.model_setup import NamedModel
from oddsmith.listings.r_printing import r_table
from oddsmith.listings.snippet import Snippet
from oddsmith.listings.syntax import Code, exact, lines
from oddsmith.stats.classification import is_positive
from oddsmith.stats.first_predictions import first_on_three_scales
from oddsmith.topics.registry import exhibit, model_code

R_DIGITS = 7


@exhibit
def first_predictions(model: Model, count: int = 6, thresholds: Sequence[float] = ()) -> list[Part]:
    """The first scored rows' log-odds, odds and probability; or their call at each threshold."""
    sample, top = model.sample, first_on_three_scales(model.fit, count)
    classes = sample.negative, sample.positive
    columns = [("Row", [f"{row + 1:,}" for row in top.index])]
    if not thresholds:
        columns.append(("Log-odds", [fixed(value, 3) for value in top["log_odds"]]))
        columns.append(("Odds", [number(value) for value in top["odds"]]))
    columns.append(("Probability", [number(value) for value in top["probability"]]))
    for cut in thresholds:
        calls = is_positive(top["probability"].to_numpy(), cut)
        columns.append((f"Call at {plain(cut)}", [classes[call] for call in calls.tolist()]))
    seen = sample.actual[sample.one_by_one(len(top), scored=True)]
    columns.append(("Actual", [classes[actual] for actual in seen.tolist()]))
    headers, cells = zip(*columns, strict=True)
    row_kind = "test row" if sample.spec.split else "row"
    caption = f"The first {counted(len(top), row_kind)}. The probability is {sample.of_event}."
    return [Table(headers, list(zip(*cells, strict=True)), caption), *firth_note([model])]


@model_code
def first_predictions_code(
    named: NamedModel, count: int = 6, thresholds: Sequence[float] = ()
) -> Snippet:
    """The first scored rows' log-odds, odds and probability, and their call at each threshold."""
    names, fit = named.names, named.model.fit
    top = first_on_three_scales(fit, count).reset_index(drop=True)
    cuts = {f"call_{place}": cut for place, cut in enumerate(thresholds, 1)}
    for name, cut in cuts.items():
        top[name] = is_positive(top["probability"].to_numpy(), cut).astype(int)
    rows = f", newdata = {names.test}" if named.model.spec.split else ""
    design = f"{names.design}({names.test})"
    r = lines(
        '# predict() gives log-odds, unless you add type = "response".',
        f"top <- data.frame(log_odds = unname(head(predict({names.model}{rows}), {len(top)})))",
        "top$odds <- exp(top$log_odds)",
        "top$probability <- top$odds / (1 + top$odds)",
        *(f"top${n} <- ifelse(top$probability >= {exact(cut)}, 1, 0)" for n, cut in cuts.items()),
        "top",
    )
    python = lines(
        f'top = pd.DataFrame({{"log_odds": {design} @ {names.model}.params}})',
        f"top = top.head({len(top)}).reset_index(drop=True)",
        'top["odds"] = np.exp(top["log_odds"])',
        'top["probability"] = top["odds"] / (1 + top["odds"])',
        *(f'top["{n}"] = (top["probability"] >= {exact(c)}).astype(int)' for n, c in cuts.items()),
        results.print_table("top"),
    )
    if fit.unsound:
        return results.unsound(Code(r, python))
    columns = {name: top[name].tolist() for name in top}
    r_output = r_table([str(row + 1) for row in top.index], columns, R_DIGITS)
    return Snippet(r, python, r_output, results.table_text(top))
