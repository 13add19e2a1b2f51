"""Starts a server on this machine for a benchmark or a test, and stops it again."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

START_SECONDS = 120
# A server would otherwise fetch whatever it lacks of R. `oddsmith install-r` does that beforehand.
NO_FETCHING = {"ODDSMITH_R_SOURCE": "none", "ODDSMITH_R_PACKAGES": "none"}


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`{port}` in the command stands for the port."""

    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        folder: Path | None = None,
        port: int = 0,
    ) -> None:
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [part.replace("{port}", str(self.port)) for part in command]
        self._environment = {
            **os.environ,
            "STREAMLIT_SERVER_HEADLESS": "true",
            **NO_FETCHING,
            **(environment or {}),
        }
        self._folder = folder
        # It stays open for as long as the server lives.
        self._log = tempfile.TemporaryFile("a+", encoding="utf-8")  # noqa: SIM115

    def start(self) -> None:
        self.process = subprocess.Popen(
            self._command,
            env=self._environment,
            cwd=self._folder,
            stdout=self._log,
            stderr=subprocess.STDOUT,
        )
        deadline = time.monotonic() + START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                return self.probe()
            time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"{' '.join(self._command)} did not start:\n{self.log}")

    def probe(self) -> None:
        """The port opens before the app is ready, so this waits for an answer of any kind."""
        with closing(HTTPConnection("127.0.0.1", self.port, START_SECONDS)) as connection:
            connection.request("GET", "/")
            connection.getresponse().read()

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    @property
    def log(self) -> str:
        self._log.seek(0)
        return self._log.read()

    def __enter__(self) -> "Server":
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()


class RedisServer(Server):
    """It saves nothing, so it is empty when started again."""

    def __init__(self, program: str = "redis-server") -> None:
        super().__init__([program, "--bind", "127.0.0.1", "--port", "{port}", "--save", ""])
        self.url = f"redis://127.0.0.1:{self.port}"

    def probe(self) -> None:
        socket.create_connection(("127.0.0.1", self.port)).close()


def oddsmith_server(*flags: str | Path, environment: Mapping[str, str] | None = None) -> Server:
    command = [sys.executable, "-m", "oddsmith", "--host", "127.0.0.1", "--port", "{port}"]
    return Server([*command, *map(str, flags)], environment)
