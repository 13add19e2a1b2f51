"""Simulated files to upload, and what the API makes of them."""

import math
import random

from oddsmith import compare, read_table

COLUMNS = ("score", "hours", "group", "late", "won")


def survey(seed=1, rows=200, coded=0, columns=COLUMNS):
    """In the first `coded` rows the score is -99, which stands for no answer."""
    chance, lines = random.Random(seed), [",".join(columns)]
    for row in range(rows):
        score, hours = chance.randint(1, 40), chance.randint(0, 12)
        group, late = chance.choice("abc"), chance.choice(["no", "yes"])
        won = int(chance.random() < 1 / (1 + math.exp(3 - 0.1 * score - 0.15 * hours)))
        cells = dict(
            zip(COLUMNS, (-99 if row < coded else score, hours, group, late, won), strict=True)
        )
        lines.append(",".join(str(cells[name]) for name in columns))
    return "\n".join(lines).encode() + b"\n"


def matrix(raw, predictors, threshold=0.5, outcome="won", positive="1", **reading):
    table = read_table(raw, **reading)
    fits = compare(table, outcome=outcome, positive=positive, predictors=predictors)
    return vars(fits.logistic.confusion(threshold))
