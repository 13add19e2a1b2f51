import csv
import html
import io
import json
import re
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from oddsmith.datasets import Dataset
from oddsmith.datasets.upload_cache import upload_cache
from oddsmith.stats.spec import ModelSpec
from oddsmith.tables import read_file
from oddsmith.topics.html_report import report_html
from oddsmith.ui.store.choices import Choices
from oddsmith.ui.store.connection import _Visit
from oddsmith.ui.store.files import KeptFile
from oddsmith.ui.store.replica import CHOICE, Replica
from oddsmith.ui.uploads import Upload
from oddsmith.ui.workbench import model_fit
from oddsmith.ui.workbench.downloads import new_file_csv, predictions_csv
from oddsmith.ui.workbench.source import SLOT
from oddsmith.ui.workbench.state import Bench
from oddsmith.ui.workbench.tabs import FORMER_TABS, TABS, follow_former_tab

SOURCE = "upload:mine.csv"
ATTRITION = Path(__file__).parents[3] / "data" / "attrition.csv"
HOSTILE = ["<b>y</b>", "=1+1", "</script>![x](http://x.invalid/) %{y}"]
# The share positive is 1/4 in group a and 3/4 in group b, which is what both models predict.
GROUPS = b"y,g,gappy\n1,a,1\n0,a,2\n0,a,\n0,a,1\n1,b,4\n1,b,1\n0,b,3\n1,b,2\n"


def uploaded(raw):
    return Dataset.uploaded(read_file(raw, "mine.csv"))


def awkward_file():
    file = io.StringIO()
    lines = [
        [int(i % 3 == 0), i % 7 - 3.5, ["@é", "-x"][i % 2], 2 * (i % 7), int(i % 3 == 0) + i / 99]
        for i in range(40)
    ]
    csv.writer(file).writerows([[*HOSTILE, "Row", "leak"], *lines])
    return file.getvalue().encode()


def page():
    import streamlit as st

    from oddsmith.ui.parts import explained
    from oddsmith.ui.store.connection import connected
    from oddsmith.ui.workbench.state import View
    from oddsmith.ui.workbench.tabs import TABS

    screen = st.session_state["screen"]
    bench, spec = screen.bench, screen.spec
    models = bench.data.both_models(spec)
    with connected(), explained():
        TABS[screen.tab].show(View(bench, models, screen.threshold, spec.predictors[0], {}, None))


