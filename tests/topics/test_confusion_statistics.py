import pandas as pd
import pytest

from oddsmith.basics.errors import InputError
from oddsmith.datasets import Dataset
from oddsmith.display.markup import STYLE, to_html
from oddsmith.listings.script import assemble
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from oddsmith.topics.confusion_statistics import confusion_report, confusion_report_code
from tests.listings.running import assert_reproduces
from tests.topics.against_r import BOTH_KINDS, Shown, assert_cells, split_models

YES = "<img src=x>"


@pytest.fixture
def model():
    """At 0.5 it has 6 true negatives, 2 false negatives, 1 false positive and 3 true positives."""
    rows = [("a", "no")] * 6 + [("a", YES)] * 2 + [("b", "no")] + [("b", YES)] * 3
    text = pd.DataFrame(rows, columns=["g", "y"]).to_csv(index=False)
    data = Dataset.uploaded(read_file(text.encode(), "rows.csv"))
    return data.model(ModelSpec.build(outcome="y", positive=YES, predictors=["g"]), "logistic")


def test_each_share_shows_its_working(model):
    card, caption = confusion_report(model, [0.5, 1])
    shown = {measure.name: list(measure.values) for measure in card.measures}
    assert shown["Sensitivity"] == [("0.6000", "3 ÷ 5"), ("0.0000", "0 ÷ 5")]
    assert shown["Pos Pred Value"] == [("0.7500", "3 ÷ 4"), ("undefined", "0 ÷ 0")]
    assert shown["No Information Rate"] == [("0.5833", "7 ÷ 12")] * 2
    assert shown["Detection Prevalence"][0] == ("0.3333", "4 ÷ 12")
    assert "divide by a count of 0" in caption.text


def test_a_level_stays_text(model):
    markup = to_html(confusion_report(model))
    assert "<img" not in markup and "&lt;img" in markup


@pytest.mark.parametrize("settings", [{"thresholds": []}, {"thresholds": [7]}, {"only": ["f1"]}])
def test_refuses_what_it_cannot_show(settings, model):
    with pytest.raises(InputError):
        confusion_report(model, **settings)


LIT = """cells => Object.fromEntries(cells.map(cell => {
  const style = getComputedStyle(cell)
  const plain = getComputedStyle(document.querySelector('.od-note')).backgroundColor
  return [cell.dataset.count, style.opacity < 1 ? 'faded' : style.outlineStyle
    + (style.backgroundColor === plain ? '' : ' filled')]
}))"""


@pytest.mark.browser
def test_pointing_or_focusing_lights_the_cells(model, browser):
    with browser.new_context(viewport={"width": 900, "height": 1400}) as context:
        page = context.new_page()
        markup = to_html(confusion_report(model)).removesuffix("</div>")
        page.set_content(f'<style>{STYLE}</style>{markup}<p class="od-note"></p></div>')

        def lit():
            cells = page.locator("[data-count]").evaluate_all(LIT)
            return {cell: look for cell, look in cells.items() if look != "faded"}

        def row(name):
            return page.locator("tr[data-uses]", has_text=name).first

        assert set(lit().values()) == {"none"}
        row("Sensitivity").focus()
        assert lit() == {"tp": "dashed filled", "fn": "dashed"}
        row("Neg Pred Value").hover()
        assert lit() == {"tn": "dashed filled", "fn": "dashed"}
        row("Mcnemar").hover()
        assert lit() == {"fp": "solid", "fn": "solid"}


@pytest.mark.r
def test_r_and_python_print_our_statistics(upload, table, tmp_path, run_r):
    spec = ModelSpec.build(
        outcome="answer", positive="Yes", predictors=["x", "group", "gappy"], test_share=0.3
    )
    models = upload(table).both_models(spec)
    listings = [assemble([confusion_report_code(model, [0, 0.35, 0.5, 1])]) for model in models]
    assert "NaN" in listings[1].r_output
    assert_reproduces(listings, tmp_path, run_r)


@pytest.mark.r
@pytest.mark.parametrize(("place", "kind"), BOTH_KINDS)
def test_the_report_is_carets(place, kind, in_r):
    cutoffs = [0.2, 0.5, 0.8]
    card = Shown("confusion_report", split_models()[place], cutoffs).parts[0]
    overall = {
        "Accuracy": "Accuracy",
        "No Information Rate": "AccuracyNull",
        "P-Value [Acc > NIR]": "AccuracyPValue",
        "Mcnemar's Test P-Value": "McnemarPValue",
    }
    assert len(card.measures) == 14
    for column, cutoff in enumerate(cutoffs):
        caret = in_r(f"""m <- caret_at({kind}, {cutoff})
            c(as.list(c(m$overall, m$byClass)), list(cells = c(m$table)))""")
        counts = dict(zip(["tn", "fp", "fn", "tp"], caret["cells"], strict=True))
        assert card.matrices[column] == (f"Cutoff {cutoff}", counts)
        for measure in card.measures:
            value, working = measure.values[column]
            if measure.name == "95% CI":
                expected = [caret["AccuracyLower"], caret["AccuracyUpper"]]
            else:
                expected = [caret[overall.get(measure.name, measure.name)]]
            assert_cells([value.split(" to ")], [expected])
            if working:
                part, whole = map(int, working.split(" ÷ "))
                assert [part / whole] == pytest.approx(expected)
