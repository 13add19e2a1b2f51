"""Short definitions that lessons can link to."""

import tomllib
from functools import cache

from oddsmith.basics.settings import BUNDLE


@cache
def glossary() -> dict[str, str]:
    """Markdown definitions, by term."""
    return tomllib.loads((BUNDLE / "lessons" / "glossary.toml").read_text(encoding="utf-8"))
