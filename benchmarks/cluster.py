"""Two copies of the app behind real nginx, with the configuration in deploy/."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.serving import Server, free_port, oddsmith_server

SITE = Path(__file__).parents[1] / "deploy" / "nginx.conf"
PREFIX = "oddsmith"
# nginx's usual folders are root's.
OWN_TEMPORARY_FOLDERS = "".join(
    f"{kind}_temp_path {kind};\n" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
)


def on_loopback(site: str, port: int, copy_ports: Sequence[int]) -> str:
    """A site's configuration, moved from port 80 and from the copies' usual ports."""
    site = re.sub(r"listen \[::\]:80\b.*", "", site)
    site = re.sub(r"listen 80\b", f"listen 127.0.0.1:{port}", site)
    for usual, actual in zip((8501, 8502), copy_ports, strict=True):
        site = site.replace(f":{usual};", f":{actual};")
    return site


@contextmanager
def cluster(nginx: str, *flags: str | Path) -> Iterator[tuple[str, list[Server]]]:
    """Gives the app's address and its copies."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        secret = {"STREAMLIT_SERVER_COOKIE_SECRET": "the same in every copy"}
        copies = [
            stack.enter_context(oddsmith_server("--prefix", PREFIX, *flags, environment=secret))
            for _ in range(2)
        ]
        port = free_port()
        site = on_loopback(SITE.read_text("utf-8"), port, [copy.port for copy in copies])
        (folder / "nginx.conf").write_text(
            "daemon off; pid nginx.pid; error_log stderr; events { worker_connections 4096; }\n"
            + "http { access_log off;\n"
            + OWN_TEMPORARY_FOLDERS
            + site
            + "}"
        )
        command = [nginx, "-e", "stderr", "-p", str(folder), "-c", "nginx.conf"]
        proxy = stack.enter_context(Server(command, port=port))
        yield f"{proxy.url}/{PREFIX}", copies
