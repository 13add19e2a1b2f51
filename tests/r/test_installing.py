import gzip
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import requests

from benchmarks.serving import Server
from oddsmith.basics.settings import BUNDLE, Settings
from oddsmith.cli import main
from oddsmith.r import installing
from oddsmith.r.cache import CONTRIB, PACKAGES, Cache
from oddsmith.r.repository import held
from tests.conftest import program
from tests.r.mirror import tiny_source


@pytest.fixture
def source(tmp_path, monkeypatch):
    with tiny_source(tmp_path, monkeypatch, "maps") as server:
        yield server


def install():
    return installing.install(Cache.chosen(), Settings.from_environment(), print)


def test_everything_is_fetched_once_and_kept_compressed_too(source, capsys):
    assert main(["install-r"]) == 0
    cache = Cache.chosen()
    assert gzip.decompress((cache.webr / "R.wasm.gzip").read_bytes()) == b"wasm" * 99
    assert (cache.webr / "LICENSE.md").exists()
    assert not (cache.webr / "webr.js.map").exists()
    assert (cache.editor / "cm-view.js").read_text() == "import { a } from './cm-state.js';\n"
    assert set(held(cache.packages)) == {*PACKAGES, "scales", "cli", "farver"}
    assert "with its packages" in capsys.readouterr().out
    source.asked.clear()
    assert main(["install-r"]) == 0
    assert source.asked == []


def test_more_packages_can_be_named_and_an_unknown_one_costs_no_other(source, capsys):
    assert main(["install-r", "mpas", "maps"]) == 1
    assert "no package called mpas" in capsys.readouterr().err
    assert Cache.chosen().holds(["maps", *PACKAGES])


def test_a_wrong_digest_is_refused(source, monkeypatch, capsys):
    monkeypatch.setattr(installing, "WEBR", replace(installing.WEBR, digest="sha512-AAAA"))
    assert main(["install-r"]) == 1
    assert "wrong digest" in capsys.readouterr().err
    assert not Cache.chosen().webr.exists()


def test_an_interrupted_download_is_not_installed_and_the_next_try_finishes_it(source):
    source.cut_short = {"webr-1.0.0.tgz", "farver_1.0.tgz"}
    cache = Cache.chosen()
    assert len(install()) == 2
    assert not cache.webr.exists()
    assert set(held(cache.packages)) == {"dplyr", "tidyr", "stringr"}
    (cache.root / "scratch" / "whole").mkdir(parents=True)
    (cache.root / "scratch" / "whole" / "left by a killed install").touch()
    source.cut_short = set()
    assert install() == []
    assert cache.holds(PACKAGES)
    assert not list(cache.root.rglob("left by*"))


def test_a_damaged_package_is_refused(source):
    (source.folder / CONTRIB / "dplyr_1.0.tgz").write_text("<html>Log in to the network</html>")
    [problem] = install()
    assert "dplyr_1.0.tgz that arrived is damaged" in problem
    assert "but not dplyr until `oddsmith install-r`" in installing.summary(Cache.chosen())


def test_copies_that_start_together_fetch_each_file_once(source):
    with ThreadPoolExecutor(3) as copies:
        assert list(copies.map(lambda _: install(), range(3))) == [[], [], []]
    assert len(source.asked) == len(set(source.asked))
    assert Cache.chosen().holds(PACKAGES)


def test_a_cache_that_cannot_be_written_gets_a_sentence(source, tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("ODDSMITH_CACHE", str(tmp_path / "a file" / "cache"))
    [problem] = install()
    assert "cannot be written" in problem
    assert "ODDSMITH_CACHE" in problem


def test_having_no_home_gets_a_sentence(source, monkeypatch, capsys):
    def homeless(*_):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.setattr("oddsmith.r.cache.user_cache_path", homeless)
    monkeypatch.delenv("ODDSMITH_CACHE")
    assert main(["install-r"]) == 1
    assert "ODDSMITH_CACHE" in capsys.readouterr().err


def test_npm_goes_to_the_registry_in_the_users_own_configuration(source, tmp_path, monkeypatch):
    program("npm")
    for name in [name for name in os.environ if name.lower().startswith("npm_config")]:
        monkeypatch.delenv(name)
    (tmp_path / "npmrc").write_text(f"registry={source.url}\ncache={tmp_path / 'npm'}\n")
    monkeypatch.setenv("NPM_CONFIG_USERCONFIG", str(tmp_path / "npmrc"))
    monkeypatch.delenv("ODDSMITH_R_SOURCE")
    assert install() == []
    assert "/webr" in source.asked
    assert Cache.chosen().holds()


def test_a_first_start_by_streamlit_serves_pages_while_it_installs(source, tmp_path):
    source.may_answer.clear()
    command = [sys.executable, "-m", "streamlit", "run", str(BUNDLE / "app.py")]
    flags = ["--server.address=127.0.0.1", "--server.port={port}"]
    with Server([*command, *flags], {"ODDSMITH_R_PACKAGES": source.url}) as server:

        def status():
            return requests.get(f"{server.url}/_oddsmith/r/status", timeout=60).json()

        assert status()["isInstalling"]
        assert requests.get(f"{server.url}/pre-class", timeout=60).ok
        source.may_answer.set()
        done = next(found for _ in range(20_000) if not (found := status())["isInstalling"])
        assert "Package: ggplot2" in done["index"]
        assert "oddsmith install-r" in done["withoutR"]
        assert "Fetching ggplot2, dplyr, tidyr and stringr" in server.log
