import pytest

from oddsmith.ui.live import invitation as module


@pytest.mark.parametrize(
    ("home", "bound", "link", "is_warned"),
    [
        ("https://stats.test/oddsmith/", "127.0.0.1", "https://stats.test/oddsmith/join", False),
        ("http://localhost:8501/", "0.0.0.0", "http://192.0.2.7:8501/join", False),
        ("http://localhost:8501/", "localhost", "http://localhost:8501/join", True),
    ],
)
def test_the_link_is_one_that_a_phone_can_reach(monkeypatch, home, bound, link, is_warned):
    monkeypatch.setattr(module.st, "get_option", lambda _: bound)
    monkeypatch.setattr(module.net_util, "get_internal_ip", lambda: "192.0.2.7")
    found = module.invitation(home, "BCDFGH")
    assert (found["link"], bool(found["note"])) == (f"{link}?room=BCDFGH", is_warned)
