"""Each patch is tried on Streamlit's own code, which must behave differently without it."""

import copy
import importlib.util
import subprocess
import sys
from types import ModuleType, SimpleNamespace
from unittest.mock import Mock

import pytest
import requests
from streamlit import config, net_util
from streamlit.proto.NewSession_pb2 import CustomThemeConfig
from streamlit.runtime import app_session
from streamlit.web import bootstrap
from streamlit.web.server.server_util import is_url_from_allowed_origins

from oddsmith.ui import server
from tests.event_loop import run_async

# From the ranges that are set aside for examples.
PUBLIC, LOCAL = "203.0.113.7", "192.0.2.1"


def loaded_afresh(module):
    fresh = importlib.util.module_from_spec(module.__spec__)
    module.__spec__.loader.exec_module(fresh)
    return fresh


class Options(dict):
    searches = 0

    def values(self):
        self.searches += 1
        return super().values()

    def choose(self, chosen):
        for name, value in chosen.items():
            self[name].set_value(value, "a test")


@pytest.fixture
def options(monkeypatch):
    options = Options({name: copy.copy(each) for name, each in config.get_config_options().items()})
    monkeypatch.setattr(config, "_config_options", options)
    return options


@pytest.fixture
def asked(monkeypatch, options):
    """Takes the patch off, and lists what Streamlit then asks of a stand-in for the internet."""
    asked = []

    def answer(session, method, url, **settings):
        asked.append(url)
        return SimpleNamespace(text=PUBLIC)

    monkeypatch.setattr(requests.Session, "request", answer)
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: LOCAL)
    monkeypatch.setattr(net_util, "get_external_ip", loaded_afresh(net_util).get_external_ip)
    options.choose({"server.address": "0.0.0.0", "server.headless": True})
    options.choose({"server.enableCORS": True, "logger.hideWelcomeMessage": False})
    return asked


@pytest.mark.parametrize("is_patched", [False, True])
def test_the_origin_check_asks_no_outside_service(asked, is_patched):
    if is_patched:
        loaded_afresh(server)
    assert is_url_from_allowed_origins(f"http://{LOCAL}:8501")
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert is_url_from_allowed_origins(f"http://{PUBLIC}:8501") is not is_patched
    assert bool(asked) is not is_patched


@pytest.mark.parametrize("is_patched", [False, True])
def test_the_banner_asks_no_outside_service(asked, capsys, is_patched):
    if is_patched:
        loaded_afresh(server)
    bootstrap._print_url(is_running_hello=False)
    banner = capsys.readouterr().out
    assert LOCAL in banner
    assert (PUBLIC in banner) is not is_patched
    assert bool(asked) is not is_patched


# The server binds to this computer alone. Only its banner is led to believe otherwise.
UP_TO_THE_BANNER = f"""
import os, types, requests
from streamlit import config, net_util
from streamlit.web import bootstrap
from oddsmith.cli import main

def banner(print_url=bootstrap._print_url, **settings):
    config.set_option("server.address", "0.0.0.0")
    config.set_option("server.headless", True)
    print_url(**settings)
    print("Requests:", len(asked), flush=True)
    os._exit(0)

asked, reply = [], types.SimpleNamespace(text="{PUBLIC}")
requests.Session.request = lambda *_, **request: asked.append(request) or reply
net_util.get_internal_ip = lambda: "{LOCAL}"
bootstrap._print_url = banner
main(["--host", "127.0.0.1", "--port", "0"])
"""


def test_the_patch_is_in_place_by_the_banner_of_a_real_start():
    command = [sys.executable, "-c", UP_TO_THE_BANNER]
    assert "Requests: 0" in subprocess.check_output(command, text=True, timeout=120)


def start_up(monkeypatch):
    # The rest of start-up is slow, or would outlast the test.
    for name in ("warm_up", "threadpool_limits", "gc"):
        monkeypatch.setattr(server, name, Mock())
    monkeypatch.setattr(config, "get_options_for_section", config.get_options_for_section)

    async def start_and_stop():
        async with server.lifespan(None):
            pass

    run_async(start_and_stop())


@pytest.mark.parametrize(("is_patched", "searches"), [(False, 10), (True, 2)])
def test_each_part_of_the_theme_is_looked_up_once(monkeypatch, options, is_patched, searches):
    colors = {"theme.light": "#111111", "theme.dark": "#eeeeee"}
    options.choose({f"{section}.primaryColor": color for section, color in colors.items()})
    if is_patched:
        start_up(monkeypatch)
    for _ in range(5):
        for section, color in colors.items():
            app_session._populate_theme_msg(theme := CustomThemeConfig(), section)
            assert theme.primary_color == color
    assert options.searches == searches


def test_the_app_does_not_start_if_a_patched_function_is_gone(monkeypatch):
    monkeypatch.setattr(server, "config", ModuleType("config"))
    with pytest.raises(AttributeError, match="get_options_for_section"):
        start_up(monkeypatch)
    monkeypatch.delattr(net_util, "get_external_ip")
    with pytest.raises(AttributeError, match="get_external_ip"):
        loaded_afresh(server)
