import sys
import time

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.cluster import cluster
from benchmarks.serving import Server
from oddsmith.datasets.catalog import catalog
from tests.browser.driving import (
    answer,
    choose,
    counts,
    press,
    question,
    reconnecting,
    settle,
    tab,
    upload,
    visit,
)
from tests.browser.samples import matrix, survey
from tests.conftest import program

pytestmark = pytest.mark.browser


def fit_an_upload(page):
    upload(page, catalog()["attrition"].path)
    choose(page, "Predictors", "Age")
    assert sum(counts(page, "logistic").values()) == 1470


def test_two_copies_behind_nginx_and_one_stops(page):
    with cluster(program("nginx", "/usr/sbin/nginx")) as (url, copies):
        visit(page, f"{url}/workbench")
        fit_an_upload(page)
        visit(page, f"{url}/pre-class?step=q1")
        answer(page, "16")
        (serving,) = (
            copy
            for copy in copies
            if any(
                c.status == "ESTABLISHED"
                for c in psutil.Process(copy.process.pid).net_connections()
            )
        )
        with reconnecting(page):
            serving.stop()
        expect(question(page)).to_contain_text("Correct")
        press(page, "Next")
        answer(page, "-10.9", "slope")
        expect(page.get_by_text("2 of 14 answered")).to_be_visible()
        page.get_by_role("link", name="Workbench").click()
        settle(page)
        assert sum(counts(page, "logistic").values()) == 1470


# The app, with a thread that writes down which uploads are in memory as tables.
WATCHED = """
import gc, pathlib, sys, threading, time
from oddsmith.cli import main

folder = pathlib.Path(sys.argv[2])

def watch():
    while True:
        time.sleep(0.2)
        if (folder / "asked").exists():
            gc.collect()
            held = {o.name for o in gc.get_objects() if type(o).__name__ == "Reading"}
            (folder / "held").write_text(" ".join(n for n in held if n.startswith("mine")))
            (folder / "asked").unlink()

threading.Thread(target=watch, daemon=True).start()
main(["--host", "127.0.0.1", "--port", sys.argv[1], "--upload-memory", "50"])
"""


def test_connected_visitors_hold_no_memory_and_what_is_evicted_comes_back(new_page, tmp_path):
    def held():
        (tmp_path / "asked").touch()
        for _ in range(100):
            if not (tmp_path / "asked").exists():
                return (tmp_path / "held").read_text().split()
            time.sleep(0.1)
        pytest.fail("the server did not say")

    # With room for its results, each of these takes more than half of the 50 MB.
    files = [survey(seed, rows=200_000) for seed in range(3)]
    with Server([sys.executable, "-c", WATCHED, "{port}", str(tmp_path)]) as server:
        pages = [new_page() for _ in files]
        for number, (page, raw) in enumerate(zip(pages, files, strict=True)):
            visit(page, f"{server.url}/workbench")
            upload(page, (f"mine{number}.csv", raw))
            choose(page, "Predictors", "score", "group")
            page.get_by_text("Change how it is read").click()
            page.get_by_text("Transforms and interactions").click()
            tab(page, ["Code", "Predictions", "Data"][number])
        assert held() == ["mine2.csv"]
        choose(pages[0], "Predictors", "hours")
        assert counts(pages[0], "logistic") == matrix(files[0], ["score", "group", "hours"])
        assert held() == ["mine0.csv"]
        press(pages[0], "Forget this file")
        assert held() == []
