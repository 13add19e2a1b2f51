"""Which rows of a grid are the header and the data, and which are titles, totals and notes."""

import re
from dataclasses import dataclass

import numpy as np

from oddsmith.basics.errors import InputError
from oddsmith.tables.cells import Grid, among, matches
from oddsmith.tables.missing import NOT_A_NUMBER
from oddsmith.tables.numerals import looks_like_figure
from oddsmith.tables.reading import ReadOptions

TOTAL = (
    r"(?i)^((grand |sub-? ?)?totals?|sum|summe|gesamt(summe|ergebnis)?|totale|totaal|average|mean)"
    r"( ?\(.*\))?\W*$"
)
_SUMMARY = re.compile(r"(?i)(count|n|min(imum)?|max(imum)?|median|sd|st(d|andard)?\.? ?dev\w*)\W*")
_REMARK = re.compile(r"(?i)[#*©]|\(\d+ rows?\b|(sources?|notes?|quelle|generated|exported)\b")
_SAMPLE_ROWS = 120
_FOOTER_ROWS = 30

Row = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Layout:
    # The header, or without one the first row of data.
    top: int
    header: bool
    rows: np.ndarray
    # Rows that hold something but are left out, by the reason.
    left_out: dict[str, list[int]]
    occupied: np.ndarray


def find_layout(grid: Grid, options: ReadOptions) -> Layout:
    filled = np.sum([column.filled() for column in grid.columns], axis=0)
    rows = np.flatnonzero(filled)
    rows = rows[rows >= (options.skip_rows or 0)]
    if grid.source.format == "text" and len(rows) and rows[0] == 0:
        rows = rows[bool(re.fullmatch("(?i)sep=.?", grid.at(rows[:1])[0][0])) :]
    if not len(rows):
        after = " after the rows that were skipped" if options.skip_rows else ""
        raise InputError(f"The file is empty{after}.")

    sample = _Sample(grid.at(rows[:_SAMPLE_ROWS]), rows[:_SAMPLE_ROWS])
    start = sample.first_table_row() if options.skip_rows is None else 0
    header = sample.is_header(start) if options.header is None else options.header
    extra = sample.extra_headers(start) if header else 0
    top = int(rows[start])
    left_out = {"heading": rows[start + 1 : start + 1 + extra].tolist()}
    rows = rows[start + header + extra :]

    footer = _footer_length(grid, rows, filled, sample)
    rows, left_out["footer"] = rows[: len(rows) - footer], rows[len(rows) - footer :].tolist()
    dividers = _dividers(grid, rows, filled, top if header else None)
    left_out["divider"] = rows[dividers].tolist()
    return Layout(top, header, rows[~dividers], left_out, filled > 0)


def _count(row: Row) -> int:
    return len(row) - row.count("")


