"""A TOML table read key by key, so that every complaint names its line."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from oddsmith.course.expressions import Expression, Setting, Template
from oddsmith.course.faults import LessonError, Place
from oddsmith.course.sandbox import Medium

REQUIRED: Any = object()
_KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")


class Fields:
    def __init__(self, values: dict[str, Any], lines: list[str], place: Place) -> None:
        """`lines` is the source from `place` onwards."""
        self.values, self._lines, self.place = values, lines, place
        self._unread = dict.fromkeys(values)

    @classmethod
    def parse(cls, text: str, place: Place) -> "Fields":
        try:
            return cls(tomllib.loads(text), text.splitlines(), place)
        except tomllib.TOMLDecodeError as error:
            message, _, position = str(error).partition(" (at ")
            line = int(found[1]) - 1 if (found := re.match(r"line (\d+)", position)) else 0
            raise LessonError(place.down(line), f"This is not valid TOML: {message}.") from None

    def _offset(self, key: str, start: int = 0) -> int:
        name = rf"\"?{re.escape(key)}\"?"
        for pattern in (rf"\s*\[*([\w-]+\.)*{name}\s*[=.\]]", rf".*[{{,]\s*{name}\s*="):
            for offset, line in enumerate(self._lines[start:], start):
                if re.match(pattern, line):
                    return offset
        return start

    def place_of(self, key: str) -> Place:
        return self.place.down(self._offset(key))

    def fail(self, key: str, reason: str) -> LessonError:
        return LessonError(self.place_of(key), reason)

    def get(self, key: str, kind: type = object, default: Any = REQUIRED) -> Any:
        self._unread.pop(key, None)
        if key not in self.values:
            if default is REQUIRED:
                raise LessonError(self.place, f"{key} is missing.")
            return default
        if not isinstance(self.values[key], kind):
            raise self.fail(key, f"{key} must be {_KINDS[kind]}.")
        return self.values[key]

    def texts(self, key: str) -> tuple[str, ...]:
        items = self.get(key, list, [])
        if not all(isinstance(item, str) for item in items):
            raise self.fail(key, f"{key} must be a list of text in quotes.")
        return tuple(items)

    def id(self, key: str, default: Any = REQUIRED) -> str:
        return self.checked_id(self.get(key, str, default), key)

    def checked_id(self, text: str, key: str) -> str:
        if not _ID.fullmatch(text):
            raise self.fail(key, f"“{text}” can hold only letters, digits, - and _.")
        return text

    def template(self, key: str, default: Any = REQUIRED, medium: Medium = "markdown") -> Template:
        offset = self._offset(key)
        # TOML drops the line break that follows an opening triple quote.
        below = key in self.values and self._lines[offset].rstrip().endswith(('"""', "'''"))
        source = self.get(key, str, default)
        return Template(source, self.place.down(offset + (below and "\n" in source)), medium)

    def expression(self, key: str) -> Expression:
        value = self.get(key)
        if isinstance(value, dict | list):
            raise self.fail(key, f"{key} must be a number, or an expression in quotes.")
        return Expression(str(value), self.place_of(key))

    def optional_expression(self, key: str) -> Expression | None:
        return self.expression(key) if key in self.values else None

    def setting(self, key: str) -> Setting:
        return Setting(self.get(key), self.place_of(key))

    def rest(self) -> dict[str, Any]:
        """The keys that have not been read yet."""
        return {key: self.get(key) for key in list(self._unread)}

    def table(self, key: str) -> "Fields":
        offset = self._offset(key)
        return Fields(self.get(key, dict, {}), self._lines[offset:], self.place.down(offset))

    def tables(self, key: str) -> Iterator["Fields"]:
        """Each table of an [[array]]."""
        offset = -1
        for values in self.get(key, list):
            offset = self._offset(key, offset + 1)
            if not isinstance(values, dict):
                raise self.fail(key, f"Start each {key} with a line that reads [[{key}]].")
            yield Fields(values, self._lines[offset:], self.place.down(offset))

    def finish(self) -> None:
        for key in self._unread:
            raise self.fail(key, f"{key} is not a setting here. Check its spelling.")
