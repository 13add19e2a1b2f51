"""What the R and Python readers have in common: which columns to put right, and how."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import quoted
from oddsmith.tables.body import unique_names
from oddsmith.tables.columns import kind_of
from oddsmith.tables.quoting import syntactic_name
from oddsmith.tables.reading import Reading, Recipe


@dataclass(frozen=True, eq=False)
class Wanted:
    """A column that the code must deliver, under this name."""

    name: str
    recipe: Recipe
    values: pd.Series

    @property
    def is_category(self) -> bool:
        return kind_of(self.values) == "category"

    @property
    def is_numeric(self) -> bool:
        """Whether the cells are numbers, even if they are used as a category."""
        return self.recipe.substitutions is not None

    @cached_property
    def words(self) -> pd.Index:
        """Every spelling of a level, trimmed."""
        if self.is_numeric or self.recipe.labels or not self.is_category:
            return pd.Index([], dtype="str")
        respelled = pd.Index([old for old, _ in self.recipe.respellings], dtype="str")
        return self.values.cat.categories.append(respelled)


class ReaderPlan:
    def __init__(
        self, reading: Reading, variable: str, columns: Sequence[str], syntactic: bool
    ) -> None:
        self.reading, self.source, self.options = reading, reading.source, reading.options
        self.variable, self.syntactic = variable, syntactic
        ours = list(reading.table.columns)
        theirs = unique_names([syntactic_name(name) for name in ours]) if syntactic else ours
        own_name = dict(zip(theirs, ours, strict=True))
        self.names = {reading.recipes[own].position: name for name, own in own_name.items()}
        if unknown := [name for name in columns if name not in own_name]:
            raise InputError(f"The file has no column called {quoted(unknown[0])}.")
        self.columns = [
            Wanted(name, reading.recipes[own_name[name]], reading.table[own_name[name]])
            for name in dict.fromkeys(columns)
        ]

    @cached_property
    def shared_missing(self) -> list[str]:
        """The spellings that can be declared missing for the whole file at once."""
        if self.source.format in ("spss", "stata"):
            return []
        spellings = {text for column in self.columns for text in column.recipe.missing}
        if self.source.quotes == "spaced":
            spellings &= {""}  # R and pandas differ on which spaces belong to a cell.
        return sorted(text for text in spellings if not self.is_level(text.strip()))

    def is_level(self, text: str) -> bool:
        return any(text in column.words for column in self.columns)

    def own_missing(self, column: Wanted) -> list[str]:
        """The trimmed spellings that the code must make missing in this column alone."""
        recipe = column.recipe
        left = {text.strip() for text in recipe.missing if text not in self.shared_missing}
        if recipe.stored in ("number", "date") and self.source.format in ("spss", "stata"):
            left.discard("")
        return sorted(left | set(recipe.rejected))

    def needs_trimming(self, column: Wanted) -> bool:
        recipe = column.recipe
        padded = (text for text in recipe.missing if text != text.strip())
        return (
            recipe.padding != "none"
            or self.source.quotes == "spaced"
            or any(text not in self.shared_missing for text in padded)
        )

    def is_plain_number(self, column: Wanted) -> bool:
        """Whether R and pandas read the numbers unaided."""
        recipe = column.recipe
        if not column.is_numeric or recipe.respellings or self.own_missing(column):
            return False
        if self.source.format != "text":
            return recipe.stored == "number"
        if recipe.padding == "unicode":
            return False
        if self.options.decimal == "," != self.options.separator:
            return recipe.decimal == "," and recipe.substitutions in ((), ((",", "."),))
        return not recipe.substitutions

    def renames(self, seen: dict[int, str | None]) -> dict[int, str]:
        """New names by position, given the names a reader gives (None where that is unsure)."""
        wanted = {column.recipe.position: column.name for column in self.columns}
        changes = {j: name for j, name in wanted.items() if seen.get(j) != name}
        taken = set(changes.values())
        # Another column must not be left with a name that is being given out.
        for j, name in seen.items():
            if j not in wanted and name in taken:
                changes[j] = self.names.get(j, f"unused.{j + 1}")
                taken.add(changes[j])
        return dict(sorted(changes.items()))


def grouped(respellings: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for old, new in respellings:
        groups.setdefault(new, []).append(old)
    return groups