class Screen:
    def __init__(self, raw, threshold=0.5, **choices):
        file = KeptFile("0" * 32, "mine.csv", len(raw), "2027-01-01", "workbench")
        self.bench, self.threshold = Bench(SOURCE, uploaded(raw), Upload(SLOT, file)), threshold
        self.choices = {"outcome": "y", "positive": "1", **choices}
        self.change()
        self.replica = Replica(is_loaded=True)
        self.values = Choices(self.replica, CHOICE).within("workbench", "projects", SOURCE)
        self.app = AppTest.from_function(page, default_timeout=120)
        self.app.session_state["screen"] = self
        self.app.session_state["visit"] = _Visit(self.replica)

    def change(self, **changes):
        self.spec = ModelSpec.build(**self.choices | changes)

    def parts(self, part):
        mounted = (json.loads(each.proto.json or "{}") for each in self.app.get("bidi_component"))
        return [data for data in mounted if data.get("part") == part]

    def pick(self, name, raw):
        """Does what the browser does with the picker on screen. Gives the file's id."""
        (picker,) = self.parts("picker")
        file = KeptFile(upload_cache().add(raw), name, len(raw), "2027-01-01", picker["name"])
        self.replica.items[picker["records"] + file.id] = json.dumps(asdict(file))
        self.replica.items[picker["pick"]] = json.dumps(file.id)
        self.read()
        return file.id

    def download(self, label):
        self.replica.requests[label] = {"button": label, "address": ""}
        self.read()
        file_id = self.replica.letter()["replies"][label]["download"]["id"]
        return upload_cache().contents([file_id])[file_id]

    def open(self, tab, section=None):
        self.tab = tab
        if section:
            self.values[TABS[tab].label] = section
        return self.read()

    def press(self, key):
        self.app.button(key).click()
        return self.read()

    def read(self):
        self.app.run()
        assert not self.app.exception
        markup = " ".join(element.proto.body for element in self.app.get("html"))
        assert "<b>" not in markup and "</script>" not in markup
        return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"predictors": HOSTILE[1:]}, HOSTILE[2]),
        ({"predictors": ["leak"]}, "it would depend on where the fitting stopped"),
        ({"predictors": ["=1+1", "Row"]}, "The model has a redundant term"),
        ({"predictors": HOSTILE[1:], "test_share": 0.25}, "10 test rows"),
        ({"predictors": ["Row"], "test_share": 0.02}, "AUC is undefined"),
    ],
    ids=["awkward headers", "separated", "redundant", "split", "one test row"],
)
def test_every_section_copes(choices, expected):
    screen = Screen(awkward_file(), outcome=HOSTILE[0], **choices)
    screen.open("Predictions", "A second file")
    screen.pick("<b>.csv", awkward_file())
    screen.values[model_fit.PINNED] = screen.choices | {"predictors": ["Row"]}
    texts = {name: screen.open(tab, name) for tab in TABS for name in TABS[tab].sections}
    assert all(texts.values()) and expected in " ".join(texts.values())
    assert "<b>.csv" in texts["A second file"] and "Pinned: " in texts["Compare models"]
    assert not [name for name, text in texts.items() if re.search(r"\b(nan|inf)\b", text)]
    screen.open("Code")
    files = [screen.download(button["name"]) for button in screen.parts("button")]
    assert len(files) == 4 and all(files)
    report = report_html(screen.bench.data.both_models(screen.spec), 0.5, {})
    assert "<b>" not in report.partition("</main>")[0]


def test_a_project_saved_on_a_former_tab_opens_the_same_section():
    workbench = Choices(Replica(is_loaded=True), CHOICE)
    project = workbench.within("project")
    for tab, (label, moved) in FORMER_TABS.items():
        for former, section in moved.items():
            workbench["tab"], project[label] = tab, former
            follow_former_tab(workbench, project)
            assert project[TABS[workbench["tab"]].label] == section
    workbench["tab"], project["Judge by"] = "Judge", "Pinned model"
    follow_former_tab(workbench, project)
    assert (workbench["tab"], project["Test by"]) == ("Fit and tests", "Compare models")


def test_scores_follow_from_the_group_shares():
    loss = -(0.75 * np.log(0.75) + 0.25 * np.log(0.25))
    text = Screen(GROUPS, predictors=["g"]).open("Classification", "AUC and scores")
    assert "AUC 0.7500 0.7500 0.5000 Brier score 0.1875 0.1875 0.2500" in text
    assert f"Log loss {loss:.4f} {loss:.4f} {np.log(2):.4f}" in text


def test_one_predictor_gives_one_precision_recall_curve():
    text = Screen(GROUPS, predictors=["g"]).open("Classification", "ROC and precision-recall")
    assert text.count("flags 4 rows: recall 75.0%, precision 75.0%") == 2
    assert "The two curves coincide" in text and "a precision of 50.0%" in text


def test_wrong_rows_come_worst_first():
    screen = Screen(GROUPS, 0.2, predictors=["g"])
    text = screen.open("Classification", "Misclassified rows")
    assert "misclassifies 4 of 8 rows: 4 false positives and 0 false negatives" in text
    assert re.findall(r"(\d) 0 0\.\d+ → 1", text) == ["7", "2", "3", "4"]
    screen.values["Rows where"] = "They disagree"
    assert "disagree on none of the 8 rows" in screen.read()


