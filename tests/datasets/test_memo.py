import gc
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from oddsmith.datasets import Dataset
from oddsmith.datasets.catalog import bundled
from oddsmith.datasets.links import example
from oddsmith.datasets.memo import Memo
from oddsmith.tables import read_file
from oddsmith.topics.curves import fit_curves


def test_holds_no_more_than_its_size_and_keeps_the_latest():
    memo = Memo(100_000)
    for key in range(50):
        latest = memo.get(key, lambda: np.zeros(1000))
    assert memo.bytes_used <= 100_000
    assert memo.get(49, list) is latest and memo.get(0, list) == []
    assert len(memo.get("huge", lambda: np.zeros(10**6))) == 10**6


def test_what_is_computed_from_an_upload_stays_with_it_and_goes_with_it():
    shared, spec = bundled("rats"), example("rats").spec
    upload = Dataset.uploaded(read_file(shared.table.to_csv(index=False).encode(), "mine.csv"))
    models = [shared.model(spec, "linear"), upload.model(spec, "logistic")]
    before, table = shared.memo.bytes_used, weakref.ref(upload.table)
    fit_curves(models)
    assert shared.memo.bytes_used == before
    del upload, models
    gc.collect()
    assert table() is None


def test_what_a_class_asks_for_at_once_is_made_once():
    memo, made, everyone = Memo(100_000), [], threading.Barrier(8)

    def make():
        made.append(1)
        time.sleep(0.05)
        return object()

    def ask(_):
        everyone.wait(10)
        return memo.get("the same", make)

    with ThreadPoolExecutor(8) as students:
        answers = set(students.map(ask, range(8)))
    assert len(made) == len(answers) == 1


def test_slow_work_holds_up_no_other_key_and_a_failure_is_not_kept():
    memo, has_started, may_end = Memo(100_000), threading.Event(), threading.Event()

    def fail_slowly():
        has_started.set()
        raise ValueError(may_end.wait(10))

    with ThreadPoolExecutor(1) as other:
        slow = other.submit(memo.get, "slow", fail_slowly)
        has_started.wait(10)
        assert memo.get("quick", lambda: 1) == 1
        may_end.set()
        assert slow.exception().args == (True,)
    assert memo.get("slow", lambda: 2) == 2
