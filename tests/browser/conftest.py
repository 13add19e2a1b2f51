from contextlib import closing

import pytest

from benchmarks.serving import oddsmith_server
from tests.browser.driving import LAPTOP
from tests.browser.network import SESSION_SECONDS, Network

# R then waits until its editor is used, which spares the many tests that only pass by one.
SAVING_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"


@pytest.fixture(scope="session")
def app():
    """The address of the app, as a newcomer would start it."""
    with oddsmith_server() as server:
        yield server.url
        assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="session")
def forgetful():
    """A server that soon forgets a visitor who is not connected."""
    brief = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(SESSION_SECONDS)}
    with oddsmith_server(environment=brief) as server:
        yield server
        assert "Traceback" not in server.log, server.log


@pytest.fixture
def network(forgetful):
    """That server, at the end of a round trip of 100 ms."""
    with closing(Network(forgetful)) as network:
        yield network


@pytest.fixture
def new_page(browser):
    """Opens a page in a fresh browser profile, as on another student's computer."""
    contexts = []

    def open_page(**settings):
        contexts.append(browser.new_context(**{**LAPTOP, **settings}))
        contexts[-1].set_default_timeout(45_000)
        contexts[-1].add_init_script(SAVING_DATA)
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