def test_a_pinned_model_is_compared_only_where_that_is_fair():
    screen = Screen(GROUPS, predictors=["g"])
    screen.open("Fit and tests", "Compare models")
    assert "This is the pinned model" in screen.press("bench-pin")
    screen.change(references={"g": "b"})
    aic = 4 - 2 * (6 * np.log(0.75) + 2 * np.log(0.25))
    assert f"AIC {aic:.2f} {aic:.2f}" in screen.read()
    screen.change(predictors=["gappy"])
    text = screen.read()
    assert "adds gappy; it drops g" in text and "8 for the pinned model and 7 for" in text
    # Two of the seven shared rows are off by 3/4, and five by 1/4.
    assert f"Brier score {(2 * 9 + 5) / 16 / 7:.4f}" in text and not re.search(r"BIC −?\d", text)
    assert "fitted to the 7 that they share" in text and "not nested" in text
    for change, warning in [
        ({"test_share": 0.25}, "splits differ"),
        ({"positive": "0"}, "outcomes"),
    ]:
        screen.change(**change)
        text = screen.read()
        assert warning in text and "Brier" not in text
    screen.bench = Bench(SOURCE, uploaded(GROUPS.replace(b"y,g,", b"y,h,")))
    screen.change(predictors=["h"])
    assert "There is no column called g" in screen.read()
    assert "Pin this model, then" in screen.press("bench-unpin")


def test_a_second_file_is_predicted_scored_and_removed():
    screen = Screen(GROUPS, predictors=["g"])
    screen.open("Predictions", "A second file")
    file_id = screen.pick("new.csv", b"g,y\na,0\nb,1\nb,0\nz,1\n")
    screen.open("Classification", "Misclassified rows")
    text = screen.open("Predictions")
    assert "Predicted 3 of 4 rows" in text and "“z” (1)" in text
    assert f"Brier score {(1 + 1 + 9) / 16 / 3:.4f}" in text
    screen.change(predictors=["gappy"])
    assert "lacks 1 column that the models need: gappy" in screen.read()
    assert "It needs gappy" in screen.press(f"forget-{file_id}")
    assert upload_cache().contents([file_id]) == {}


def logistic(raw, **choices):
    return uploaded(raw).model(ModelSpec.build(**{"positive": "1", **choices}), "logistic")


def cells(download, **dialect):
    assert download.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(download.decode("utf-8-sig")), **dialect))


def test_the_download_holds_no_formula_and_keeps_negative_numbers():
    model = logistic(awkward_file(), outcome=HOSTILE[0], predictors=[*HOSTILE[1:], "Row"])
    header, first, second, *_ = cells(predictions_csv(model, 0.5))
    assert header[:6] == ["Row_", "Set", HOSTILE[0], "'=1+1", HOSTILE[2], "Row"]
    assert first[:5] == ["1", "training", "1", "-3.5", "'@é"]
    assert second[:5] == ["2", "training", "0", "-2.5", "'-x"]


def test_rows_left_out_stay_in_the_download():
    model = logistic(
        GROUPS.replace(b"\n0,", b"\n-1,") + b",a,1\n1,,1\n", outcome="y", predictors=["g"]
    )
    *_, no_outcome, no_group = cells(predictions_csv(model, 0.5))
    assert no_outcome[:5] == ["9", "left out", "", "a", "1"] and no_outcome[6] == "-1"
    assert float(no_outcome[5]) == pytest.approx(0.25)
    assert no_group == ["10", "left out", "1", "", "1", "", "", "", ""]


def test_predictions_keep_each_kind_of_id_as_it_was_written():
    ids = [
        (f"00{i}", f"123456789012345678{i}", f"{i}00000000000" if i else "", f"A-{i}")
        for i in range(8)
    ]
    header, *lines = GROUPS.decode().split()
    rows = (",".join([*own, line]) for own, line in zip(ids, lines, strict=True))
    raw = "\n".join([f"zeros,long,gaps,text,{header}", *rows]).encode()
    _, *written = cells(predictions_csv(logistic(raw, outcome="y", predictors=["g"]), 0.5))
    assert [tuple(line[2:6]) for line in written] == ids


