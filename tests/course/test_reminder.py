from datetime import UTC, datetime, timedelta

import pytest

from oddsmith.course.reminder import is_copy_due

NOW = datetime(2027, 3, 1, 9, 0, 0, 500, UTC)


def ago(**time):
    return (NOW - timedelta(**time)).isoformat(timespec="microseconds")


def test_no_work_needs_no_copy():
    assert not is_copy_due([], "", NOW)


@pytest.mark.parametrize(("seconds", "is_due"), [(-1, False), (1, True)])
def test_a_copy_is_due_once_the_oldest_unsaved_change_is_two_days_old(seconds, is_due):
    assert is_copy_due([ago(minutes=1), ago(days=2, seconds=seconds)], "", NOW) is is_due


@pytest.mark.parametrize(("count", "is_due"), [(29, False), (30, True)])
def test_a_copy_is_due_at_thirty_unsaved_changes(count, is_due):
    assert is_copy_due((ago(minutes=n) for n in range(count)), "", NOW) is is_due


def test_what_is_in_the_last_copy_does_not_count():
    saved = [ago(days=10 + n) for n in range(40)]
    assert not is_copy_due(saved, saved[0], NOW)
    assert not is_copy_due([*saved, ago(days=1)], saved[0], NOW)
    assert is_copy_due([*saved, ago(days=3)], saved[0], NOW)


def test_a_clock_that_runs_ahead_does_not_ask_for_a_copy():
    assert not is_copy_due([ago(days=-3)], "", NOW)
