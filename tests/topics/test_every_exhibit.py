import ast
from pathlib import Path

from oddsmith.topics.registry import EXHIBITS


def exhibits_called(source):
    """By `Shown("name")`, or imported and called. A variable called `table` does not count."""
    nodes = list(ast.walk(ast.parse(source)))
    imported = {
        alias.name
        for node in nodes
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("oddsmith.topics")
        for alias in node.names
    }
    for node in nodes:
        match node:
            case ast.Call(ast.Name("Shown"), [ast.Constant(name), *_]):
                yield name
            case ast.Call(ast.Name(name)) if name in imported:
                yield name


def test_every_exhibit_is_called_by_name_in_a_test():
    files = Path(__file__).parent.glob("test_*.py")
    called = {name for file in files for name in exhibits_called(file.read_text("utf-8"))}
    assert EXHIBITS and sorted(set(EXHIBITS) - called) == []


def test_a_mere_mention_does_not_count():
    source = """
from oddsmith.topics.scales import conversion, three_scales
table = Shown("figures", "scores")
conversion(sentences(table))  # what_if
"""
    assert set(exhibits_called(source)) == {"figures", "conversion"}
