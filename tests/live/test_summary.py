import io

import pandas as pd
import pytest

from oddsmith.live.polls import tally
from oddsmith.live.summary import Polled, Ran, summary_csv
from oddsmith.topics.experiments import EXPERIMENTS
from tests.lessons.studying import scope_of
from tests.live.test_polls import ROOM, posed  # noqa: F401


def read(rounds):
    return pd.read_csv(io.BytesIO(summary_csv(rounds)), encoding="utf-8-sig")


def test_it_counts_each_round_by_option_and_mistake(posed):  # noqa: F811
    chance, pick = posed["chance"], posed["pick"]
    rounds = [
        Polled("Q1", chance.ask, 1, tally(chance, [*ROOM, "0.987654"])),
        Polled("Q1", chance.ask, 2, tally(chance, ["0.25"])),
        Polled("Q1", chance.ask, 3, tally(chance, [])),
        Polled("@Q2", pick.ask, 1, tally(pick, ["a", "b", "b"])),
    ]
    table = read(rounds)
    assert table.iloc[1].tolist() == [
        *("Q1", "The log-odds are −1.1. What is the probability?", 1, "gave the log-odds"),
        *("no", "log_odds", -1.1, 18, 25),
    ]
    sums = table.groupby(["step", "round"])["students"].sum()
    assert sums.to_dict() == {("Q1", 1): 25, ("Q1", 2): 1, ("'@Q2", 1): 3}
    assert table["result"].iloc[-3] == "'=x is low"
    assert b"987654" not in summary_csv(rounds) and b"no idea" not in summary_csv(rounds)


def test_it_has_each_draw_by_seed_and_the_picks_by_threshold():
    model = scope_of("passing", "odds-ratio")("pass_model")
    slopes = EXPERIMENTS["slopes"](model, 100)
    picks = EXPERIMENTS["thresholds"](model, [3, 1])
    splits = EXPERIMENTS["splits"](model)
    table = read(
        [
            Ran("A", 1, slopes, {2: "", 1: "", 3: "typed"}),
            Ran("B", 1, picks, {1: "1", 2: "0.00", 3: "1.00", 4: "=1+1"}),
            Ran("C", 1, splits, {5: ""}),
        ]
    ).set_index("step")
    assert table.loc["A", "seed"].tolist() == [1, 2]
    assert table.loc["A", "slope"].tolist() == pytest.approx(
        [slopes.slope(seed).estimate for seed in (1, 2)]
    )
    # At 0 every fail is a false positive, and at 1 every pass is a false negative.
    passes = model.sample.actual.sum()
    assert table.loc["B", ["threshold", "students", "out_of", "cost"]].to_numpy().tolist() == [
        [0, 1, 3, 3 * (500 - passes)],
        [1, 2, 3, passes],
    ]
    assert table.loc["B", "seed"].isna().all()
    split = table.loc["C"]
    assert split["result"].startswith("logistic") == (split["logistic_mse"] < split["linear_mse"])


def test_an_empty_room_gives_the_headings():
    assert read([]).empty and "students" in read([])
