"""Calls a function in a process of its own, where it can neither crash nor hold up the server.

The function's file is run by its path and must not import the package, because pandas and Arrow
take longer to import than most files take to read.
"""

import contextlib
import pickle
import runpy
import subprocess
import sys
import threading
from typing import Any

_PATIENCE_SECONDS = 120
# A class that uploads together would otherwise start a process each.
_TURNS = threading.Semaphore(2)


def call(path: str, function: str, *arguments: object) -> Any:
    """What the function returns. If it fails in any way, this raises SubprocessError."""
    # -P keeps this folder off the path, where one of its modules could hide one of Python's own.
    command = [sys.executable, "-P", __file__, path, function]
    with _TURNS:
        done = subprocess.run(
            command,
            input=pickle.dumps(arguments),
            capture_output=True,
            check=True,
            timeout=_PATIENCE_SECONDS,
        )
    return pickle.loads(done.stdout)


if __name__ == "__main__":
    with contextlib.suppress(ImportError):  # Windows has no such module.
        import resource

        # A core dump would put the upload on disk.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    called = runpy.run_path(sys.argv[1])[sys.argv[2]]
    pickle.dump(called(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
