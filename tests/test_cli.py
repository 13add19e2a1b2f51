"""The manual's commands work as written, whatever the shell."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from oddsmith import cli
from tests.r.mirror import tiny_source

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
# A line with [brackets] is a summary of the options, and no command to type.
COMMANDS = [
    line
    for page in PAGES
    for block in re.findall(r"^```(?:sh|bat)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    for line in re.findall(r"^oddsmith\b[^[\n]*$", block, re.M)
]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A home folder that is not the working one, and an environment that `main` may change."""
    for name in ("home", "elsewhere"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    with patch.dict(os.environ):
        yield tmp_path / "home"


@pytest.fixture
def launches(monkeypatch):
    """What Streamlit was asked to run."""
    asked = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: asked.append(arguments))
    return asked


def test_every_command_in_the_manual_runs(home, launches, tmp_path, monkeypatch):
    (home / "course-files").mkdir()
    assert "oddsmith check my-lesson" in "\n".join(COMMANDS)
    with tiny_source(tmp_path, monkeypatch, "readxl", "car"):
        for command in COMMANDS:
            assert cli.main(shlex.split(command, comments=True)[1:]) == 0, command
    assert any("--server.address=0.0.0.0" in arguments for arguments in launches)


def test_every_serving_option_is_in_the_manual(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    manual = (CHECKOUT / "docs" / "instructors.md").read_text("utf-8")
    options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) - {"--help"}
    assert set(re.findall(r"`(--[a-z-]+)", manual)) == options


def test_a_tilde_is_the_home_folder_in_every_path(home, launches, capsys):
    assert cli.main(["new", "~/mine"]) == 0
    assert (home / "mine" / "lesson.toml").is_file()
    assert cli.main(["check", "~/mine", "--data=~"]) == 0
    (home / "a_b_mine.txt").write_text("# Q1\nsummary(logit)\n")
    assert cli.main(["grade", "~/a_b_mine.txt", "--lessons=~/mine", "--lesson=mine"]) == 0
    assert "a b,1,2" in capsys.readouterr().out
    assert cli.main(["--lessons", "~/mine", "--show", "mine"]) == 0


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--data", "~/nowhere"], "There is no folder at"),
        (["check", "--lessons", "nowhere"], "There is no folder at"),
        (["grade", ".", "--data", "nowhere"], "There is no folder at"),
        (["--lessons", "."], "There is no lesson.toml"),
        (["--show", "gmes"], "no lesson called gmes"),
        (["--solutions-from", "gmes=2999-03-01"], "no lesson called gmes"),
        (["--solutions-from", "March"], "is not a date"),
        (["--upload-memory", "0"], "at least 50"),
    ],
)
def test_a_setting_that_would_do_nothing_gets_a_sentence(launches, capsys, arguments, reason):
    assert (cli.main(arguments), launches) == (1, [])
    assert reason in capsys.readouterr().err


def test_output_redirected_under_a_windows_code_page_is_utf_8():
    done = subprocess.run(
        [sys.executable, "-m", "oddsmith", "new", "课程/mine"],
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        check=True,
    )
    assert "课程" in done.stdout.decode("utf-8")
