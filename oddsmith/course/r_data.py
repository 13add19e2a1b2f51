"""A lesson's data as a student's R gets it: files, and the lines that read them."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import PurePath

from oddsmith.course.content import Lesson, Step
from oddsmith.course.lesson_data import Sources
from oddsmith.course.r_names import data_settings
from oddsmith.course.scope import Scope
from oddsmith.datasets import Dataset
from oddsmith.datasets.catalog import catalog
from oddsmith.listings.data_setup import prepare
from oddsmith.listings.r_reader import r_reader
from oddsmith.tables.quoting import r_name, r_string


@dataclass(frozen=True, eq=False)
class DataFile:
    """The table as it was read, or one `column` of it as prepared, as a plain UTF-8 CSV.

    So `read.csv` gives R what the app has, however an upload was saved. `aliases` are the names
    that code listings use for the same file.
    """

    name: str
    data: Dataset
    aliases: tuple[str, ...] = ()
    column: str = ""

    @property
    def is_upload(self) -> bool:
        return self.data.is_upload

    @property
    def digest(self) -> str:
        """Changes whenever the content does."""
        return self.data.memo.get(
            ("csv digest", *self._part), lambda: sha256(self.content()).hexdigest()[:16]
        )

    def content(self) -> bytes:
        return self.data.memo.get(("csv", *self._part), self._written)

    @property
    def _part(self) -> tuple[object, ...]:
        return (self.data.steps, self.column) if self.column else ()

    def _written(self) -> bytes:
        table = self.data.table[[self.column]] if self.column else self.data.reading.table
        text = table.to_csv(index=False, na_rep="NA", float_format="%.15g", lineterminator="\n")
        return text.encode()


@dataclass(frozen=True, eq=False)
class RTable:
    name: str
    file: DataFile
    code: str


def r_tables(lesson: Lesson, sources: Sources) -> list[RTable]:
    tables = []
    for variable, (step, name) in _offered(lesson).items():
        data = Scope(step, 0, sources)(name)
        file = _file(step, name, data)
        factors = data_settings(step)[name].get("factors", False)
        lines = [_reader(variable, file.name, data, factors), prepare(data, variable, 0).r]
        tables.append(RTable(variable, file, "\n".join(filter(None, lines))))
    return tables


def data_files(lesson: Lesson, sources: Sources) -> list[DataFile]:
    return list({table.file.name: table.file for table in r_tables(lesson, sources)}.values())


def setup_lines(lesson: Lesson, sources: Sources) -> list[str]:
    """They run in any R whose working folder holds the `data_files`."""
    return [line for table in r_tables(lesson, sources) for line in table.code.split("\n")]


@cache
def _offered(lesson: Lesson) -> dict[str, tuple[Step, str]]:
    """By their names in R: the data sets that come from a file, and any other with `in_r`."""
    offered: dict[str, tuple[Step, str]] = {}
    for step in lesson.steps:
        for name, written in data_settings(step).items():
            variable = written.get("in_r", "" if "from" in written else name)
            kinds = {step.definitions[used].kind for used in step.reach({name: step.place})}
            if variable and not kinds & {"control", "vary", "draw"}:
                offered.setdefault(r_name(variable), (step, name))
    return offered


def _file(step: Step, name: str, data: Dataset) -> DataFile:
    settings, reading = data_settings(step), data.reading
    while "from" in settings[name]:
        name = settings[name]["from"]
    if key := settings[name].get("bundled"):
        file_name = catalog()[key].original or catalog()[key].file
        is_stand_in = reading.name == catalog()[key].file != file_name
        return DataFile(file_name, data, (reading.name,) if is_stand_in else ())
    # A hand-in must not read the author's own file under its name, if read.csv would misread it.
    needed = data.memo.get("r reader", lambda: r_reader(reading, "x", list(reading.table.columns)))
    is_plain = "".join(needed.split()) == "".join(_reader("x", reading.name, data).split())
    return DataFile(reading.name if is_plain else f"{PurePath(reading.name).stem}_plain.csv", data)


def _reader(variable: str, file_name: str, data: Dataset, factors: bool = False) -> str:
    """The columns get the names that the lesson has for them."""
    is_renamed = any(r_name(column) != column for column in data.reading.table.columns)
    verbatim = ", check.names = FALSE" if is_renamed and not data.syntactic_names else ""
    text = ", stringsAsFactors = TRUE" * factors
    return f"{variable} <- read.csv({r_string(file_name)}{verbatim}{text})"
