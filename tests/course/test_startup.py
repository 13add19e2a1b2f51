"""Starts the app with Streamlit's own command, as Community Cloud does."""

import sys

import pytest
from playwright.sync_api import expect

from benchmarks.serving import Server
from oddsmith.basics.settings import BUNDLE
from oddsmith.cli import main
from tests.browser.driving import visit

RUNAWAY = "{% for i in 'abcdefghij' %}" * 12 + "." + "{% endfor %}" * 12


def streamlit_server(secrets):
    flags = ["--server.address=127.0.0.1", "--server.port={port}", f"--secrets.files={secrets}"]
    return Server([sys.executable, "-m", "streamlit", "run", str(BUNDLE / "app.py"), *flags])


@pytest.fixture(scope="module")
def secrets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cloud")
    for name, body in {"misspelled": '{{ mean(students, "huors") }}', "runaway": RUNAWAY}.items():
        main(["new", str(folder / name)])
        (folder / name / "3-own.md").write_text(f'+++\nid = "own"\ntitle = "Own"\n+++\n{body}\n')
    (folder / "secrets.toml").write_text(
        f"ODDSMITH_LESSONS = '{folder}'\n"
        'ODDSMITH_SHOW = ["pre-class", "gems", "misspelled", "runaway"]\n'
        "ODDSMITH_SOLUTIONS_FROM = [2999-03-01, { gems = 2998-03-01T09:00:00-08:00 }]\n"
    )
    return folder / "secrets.toml"


@pytest.fixture(scope="module")
def cloud(secrets):
    with streamlit_server(secrets) as server:
        yield server


@pytest.mark.browser
def test_broken_lessons_are_named_everywhere(cloud, browser):
    with browser.new_page() as page:
        for name, words in {"misspelled": "no column called huors", "runaway": "turns"}.items():
            assert f"The lesson {name} is not shown" in cloud.log and words in cloud.log
            visit(page, cloud.url)
            expect(page.get_by_text(f"The lesson {name} has a fault")).to_be_visible()
            visit(page, f"{cloud.url}/{name}")
            expect(page.get_by_text(words)).to_contain_text("3-own.md, line 5")


@pytest.mark.browser
def test_unquoted_dates_withhold_solutions_and_follow_an_edit(cloud, secrets, browser):
    with browser.new_page() as page:
        notice = page.get_by_text("worked answers appear")
        visit(page, f"{cloud.url}/gems")
        expect(notice).to_contain_text("2998 at 09:00")
        visit(page, f"{cloud.url}/pre-class?step=q1")
        expect(notice).to_contain_text("2999 at 00:00")
        kept = secrets.read_text().partition("ODDSMITH_SOLUTIONS_FROM")[0]
        secrets.write_text(kept + "ODDSMITH_SOLUTIONS_FROM = 2997-03-01\n")
        # Streamlit notices the edit a moment later.
        for _ in range(20):
            visit(page, f"{cloud.url}/pre-class?step=q1")
            if "2997" in notice.inner_text():
                break
        expect(notice).to_contain_text("2997 at 00:00")


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("gems=2999-03-01", "Error parsing secrets file"),
        ("{ gmes = 2999-03-01 }", "no lesson called gmes"),
        ("09:00:00", "is not a date"),
    ],
)
def test_a_slip_that_would_leave_solutions_in_view_stops_the_server(tmp_path, written, reason):
    (tmp_path / "secrets.toml").write_text(f"ODDSMITH_SOLUTIONS_FROM = {written}\n")
    with pytest.raises(RuntimeError, match=reason), streamlit_server(tmp_path / "secrets.toml"):
        pass
