import json
import random

import pytest

from oddsmith.tables import read_file
from oddsmith.tables.collation import collation_key
from oddsmith.tables.quoting import r_string

ALPHABETS = ["".join(map(chr, range(32, 127))), "aAb1 -+<$", "eEéÉèêüuñnçcøoåa –’£€≤≥"]


@pytest.mark.parametrize(
    "levels",
    [["<$25k", ">$50k", "$25k-$50k"], ["A", "A-", "A+", "b"], ["<18", "18-24", "18+"]],
)
def test_levels_come_as_from_r_in_english(levels):
    raw = "\n".join(["x,y", *(f"{level},1" for level in reversed(levels))]).encode()
    assert list(read_file(raw, "x.csv").table["x"].cat.categories) == levels


@pytest.mark.r
def test_any_text_sorts_as_in_r(run_r, tmp_path):
    generator = random.Random(0)
    words = sorted(
        {
            "".join(generator.choices(alphabet, k=generator.randint(1, 4)))
            for alphabet in ALPHABETS
            for _ in range(600)
        }
    )
    listed = ",\n".join(map(r_string, words))
    code = f"cat(jsonlite::toJSON(levels(factor(c({listed})))))"
    assert json.loads(run_r(code, tmp_path)) == sorted(words, key=collation_key)
    assert json.loads(run_r(code, tmp_path, "C")) == words
