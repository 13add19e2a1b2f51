"""Parts as HTML, for the screen and for the report. This is where users' text is escaped."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from pathlib import Path

from oddsmith.display import palette
from oddsmith.display.parts import (
    Chart,
    Drawing,
    Heading,
    Measure,
    Panel,
    Part,
    Printout,
    Scorecard,
    SideBySide,
    Stats,
    Table,
    Text,
)

STYLE = (
    f":root{{--linear:{palette.LINEAR};--logistic:{palette.LOGISTIC};--warning:{palette.WARNING}}}"
    + Path(__file__).with_name("parts.css").read_text(encoding="utf-8")
)
# A table with no more columns than this is only as wide as its text needs.
MOST_NARROW_COLUMNS = 4
CELL_NAMES = {
    "tn": "true negative",
    "fn": "false negative",
    "fp": "false positive",
    "tp": "true positive",
}
DrawLive = Callable[[Chart | Panel], str]


def is_static(part: Part) -> bool:
    if isinstance(part, SideBySide):
        return all(is_static(inner) for column in part.columns for inner in column)
    return not isinstance(part, Chart | Panel)


def to_html(parts: Iterable[Part], draw_live: DrawLive = lambda part: "") -> str:
    """`draw_live` supplies the HTML for the parts that need a script to draw them."""
    return f'<div class="od-parts">{"".join(_part(part, draw_live) for part in parts)}</div>'


def _part(part: Part, draw_live: DrawLive) -> str:
    match part:
        case Text(text, tone):
            return f'<p class="od-{tone}">{escape(text)}</p>'
        case Heading(text, kind):
            return f'<h3 class="od-heading od-{escape(kind)}">{escape(text)}</h3>'
        case Printout(text):
            return f'<pre class="od-printout" tabindex="0">{escape(text)}</pre>'
        case Stats(items):
            cards = (
                f"<div><dt>{escape(item.label)}</dt><dd>{escape(item.value)}</dd>"
                + (f'<dd class="od-caption">{escape(item.note)}</dd>' if item.note else "")
                + "</div>"
                for item in items
            )
            return f'<dl class="od-stats">{"".join(cards)}</dl>'
        case Drawing(markup):
            return markup
        case Table():
            return _table(part)
        case Scorecard():
            return _scorecard(part)
        case SideBySide(columns):
            return (
                f'<div class="od-columns">{"".join(to_html(c, draw_live) for c in columns)}</div>'
            )
    return draw_live(part)


def _table(table: Table) -> str:
    align = [' class="od-text"' * (i in table.text_columns) for i in range(len(table.headers))]
    head = "".join(
        f'<th scope="col"{how}>{escape(text)}</th>' if text else "<td></td>"
        for text, how in zip(table.headers, align, strict=True)
    )
    body = "".join(
        f'<tr><th scope="row">{escape(row[0])}</th>'
        + "".join(f"<td{how}>{escape(c)}</td>" for c, how in zip(row[1:], align[1:], strict=True))
        + "</tr>"
        for row in table.rows
    )
    caption = f'<p class="od-caption">{escape(table.caption)}</p>' if table.caption else ""
    is_narrow = len(table.headers) <= MOST_NARROW_COLUMNS
    # A wide table scrolls inside its own box, which the keyboard must be able to reach.
    return (
        f'<div class="od-table{" od-narrow" * is_narrow}" tabindex="0">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>{caption}"
    )


def _scorecard(card: Scorecard) -> str:
    matrices = "".join(_matrix(card, title, counts) for title, counts in card.matrices)
    head = "".join(f'<th scope="col">{escape(title)}</th>' for title, _ in card.matrices)
    return (
        f'<div class="od-scorecard"><div class="od-pinned">'
        f'<div class="od-matrices">{matrices}</div>'
        '<p class="od-caption">Point at or tap a statistic to see its cells: '
        '<span class="od-key"><span class="od-numerator">counted</span> ÷ '
        '<span class="od-denominator">out of</span>, '
        'or just <span class="od-used">used</span></span></p></div>'
        '<div class="od-table od-measures"><table>'
        f'<thead><tr><th scope="col">Statistic</th>{head}</tr></thead>'
        f"<tbody>{''.join(map(_measure, card.measures))}</tbody></table></div></div>"
    )


def _matrix(card: Scorecard, title: str, counts: Mapping[str, int]) -> str:
    """Predictions down the side and outcomes along the top, as caret has them."""
    classes = escape(card.negative), escape(card.positive)
    head = "".join(f'<th scope="col"><small>Actual</small> {name}</th>' for name in classes)
    cells = [
        f'<td data-count="{cell}"><strong>{counts[cell]:,}</strong> <small>{words}</small></td>'
        for cell, words in CELL_NAMES.items()
    ]
    body = "".join(
        f'<tr><th scope="row"><small>Predicted</small> {name}</th>{"".join(row)}</tr>'
        for name, row in zip(classes, (cells[:2], cells[2:]), strict=True)
    )
    return (
        f"<table><caption>{escape(title)}</caption><thead><tr><td></td>{head}</tr></thead>"
        f"<tbody>{body}</tbody></table>"
    )


def _measure(measure: Measure) -> str:
    roles = {
        "numerator": measure.numerator,
        "denominator": measure.denominator,
        "uses": [*measure.denominator, *measure.uses],
    }
    cells = "".join(f' data-{role}="{escape(" ".join(names))}"' for role, names in roles.items())
    values = "".join(
        f"<td>{escape(value)} <small>{escape(working)}</small></td>"
        for value, working in measure.values
    )
    return (
        f'<tr tabindex="0"{cells}><th scope="row">{escape(measure.name)} '
        f"<small>{escape(measure.meaning)}</small></th>{values}</tr>"
    )
