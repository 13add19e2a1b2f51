"""Each column's cells to numbers, dates or a category."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from oddsmith.basics.errors import InputError
from oddsmith.basics.wording import counted, listed, quoted
from oddsmith.tables import missing
from oddsmith.tables.cells import ERROR, NUMBER, Body, Cells, among, flags, matches
from oddsmith.tables.columns import level_text
from oddsmith.tables.dates import read_dates
from oddsmith.tables.levels import categorical, mark_sorted, respellings
from oddsmith.tables.numerals import CURRENCY, Figures, Substitutions, choose_decimal, to_numbers
from oddsmith.tables.reading import ReadOptions, Recipe

_LARGEST_EXACT = 2**53
_UNIT = r"[^0-9]*\pL[^0-9]*$"


@dataclass(frozen=True, eq=False)
class Typed:
    table: pd.DataFrame
    recipes: dict[str, Recipe]
    decimal: str
    missing_cells: Counter[str]
    notes: list[str]


def give_kinds(body: Body, options: ReadOptions) -> Typed:
    wanted = dict(options.kinds)
    spellings = missing.NOT_A_NUMBER if options.missing is None else {"", *options.missing}
    columns = [
        _Column(name, position, cells, body.row_numbers, wanted.get(name), spellings)
        for name, position, cells in zip(body.names, body.positions, body.columns, strict=True)
    ]
    notes = _empty_column_notes(body, [column for column in columns if not column.present.any()])
    columns = [column for column in columns if column.present.any()]
    if not columns:
        raise InputError("The file has no values: every cell is blank or counts as missing.")
    if unknown := wanted.keys() - set(body.names):
        raise InputError(f"The file has no column called {quoted(min(unknown))}.")

    written = [c for c in columns if not c.holds_fractions and c.wanted != "category"]
    decimal, certain = options.decimal, True
    if decimal is None:
        decimal, certain = choose_decimal([c.figures for c in written], options.separator)
    if not certain and (doubtful := next((c for c in written if c.figures.is_ambiguous), None)):
        notes.append(doubtful.decimal_note(decimal))

    day_first = decimal == "," or options.separator == ";"
    words = [
        column
        for column in columns
        if not (column.as_labels(spellings if options.missing else set()))
        and not (column.as_numbers(decimal) or column.as_dates(day_first))
    ]
    if options.missing is None:
        # A file that writes N/A for a missing number means the same by it elsewhere.
        seen = {text for c in columns if c not in words for text in c.missing_cells()}
        spellings = missing.ALWAYS | (seen & missing.DOUBTFUL)
    for column in words:
        column.as_words(spellings, options)

    table = pd.DataFrame({column.name: column.values for column in columns}, copy=False)
    mark_sorted(table, [column.name for column in words])
    return Typed(
        table,
        {column.name: column.finished_recipe() for column in columns},
        decimal,
        sum((column.missing_cells() for column in columns), Counter()),
        notes + [note for column in columns for note in column.notes],
    )


def _empty_column_notes(body: Body, empty: "list[_Column]") -> list[str]:
    headers = dict(enumerate(body.source.headers))
    named = [quoted(c.name) for c in empty if (headers.get(c.recipe.position) or "").strip()]
    return [f"Left out for having no values: {listed(named)}."] if named else []


class _Column:
    """One column on its way to a kind. Each `as_` method says whether that kind fitted."""

    values: np.ndarray | pd.Categorical

    def __init__(
        self,
        name: str,
        position: int,
        cells: Cells,
        row_numbers: np.ndarray,
        wanted: str | None,
        spellings: frozenset[str] | set[str],
    ) -> None:
        self.name, self.cells, self.row_numbers, self.wanted = name, cells, row_numbers, wanted
        self.recipe = Recipe(position, labelled=bool(cells.labels))
        self.notes: list[str] = []
        self._set_missing(spellings)
        text = cells.text.filter(self.present)
        self.figures = Figures(text)
        self.zeros: list[str] = []
        if self.figures.has(accounting_zero := f"^{CURRENCY} *-$"):
            is_zero = matches(text, accounting_zero)
            self.zeros = text.filter(is_zero).unique().to_pylist()
            self.figures = Figures(pc.if_else(is_zero, "0", text))
        # A number stored as a number was spelled here, with a point, whatever the file's mark.
        stored = cells.types == NUMBER
        self.holds_fractions = bool(stored.any() and matches(cells.raw.filter(stored), "[.]").any())

    def _set_missing(self, spellings: frozenset[str] | set[str]) -> None:
        self.absent = among(self.cells.text, spellings) | (self.cells.types == ERROR)
        self.present = ~self.absent

    def _note(self, sentence: str) -> None:
        self.notes.append(f"{quoted(self.name)} {sentence}")

    def _example(self, chosen: np.ndarray) -> str:
        """The first of the chosen present values, and its row."""
        marked = np.zeros(len(self.present), bool)
        marked[np.flatnonzero(self.present)[chosen]] = True
        row = marked[self.cells.codes].argmax()
        return f"{quoted(self.cells.at(np.array([row]))[0])} on row {self.row_numbers[row]:,}"

    def _spread(self, values: np.ndarray, gap: object) -> np.ndarray:
        lookup = np.full(len(self.present), gap, values.dtype)
        lookup[self.present] = values
        return lookup[self.cells.codes]

    def decimal_note(self, decimal: str) -> str:
        marked = matches(self.figures.values, "[.,]")
        number = to_numbers(self.figures.values.filter(marked), self.figures.substitutions(decimal))
        return (
            f"In {quoted(self.name)}, {self._example(marked)} was read as {level_text(number[0])}. "
            "If that is wrong, change the decimal mark."
        )

    def as_labels(self, spellings: frozenset[str] | set[str]) -> bool:
        labels = {code: text.strip() for code, text in self.cells.labels.items() if text.strip()}
        if not labels:
            return False
        if refused := [code for code, text in labels.items() if text in spellings]:
            self._set_missing({*spellings, *refused})
            self.figures = Figures(self.cells.text.filter(self.present))
        text = self.cells.text.filter(self.present)
        known = among(text, labels)
        is_number = self.cells.types[0] == NUMBER
        if self.wanted == "number" or not known.any():
            return False
        if is_number and not known.all() and self.wanted is None:
            shown = [f"{code} is {quoted(labels[code])}" for code in text.filter(known).to_pylist()]
            self._note(f"is read as numbers, as only some values have labels: {listed(shown)}.")
            return False
        codes = text.to_pylist()
        order = np.argsort(to_numbers(text, ()) if is_number else codes)
        levels = [labels.get(code, code) for code in codes]
        self.values = categorical(pa.array(levels), self.present, self.cells.codes, order)
        self.recipe = replace(self.recipe, labels=tuple((codes[i], levels[i]) for i in order))
        return True

    def as_numbers(self, decimal: str) -> bool:
        figures = self.figures
        unit: Substitutions = ()
        if not self.present.any():
            self.values = np.full(len(self.cells.codes), np.nan)
            return True
        if self.holds_fractions:
            decimal = "."
        if self.wanted == "number":
            if self._shares_a_unit():
                unit = (("[^0-9]+$", ""),)
                figures = Figures(pc.replace_substring_regex(figures.values, *unit[0]))
            decimal = figures.decimals if len(figures.decimals) == 1 else decimal
            figures = self._reject_words(figures, decimal)
        elif not figures.readable(decimal).all():
            self._explain_text(decimal)
            return False
        elif len(units := figures.units()) > 1:
            shown = listed([quoted(unit) if unit else "plain numbers" for unit in sorted(units)])
            self._note(f"was kept as text because it mixes {shown}.")
            return False

        substitutions = figures.substitutions(decimal)
        numbers = to_numbers(figures.values, substitutions)
        if self._holds_codes(numbers):
            return False
        self.recipe = replace(
            self.recipe,
            respellings=tuple((zero, "0") for zero in self.zeros),
            substitutions=unit + substitutions,
            decimal=decimal,
        )
        if self.wanted == "category":
            levels = pa.array([level_text(number) for number in numbers.tolist()])
            self.values = categorical(levels, self.present, self.cells.codes, np.argsort(numbers))
            return True
        self.values = self._spread(numbers, np.nan)
        whole = (numbers == np.round(numbers)).all() and np.abs(numbers).max() <= _LARGEST_EXACT
        if whole and self.present.all():
            self.values = self.values.astype(np.int64)
        if figures.has("%"):
            self._note("is in percentage points: 45% reads as 45.")
        if figures.has("[(]|-$"):
            self._note(f"has {self._example(matches(figures.values, '[(]|-$'))}, read as negative.")
        if self.zeros:
            self._note(f"has {quoted(self.zeros[0])}, read as 0.")
        return True

    def _shares_a_unit(self) -> bool:
        if not self.figures.all_have(f"^[-+]?9[9.,]*{_UNIT}"):
            return False
        return len(pc.replace_substring_regex(self.figures.values, "^.*[0-9] *", "").unique()) == 1

    def _reject_words(self, figures: Figures, decimal: str) -> Figures:
        readable = figures.readable(decimal)
        if readable.all():
            return figures
        example = self._example(~readable)
        if not readable.any():
            raise InputError(f"{quoted(self.name)} cannot be read as numbers: it has {example}.")
        rejected = np.flatnonzero(self.present)[~readable]
        cells = counted(int(self.cells.counts[rejected].sum()), "cell")
        self._note(f"has {cells} without a number, such as {example}. Each counts as missing.")
        self.present[rejected] = False
        spellings = self.cells.text.take(rejected).unique().to_pylist()
        self.recipe = replace(self.recipe, rejected=tuple(spellings))
        return Figures(figures.values.filter(readable))

    def _explain_text(self, decimal: str) -> None:
        if self.wanted is not None:
            return
        readable, counts = self.figures.readable(decimal), self.cells.counts[self.present]
        share = counts[readable].sum() / counts.sum()
        if self.figures.decimals:
            self._note(
                f"was kept as text because {self._example(~readable)} does not use the file's "
                "decimal mark. If it holds numbers, read it as a number."
            )
        elif share >= 0.8 or (share >= 0.5 and np.count_nonzero(~readable) <= 3):
            self._note(
                f"is mostly numbers, but was kept as text because of {self._example(~readable)}. "
                "Correct the file, or read it as a number and such cells will count as missing."
            )
        elif (self.figures.readable(".") | self.figures.readable(",")).all():
            self._note(
                f"was kept as text because it mixes decimal marks: {self._example(~readable)}."
            )
        elif self._shares_a_unit():
            self._note(
                f"was kept as text because of the unit in {self._example(~readable)}. "
                "Read it as a number to drop the unit."
            )

    def _holds_codes(self, numbers: np.ndarray) -> bool:
        """Whether reading the digits as a number would lose some of them."""
        if not np.isfinite(numbers).all():
            self._note(f"was kept as text: {self._example(~np.isfinite(numbers))} is too large.")
            return True
        is_written = self.cells.stored(self.present) == "text"
        if self.wanted == "number" or not is_written or not self.figures.all_have("^9+$"):
            return False
        values = self.figures.values
        padded = flags(pc.starts_with(values, "0")) & flags(pc.greater(pc.binary_length(values), 1))
        lossy = padded | (numbers >= _LARGEST_EXACT)
        if lossy.any() and self.wanted is None:
            self._note(
                f"was kept as text because {self._example(lossy)} looks like a code. "
                "If it is a quantity, read it as a number."
            )
        return bool(lossy.any())

    def as_dates(self, day_first: bool) -> bool:
        if self.wanted or not (found := read_dates(self.figures.values, day_first)):
            return False
        dates, format, doubtful = found
        self.values = self._spread(dates, np.datetime64("NaT"))
        self.recipe = replace(self.recipe, date_format=format)
        self.notes.clear()
        if doubtful:
            first = "day" if format.startswith("%d") else "month"
            self._note(f"holds dates that could be read either way. The {first} was taken first.")
        return True

    def as_words(self, spellings: frozenset[str] | set[str], options: ReadOptions) -> None:
        cells = self.cells
        if options.missing is None:
            if missing.na_is_a_place(cells.text) and among(cells.text, ["NA"]).any():
                spellings = spellings - {"NA"}
                self._note("keeps “NA” as a level, since the others look like regions.")
            kept = cells.text.filter(
                among(cells.text, (missing.DOUBTFUL | missing.DASHES) - spellings)
            )
            if len(kept):
                self._note(
                    f"keeps {quoted(kept[0].as_py())} as a level. "
                    "If it means no answer, count it as missing."
                )
        self._set_missing(spellings)
        text = cells.text.filter(self.present)
        merged = respellings(text, cells.counts[self.present])
        if merged and options.merge_spellings is not False:
            text = pa.array([merged.get(value, value) for value in text.to_pylist()])
            self.recipe = replace(self.recipe, respellings=tuple(merged.items()))
            shown = [f"{quoted(value)} as {quoted(level)}" for value, level in merged.items()]
            self._note(f"has more than one spelling of a level. Read {listed(shown)}.")
        if (totals := matches(text, r"(?i)^(grand |sub-? ?)?totals?:?$")).any():
            self._note(f"has {self._example(totals)}. If such rows are totals, delete them.")
        self.values = categorical(text, self.present, cells.codes)

    def missing_cells(self) -> Counter[str]:
        tally = Counter[str]()
        if self.absent.any():
            spellings = self.cells.text.filter(self.absent).to_pylist()
            for text, count in zip(spellings, self.cells.counts[self.absent], strict=True):
                tally[text] += int(count)
        return tally

    def finished_recipe(self) -> Recipe:
        cells, padding = self.cells, "none"
        if not cells.raw.equals(cells.text):
            padded = flags(pc.not_equal(cells.raw, cells.text))
            if not pc.ascii_trim(cells.raw, " \t\r\n").equals(cells.text):
                padding = "unicode"
            elif (padded & ~self.absent).any():
                padding = "plain"
        return replace(
            self.recipe,
            stored=cells.stored(~self.absent) if not self.absent.all() else "number",
            missing=tuple(
                cells.raw.filter(self.absent & (cells.types != ERROR)).unique().to_pylist()
            ),
            padding=padding,  # type: ignore[arg-type]
        )
