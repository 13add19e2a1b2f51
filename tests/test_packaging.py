"""The app runs outside the checkout. These install it beside the test environment's libraries."""

import ast
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import psutil
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from playwright.sync_api import expect

from benchmarks.serving import Server
from tests.browser.driving import visit
from tests.conftest import program

CHECKOUT = Path(__file__).parents[1]


def declared(lines):
    return {canonicalize_name(Requirement(line).name) for line in lines}


def imported(*patterns):
    """The distributions that these files import from."""
    modules = set()
    for file in (file for pattern in patterns for file in CHECKOUT.glob(pattern)):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    modules -= {*sys.stdlib_module_names, "oddsmith", "benchmarks", "data", "tests"}
    providers = packages_distributions()
    return {canonicalize_name(providers.get(module, [module])[0]) for module in modules}


@pytest.mark.parametrize(
    ("patterns", "extra"),
    [
        (["app.py", "oddsmith/**/*.py", "pages/**/*.py"], None),
        (["tests/**/*.py", "benchmarks/**/*.py"], "dev"),
        (["data/**/*.py"], "data"),
    ],
)
def test_every_import_is_declared(patterns, extra):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    required = (CHECKOUT / "requirements.txt").read_text("utf-8").splitlines()
    used = imported(*patterns)
    assert "numpy" in used
    assert used - declared(required + project["optional-dependencies"].get(extra, [])) == set()


def pip(*arguments):
    command = [sys.executable, "-m", "pip", *map(str, arguments), "--quiet", "--no-deps"]
    subprocess.run(command, check=True, capture_output=True)


@pytest.fixture(params=["wheel", "git"])
def source(request, tmp_path):
    if request.param == "git":
        program("git")
        if not (CHECKOUT / ".git").exists():
            pytest.skip("this is not a git checkout")
        return f"git+{CHECKOUT.as_uri()}"
    pip("wheel", CHECKOUT, "--wheel-dir", tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    assert not [name for name in zipfile.ZipFile(wheel).namelist() if "__pycache__" in name]
    return wheel


@pytest.mark.browser
def test_installs_under_one_name_and_serves_a_deep_link_with_the_theme(source, tmp_path, browser):
    site = tmp_path / "site"
    pip("install", source, "--target", site)
    names = {path.name for path in site.iterdir() if path.suffix != ".dist-info"}
    assert names == {"bin", "oddsmith"}
    script = "import oddsmith.cli as c; assert c.BUNDLE.name == '_bundle'; c.main()"
    command = [sys.executable, "-c", script, "--port", "{port}"]
    with Server(command, {"PYTHONPATH": str(site)}, tmp_path) as server, browser.new_page() as page:
        visit(page, f"{server.url}/pre-class?step=q3")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Q3")
        expect(page.get_by_role("button", name="Next")).to_have_css(
            "background-color", "rgb(11, 110, 102)"
        )
        listening = psutil.Process(server.process.pid).net_connections()
        assert {c.laddr.ip for c in listening if c.status == "LISTEN"} <= {"127.0.0.1", "::1"}