class _Sample:
    """The first rows that hold anything. Words above a column of figures make a heading."""

    def __init__(self, rows: list[Row], places: np.ndarray) -> None:
        self.rows, self.places = rows, places
        self.columns = list(zip(*rows, strict=True))
        self.figures = {cell for cell in set().union(*rows) if looks_like_figure(cell)}
        self.numeric = [j for j, column in enumerate(self.columns) if self._is_numeric(column)]
        self.used = [j for j, column in enumerate(self.columns) if any(column[len(rows) // 2 :])]
        self.fullest = max(map(self._breadth, rows))

    def _is_numeric(self, column: Row) -> bool:
        kinds = [cell in self.figures for cell in column if cell not in NOT_A_NUMBER]
        return any(kinds) and sum(kinds) > 0.6 * (len(kinds) - min(kinds.index(True), 6))

    def _breadth(self, row: Row) -> int:
        return sum(bool(row[j]) for j in self.used)

    def _tally(self, row: Row) -> tuple[int, int]:
        """How many words and how many figures the row has in the numeric columns."""
        cells = [row[j] for j in self.numeric if row[j] not in NOT_A_NUMBER]
        figures = sum(cell in self.figures for cell in cells)
        return len(cells) - figures, figures

    def _recurring(self, index: int) -> int:
        """How many of the row's words come again below. A heading's do not."""
        row = self.rows[index]
        below = [other for other in self.rows[index + 1 :] if other != row]
        return sum(
            any(other[j] == cell for other in below)
            for j, cell in enumerate(row)
            if cell and cell not in self.figures
        )

    def _is_data(self, index: int) -> bool:
        words, figures = self._tally(self.rows[index])
        labelled = self.rows[index][0].endswith(":")
        broad = self._breadth(self.rows[index]) * 2 > self.fullest
        return not labelled and figures > 0 and (not words or (broad and figures > words))

    def first_table_row(self) -> int:
        count = len(self.rows)
        data = next((i for i in range(count) if self._is_data(i)), None)
        if data is None:
            return self._first_text_row()
        # A line such as "Year,2024" above the header is not the start of the data.
        for index in range(data + 1, min(count - 1, data + 12)):
            words, figures = self._tally(self.rows[index])
            breadth = self._breadth(self.rows[index])
            if words and not figures and breadth > max(map(self._breadth, self.rows[:index])):
                data = index + 1
        if data == 0 or self._is_survey_heading(1):
            return 0
        blocks = self.places - np.arange(count)

        def merit(index: int) -> tuple[int, int, bool, int, int]:
            row = self.rows[index]
            breadth = self._breadth(row) + (not row[self.used[0]] and index == 0)
            is_comment = row[0].startswith("# ")
            return -self._recurring(index), breadth, not is_comment, blocks[index], -index

        best = max(range(data), key=lambda i: (self._breadth(self.rows[i]) > 1, *merit(i)))
        row = self.rows[best]
        is_title = _count(row) == 1 and row[self.used[0]] and self.fullest > 1
        if is_title and self._breadth(self.rows[data]) == 1:
            return best
        return data if is_title or not self._breadth(row) else best

    def _first_text_row(self) -> int:
        for index, row in enumerate(self.rows[:-1]):
            set_apart = self.places[index + 1] > self.places[index] + 1
            breadth = self._breadth(row)
            if breadth == self.fullest or (breadth * 2 > self.fullest and not set_apart):
                return index
            if not row[self.used[0]] and breadth == self.fullest - 1:
                return index
        return 0

    def is_header(self, index: int) -> bool:
        row = self.rows[index]
        words, figures = self._tally(row)
        recurring = self._recurring(index)
        if not figures:
            gaps = sum(bool(row[j]) for j in self.numeric) if recurring else 0
            return bool(words) or (recurring + gaps) * 2 <= _count(row)
        if words:
            return not (recurring and figures > words)
        return not recurring and self._is_numbered(index)

    def _is_numbered(self, index: int) -> bool:
        """Whether the figures are years, or pandas' 0, 1, 2, …, and so name the columns."""
        cells = [self.rows[index][j] for j in self.numeric if self.rows[index][j]]
        if len(cells) > 3 and cells == [str(number) for number in range(len(cells))]:
            return True
        year = re.compile(r"(19|20)\d\d").fullmatch
        below = (row[j] for row in self.rows[index + 1 :] for j in self.numeric)
        return len(cells) > 1 and all(map(year, cells)) and not all(map(year, filter(None, below)))

    def _is_survey_heading(self, index: int) -> bool:
        if index >= len(self.rows):
            return False
        above, row = self.rows[index - 1], self.rows[index]
        return (
            any(cell.startswith(('{"ImportId"', "{'ImportId'")) for cell in row)
            or ("StartDate" in above and "Start Date" in row)
            or ("ResponseId" in above and "Response ID" in row)
            or (not row[0] and "Respondent ID" in above)
        )

    def extra_headers(self, start: int) -> int:
        """How many rows of question texts, import codes or units follow the header."""
        extra = 0
        for index in range(start + 1, min(start + 4, len(self.rows))):
            row = self.rows[index]
            words, figures = self._tally(row)
            bracketed = all(re.fullmatch(r"[(\[].*[)\]]|", cell) for cell in row)
            wordy = (words > 1 or bracketed) and not (figures or self._recurring(index))
            # A dash is how a row of units says that a column has none.
            is_units = set(row) == {"", "-"} or (words and wordy)
            if self._is_survey_heading(index) or (is_units and index == start + extra + 1):
                extra = index - start
        return extra


def _footer_length(grid: Grid, rows: np.ndarray, filled: np.ndarray, sample: _Sample) -> int:
    """How many of the last rows are totals or remarks."""
    last = rows[1:][-_FOOTER_ROWS:]
    if len(sample.used) < 2 or not len(last):
        return 0
    gaps = np.flatnonzero(np.diff(rows) > 1)
    # One blank row near the end sets a footer apart. Many are only a way of spacing.
    apart_from = rows[gaps[-1] + 1] if 0 < len(gaps) < 5 else np.inf
    length = 0
    for seen, (place, row) in enumerate(zip(last[::-1], grid.at(last[::-1]), strict=True), 1):
        position, label = next((j, cell) for j, cell in enumerate(row) if cell)
        column = grid.columns[position]
        if np.count_nonzero(column.codes[rows] == column.codes[place]) > 1:
            break
        is_word = label not in NOT_A_NUMBER and not looks_like_figure(label)
        out_of_place = position in sample.numeric or last[0] <= apart_from <= place
        cut_short = grid.widths is not None and grid.widths[place] == 1
        sparse = filled[place] == 1 or filled[place] * 2 <= sample.fullest
        is_remark = sparse and (out_of_place or cut_short or _REMARK.match(label))
        if re.match(TOTAL, label) or (is_word and is_remark and position <= sample.used[0]):
            length = seen
        elif not _SUMMARY.fullmatch(label):
            break
        elif out_of_place:
            length = seen
    return length


def _dividers(grid: Grid, rows: np.ndarray, filled: np.ndarray, header: int | None) -> np.ndarray:
    """Which rows repeat the header, rule a line, or are a # comment."""
    if len(grid.columns) == 1:
        return np.zeros(len(rows), bool)
    first = grid.columns[0]
    found = filled[rows] == 1
    if found.any():
        found &= matches(first.text, r"^#\s*\pL+\s|^[-=_]{3,}$")[first.codes[rows]]
    ruled = repeated = np.arange(len(rows))
    for column in grid.columns:
        if len(ruled):
            ruled = ruled[matches(column.text, "^(:?[-=]{3,}:?)?$")[column.codes[rows[ruled]]]]
        if len(repeated) and header is not None:
            same = among(column.text, column.at(np.array([header])))
            repeated = repeated[same[column.codes[rows[repeated]]]]
    found[ruled] = True
    if header is not None:
        found[repeated] = True
    return found
