import pytest

from oddsmith.errors import InputError
from oddsmith.settings import Settings


def test_upload_memory_is_written_in_megabytes_and_held_in_bytes(monkeypatch):
    assert Settings.from_environment().upload_memory == 1000 * 2**20
    monkeypatch.setenv("ODDSMITH_UPLOAD_MEMORY", "50")
    assert Settings.from_environment().upload_memory == 50 * 2**20


@pytest.mark.parametrize("written", ["49", "0", "-1", "1.5", "2GB", "lots"])
def test_upload_memory_must_hold_the_largest_upload(monkeypatch, written):
    monkeypatch.setenv("ODDSMITH_UPLOAD_MEMORY", written)
    with pytest.raises(InputError, match="whole number of megabytes, at least 50"):
        Settings.from_environment()
