import json
import subprocess
from pathlib import Path

import pytest

from tests.conftest import program
from tests.listings.conftest import table, upload  # noqa: F401


@pytest.fixture(scope="session")
def in_r():
    """The value of some R code. One process serves every test, with against_r.R loaded."""
    command, pipe = [program("Rscript"), "--vanilla", "against_r.R"], subprocess.PIPE
    with subprocess.Popen(
        command, cwd=Path(__file__).parent, stdin=pipe, stdout=pipe, encoding="utf-8"
    ) as process:

        def evaluate(code):
            print(json.dumps(code), file=process.stdin, flush=True)
            answer = json.loads(process.stdout.readline())
            assert "error" not in answer, f"{answer['error']}\n{code}"
            return answer["value"]

        yield evaluate
