"""What an exhibit is made of. Every string here is plain text, and is escaped where it is drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from oddsmith.display.charts import Figure, picture_name
from oddsmith.display.sketch import is_crowded, sketch


@dataclass(frozen=True, eq=False)
class Chart:
    """`alt` says in a sentence what the chart shows, for those who cannot see it."""

    figure: Figure
    alt: str

    @property
    def config(self) -> dict[str, Any]:
        """Plotly's toolbar, with only the button that saves a picture."""
        return {
            "displayModeBar": True,
            "displaylogo": False,
            "modeBarButtons": [["toImage"]],
            "toImageButtonOptions": {"filename": picture_name(self.figure), "scale": 3},
        }


@dataclass(frozen=True)
class Drawing:
    """A chart that `sketch` has drawn already, as HTML with its text escaped."""

    markup: str


@dataclass(frozen=True)
class Table:
    """The first column heads the rows. Columns are numbers unless listed in `text_columns`.

    One that is `copyable` has a button that copies it, with its caption, for a word processor.
    """

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""
    text_columns: Sequence[int] = ()
    copyable: bool = False

    def __post_init__(self) -> None:
        if any(len(row) != len(self.headers) for row in self.rows):
            raise ValueError("Each row of a table needs one cell for each header.")


@dataclass(frozen=True)
class Text:
    text: str
    tone: Literal["plain", "caption", "note", "warning"] = "plain"


@dataclass(frozen=True)
class Heading:
    """With a `kind` of model, it carries that model's colour and line."""

    text: str
    kind: str = ""


@dataclass(frozen=True)
class Stat:
    label: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class Stats:
    """A row of headline figures."""

    items: Sequence[Stat]


@dataclass(frozen=True)
class Printout:
    """Fixed-width text, such as R prints."""

    text: str


@dataclass(frozen=True, eq=False)
class Panel:
    """The threshold panel, from `topics.threshold.panel_data`."""

    data: dict[str, Any]
    threshold: float = 0.5


@dataclass(frozen=True)
class Measure:
    """A statistic of some confusion matrices, with a value and its working for each.

    A share names the cells in its `numerator` and `denominator`. Any other names those it `uses`.
    """

    name: str
    meaning: str
    values: Sequence[tuple[str, str]]
    numerator: Sequence[str] = ()
    denominator: Sequence[str] = ()
    uses: Sequence[str] = ()


@dataclass(frozen=True)
class Scorecard:
    """Titled matrices of tn, fp, fn and tp, over measures that light their cells."""

    negative: str
    positive: str
    matrices: Sequence[tuple[str, Mapping[str, int]]]
    measures: Sequence[Measure]


@dataclass(frozen=True)
class SideBySide:
    """Columns on a wide screen; one under another on a phone."""

    columns: Sequence[Sequence["Part"]]


Part = Chart | Drawing | Table | Text | Heading | Stats | Printout | Panel | Scorecard | SideBySide


def quick_chart(figure: Figure, alt: str) -> Chart | Drawing:
    """For the figures that `sketch` can draw."""
    return Chart(figure, alt) if is_crowded(figure) else Drawing(sketch(figure, alt))


def side_by_side(columns: Sequence[Sequence[Part]]) -> list[Part]:
    return list(columns[0]) if len(columns) == 1 else [SideBySide(columns)]


def model_heading(kind: str) -> Heading:
    return Heading(f"{kind.capitalize()} model", kind)
