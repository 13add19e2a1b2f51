import asyncio
from concurrent.futures import ThreadPoolExecutor

from benchmarks import classroom
from benchmarks.measuring import DATA_FLAGS
from benchmarks.serving import oddsmith_server


def test_a_small_class_in_a_hurry_meets_no_error(monkeypatch):
    monkeypatch.setattr(classroom, "ARRIVAL_SECONDS", 0.1)
    monkeypatch.setattr(classroom, "PAUSE_SECONDS", 0.2)
    # Playwright may have an event loop running in this thread.
    with oddsmith_server(*DATA_FLAGS) as server, ThreadPoolExecutor(1) as thread:
        lesson = classroom.hold_class(server.url, [server], len(classroom.MIX), 15)
        tally, _, _ = thread.submit(asyncio.run, lesson).result()
    assert tally.errors == []
    assert {"answer", "refit", "upload"} <= {action for _, _, action in tally.reruns}
