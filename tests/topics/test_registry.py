import ast
import re
from pathlib import Path

import pytest

from oddsmith import topics
from oddsmith.topics import registry
from oddsmith.topics.registry import EXHIBITS, FUNCTIONS, SNIPPETS

DECORATORS = ["exhibit", "lesson_function", "lesson_code", "model_code"]
INDEX = Path(topics.__file__)


def test_every_module_that_offers_something_is_listed():
    """The list itself is read, since another import could have loaded a module that it lacks."""
    imports = ast.walk(ast.parse(INDEX.read_text("utf-8")))
    listed = {node.name for node in imports if isinstance(node, ast.alias)}
    offering = {
        file.stem
        for file in INDEX.parent.glob("*.py")
        if re.search(rf"^@(registry\.)?({'|'.join(DECORATORS)})$", file.read_text("utf-8"), re.M)
    }
    assert listed == offering
    assert {each.__module__ for each in (EXHIBITS | FUNCTIONS).values()} == {
        f"oddsmith.topics.{name}" for name in listed
    }


@pytest.mark.parametrize("decorator", DECORATORS)
@pytest.mark.parametrize("name", ["influential_rows", "most_influential", "influence_code"])
def test_a_name_cannot_be_taken_twice(name, decorator):
    def second():
        return []

    second.__name__ = name
    before = [dict(table) for table in (EXHIBITS, FUNCTIONS, SNIPPETS)]
    with pytest.raises(ValueError, match=rf"{name} .* oddsmith\.topics\.influence"):
        getattr(registry, decorator)(second)
    assert before == [EXHIBITS, FUNCTIONS, SNIPPETS]
