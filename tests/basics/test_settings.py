import time
from pathlib import Path

import pytest

from oddsmith.basics.errors import InputError
from oddsmith.basics.settings import Settings, withheld_sentence


def test_upload_memory_is_written_in_megabytes_and_held_in_bytes(monkeypatch):
    assert Settings.from_environment().upload_memory == 1000 * 2**20
    monkeypatch.setenv("ODDSMITH_UPLOAD_MEMORY", "50")
    assert Settings.from_environment().upload_memory == 50 * 2**20


@pytest.mark.parametrize("written", ["49", "0", "-1", "1.5", "2GB", "lots"])
def test_upload_memory_must_hold_the_largest_upload(monkeypatch, written):
    monkeypatch.setenv("ODDSMITH_UPLOAD_MEMORY", written)
    with pytest.raises(InputError, match="whole number of megabytes, at least 50"):
        Settings.from_environment()


def withheld_until(monkeypatch, written, lesson="gems"):
    monkeypatch.setenv("ODDSMITH_SOLUTIONS_FROM", written)
    return Settings.from_environment().withheld_until(lesson)


@pytest.mark.parametrize(
    ("written", "withheld"),
    [
        ("2999-03-01", {"gems", "spam"}),
        ("practice=2999-03-01", {"practice"}),
        ("2999-03-01, gems=2020-03-01", {"spam"}),
        ("9999-12-31,spam=0001-01-01", {"gems"}),
    ],
)
def test_a_date_for_every_lesson_leaves_practice_alone(monkeypatch, written, withheld):
    names = ("gems", "spam", "practice")
    assert {name for name in names if withheld_until(monkeypatch, written, name)} == withheld


@pytest.fixture
def in_california():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "PST8PDT,M3.2.0,M11.1.0")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be changed")
@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("2999-03-01T09:00+05:30", "March 1, 2999 at 09:00 (UTC+05:30)"),
        ("2999-03-01T09:00Z", "March 1, 2999 at 09:00 (UTC)"),
        ("2999-01-15", "January 15, 2999 at 00:00 (UTC−08:00)"),
        ("2999-07-15T17:30", "July 15, 2999 at 17:30 (UTC−07:00)"),
    ],
)
def test_the_notice_names_the_zone_in_force_on_that_day(in_california, monkeypatch, written, shown):
    sentence = withheld_sentence(withheld_until(monkeypatch, written))
    assert sentence == f"Code and worked answers appear on {shown}."


def test_a_tilde_in_a_variable_is_the_home_folder(monkeypatch):
    monkeypatch.setenv("ODDSMITH_DATA", "~/files")
    monkeypatch.setenv("ODDSMITH_LESSONS", "~nobody-at-all")
    settings = Settings.from_environment()
    assert settings.data == Path.home() / "files"
    assert settings.lessons.name == "~nobody-at-all"


@pytest.mark.parametrize("written", ["localhost:6379", "http://a", "redis://:hunter2@a:port"])
def test_a_bad_address_for_redis_is_refused_without_its_password(monkeypatch, written):
    monkeypatch.setenv("ODDSMITH_REDIS", written)
    with pytest.raises(InputError, match="Write redis://") as refusal:
        Settings.from_environment()
    assert "hunter2" not in str(refusal.value)