def test_a_second_file_comes_back_whole_in_its_own_style():
    new = uploaded(b"who;day;cost;g\nAa;2024-01-31;-1,5;b\nBb;;2,25;a\n")
    model = logistic(GROUPS, outcome="y", predictors=["g"])
    _, first, second = cells(new_file_csv(model, new, 0.5), delimiter=";")
    assert first[:5] == ["1", "Aa", "2024-01-31", "-1,5", "b"] and second[2] == ""
    assert float(first[7].replace(",", ".")) == pytest.approx(0.75) and first[8] == "1"


@pytest.mark.r
def test_a_split_matches_r_row_by_row(run_r, tmp_path):
    printed = run_r(
        f"""
        d <- read.csv("{ATTRITION}"); d$y <- as.numeric(d$Attrition == "Yes")
        set.seed(123); order <- sample(nrow(d)); train <- order[1:1176]; test <- order[-(1:1176)]
        a <- predict(lm(y ~ Age + OverTime, d[train, ]), d)
        b <- predict(glm(y ~ Age + OverTime, binomial, d[train, ]), d, type = "response")
        differ <- sort(test[(a[test] >= 0.35) != (b[test] >= 0.35)])
        cat(jsonlite::toJSON(digits = NA, list(a = a, b = b, test = sort(test),
          differ = differ[order(-abs(a - b)[differ])],
          baseline = mean((d$y[test] - mean(d$y[train]))^2))))
        """,
        tmp_path,
    )
    r = json.loads(printed)
    choices = {"outcome": "Attrition", "positive": "Yes", "predictors": ["Age", "OverTime"]}
    screen = Screen(ATTRITION.read_bytes(), 0.35, **choices, test_share=0.2)
    model = screen.bench.data.model(screen.spec, "logistic")
    _, *lines = cells(predictions_csv(model, 0.35))
    assert [int(line[0]) for line in lines if line[1] == "test"] == r["test"]
    for place, expected in ((-4, r["a"]), (-2, r["b"])):
        assert [float(line[place]) for line in lines] == pytest.approx(expected)
        assert [line[place + 1] == "Yes" for line in lines] == [p >= 0.35 for p in expected]
    screen.values["Rows where"] = "They disagree"
    text = screen.open("Classification", "Misclassified rows")
    listed = re.findall(r"(\d+) (?:Yes|No) 0\.\d+ → \w+ 0\.", text)
    assert r["differ"] and list(map(int, listed)) == r["differ"][:10]
    assert f"{r['baseline'][0]:.4f} Log loss" in screen.open("Classification", "AUC and scores")


def test_a_firth_script_says_that_it_cannot_run_in_the_browser():
    screen = Screen(GROUPS, predictors=["g"])
    assert "cannot run here" not in screen.open("Code")
    screen.change(penalty="firth")
    assert "cannot run here: Firth's fit needs the package brglm2" in screen.read()


def test_firths_aic_is_not_offered_for_choosing_a_model():
    screen = Screen(GROUPS, predictors=["g"], penalty="firth")
    screen.values[model_fit.PINNED] = screen.choices | {"penalty": None}
    text = screen.open("Fit and tests", "Compare models")
    # Without the penalty, −2 log L is −4 log(1/4) − 12 log(3/4), and AIC is 4 more.
    assert "AIC 13.00 –" in text and "no guide to a choice" in text
    assert "Lower is better for deviance" not in text


def test_another_outcome_of_one_table_of_counts_is_not_another_way_of_counting():
    raw = b"y,z,g,n\n" + b"".join(
        b"%d,%d,%d,%d\n" % (i % 2, i // 2 % 2, i // 4, i + 2) for i in range(8)
    )
    screen = Screen(raw, predictors=["g"], weights="n")
    screen.values[model_fit.PINNED] = screen.choices | {"outcome": "z"}
    text = screen.open("Fit and tests", "Compare models")
    assert "predict different outcomes" in text and " the rows in " not in text
