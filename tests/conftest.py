"""Fixtures for what the tests need from outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from benchmarks.serving import NO_FETCHING

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Test workers share the cores, and BLAS threads that fight over them are many times slower.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ.update(NO_FETCHING)


def lacking(what):
    """Skips the test, except in CI, where it fails."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or lacking(names[0])


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the course's own files are not beside the checkout, in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def r_locales(tmp_path_factory):
    """Settings under which R sorts text as a student's desktop does, and as webR does."""
    english = {"LANG": "en_US.UTF-8", "LC_ALL": "en_US.UTF-8"}
    if sys.platform == "linux":
        # Few servers have this locale installed, and building it needs no rights.
        folder = tmp_path_factory.mktemp("locales")
        build = [program("localedef"), "-i", "en_US", "-f", "UTF-8", folder / "en_US.UTF-8"]
        if subprocess.run(build, capture_output=True).returncode:
            lacking("the locales package")
        english["LOCPATH"] = str(folder)
    return {"English": english, "C": english | {"LC_ALL": "", "LC_COLLATE": "C"}}


@pytest.fixture(scope="session")
def run_r(r_locales):
    """Runs R code in a folder and gives back what it printed."""
    rscript = program("Rscript")

    def run(code, folder, locale="English"):
        script = Path(folder) / "script.R"
        script.write_text(code, encoding="utf-8")
        done = subprocess.run(
            [rscript, "--vanilla", script.name],
            cwd=folder,
            capture_output=True,
            text=True,
            timeout=300,
            env=os.environ | r_locales[locale],
        )
        assert done.returncode == 0, f"{done.stderr}\n{code}"
        return done.stdout

    return run


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()
