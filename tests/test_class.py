from benchmarks import classroom
from benchmarks.measuring import DATA_FLAGS
from benchmarks.serving import oddsmith_server
from tests.event_loop import run_async


def test_a_small_class_in_a_hurry_meets_no_error(monkeypatch):
    monkeypatch.setattr(classroom, "ARRIVAL_SECONDS", 0.1)
    monkeypatch.setattr(classroom, "PAUSE_SECONDS", 0.2)
    with oddsmith_server(*DATA_FLAGS) as server:
        lesson = classroom.hold_class(server.url, [server], len(classroom.MIX), 15)
        tally, _, _ = run_async(lesson)
    assert tally.errors == []
    assert {"answer", "refit", "upload"} <= {action for _, _, action in tally.reruns}
