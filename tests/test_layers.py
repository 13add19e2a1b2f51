"""Imports run one way, and only the screens know about Streamlit."""

import ast
import graphlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

import oddsmith

PACKAGE = Path(oddsmith.__file__).parent
# The lowest first. Those that share a level cannot import each other.
LEVELS = [
    ["basics"],
    ["r"],
    ["tables"],
    ["stats"],
    ["__init__"],
    ["datasets"],
    ["display", "listings"],
    ["topics"],
    ["course"],
    ["gradebook"],
    ["live"],
    ["ui"],
    ["cli"],
    ["__main__"],
]
RANK = {layer: rank for rank, level in enumerate(LEVELS) for layer in level}
FILES = {
    ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): file
    for file in sorted(PACKAGE.rglob("*.py"))
}


def layer_of(module):
    return module.split(".")[1] if "." in module else "__init__"


def imports_of(module):
    """Every module that it names, inside a function or for typing too."""
    found = set()
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            inner = (f"{node.module}.{alias.name}" for alias in node.names)
            found.update(name if name in FILES else node.module for name in inner)
    return found


def test_every_module_has_a_layer():
    assert set(map(layer_of, FILES)) == set(RANK)


@pytest.mark.parametrize("layer", RANK)
def test_a_layer_imports_only_those_below_it(layer):
    for module in (name for name in FILES if layer_of(name) == layer):
        for name in imports_of(module):
            if name.split(".")[0] == "oddsmith":
                assert name in FILES, f"{module} imports {name}, which is not there"
                other = layer_of(name)
                assert other == layer or RANK[other] < RANK[layer], f"{module} imports {name}"
            elif name.split(".")[0] == "streamlit":
                assert layer in ("ui", "cli"), f"{module} imports {name}"


def test_no_modules_import_each_other_in_a_circle():
    graphlib.TopologicalSorter({name: imports_of(name) - {name} for name in FILES}).prepare()


def test_no_module_that_is_run_by_path_has_a_neighbor_named_as_one_of_pythons_own():
    assert not {file.stem for file in (PACKAGE / "tables").glob("*.py")} & sys.stdlib_module_names


def test_importing_the_package_loads_only_the_reader_and_the_fits():
    command = [sys.executable, "-c", "import sys, oddsmith; print(*sys.modules)"]
    done = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True, check=True)
    assert set(re.findall(r"\boddsmith\.(\w+)", done.stdout)) == {"basics", "tables", "stats"}
