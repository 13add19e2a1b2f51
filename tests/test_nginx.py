"""Follows the manual's nginx steps on a copy of Debian's own configuration."""

import re
import shlex
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest
import requests

from benchmarks.cluster import OWN_TEMPORARY_FOLDERS, PREFIX, SITE, on_loopback
from benchmarks.serving import Server, free_port, oddsmith_server
from oddsmith.basics.limits import MAX_BYTES
from tests.conftest import program

DEBIAN = Path("/etc/nginx")
MANUAL = (SITE.parents[1] / "docs" / "hosting.md").read_text("utf-8")
(STEPS,) = (b.splitlines() for b in re.findall(r"```sh\n(.*?)```", MANUAL, re.S) if "nginx -s" in b)


class StockNginx(Server):
    """Debian's nginx as installed, with its files in `folder`, beside a checkout's deploy/."""

    def __init__(self, folder, copy_ports):
        self.nginx = [program("nginx", "/usr/sbin/nginx"), "-e", "stderr", "-p", str(folder)]
        self.nginx += ["-c", "etc/nginx.conf"]
        # Other systems lay nginx out differently.
        program("dpkg")
        super().__init__([*self.nginx, "-g", "daemon off;"], port=free_port())
        self.folder, self.etc, self.site = folder, folder / "etc", folder / "deploy" / SITE.name
        for name in ("deploy", "etc/conf.d", "etc/sites-available", "etc/sites-enabled"):
            (folder / name).mkdir(parents=True)
        for name in ("nginx.conf", "mime.types", "sites-available/default"):
            text = (DEBIAN / name).read_text("utf-8").replace(str(DEBIAN), str(self.etc))
            text = re.sub(r"/run/|/var/log/nginx/", f"{folder}/", text)
            text = text.replace("http {", "http {\n" + OWN_TEMPORARY_FOLDERS)
            (self.etc / name).write_text(on_loopback(text, self.port, copy_ports))
        (self.etc / "sites-enabled/default").symlink_to(self.etc / "sites-available/default")
        self.site.write_text(on_loopback(SITE.read_text("utf-8"), self.port, copy_ports))

    def follow(self, steps):
        earlier_workers = psutil.Process(self.process.pid).children()
        for step in steps:
            name, *arguments = shlex.split(step.replace(str(DEBIAN), str(self.etc)))
            command = self.nginx if name == "nginx" else [name]
            subprocess.run([*command, *arguments], cwd=self.folder, check=True)
        # The workers from before a reload answer for a moment more.
        assert psutil.wait_procs(earlier_workers, timeout=30)[1] == [], self.log

    def get(self, path, host=None):
        return requests.get(self.url + path, headers={"Host": host}, timeout=30)


def test_the_steps_serve_the_app_on_stock_debian(tmp_path):
    with oddsmith_server("--prefix", PREFIX) as app, StockNginx(tmp_path, [app.port] * 2) as nginx:
        assert nginx.get(f"/{PREFIX}/").status_code == 404
        nginx.follow(STEPS)
        for path in ("", "/", "/pre-class"):
            assert '<div id="root">' in nginx.get(f"/{PREFIX}{path}").text
        assert nginx.get(f"/{PREFIX}/_stcore/health").text == "ok"


class Copy(BaseHTTPRequestHandler):
    """Stands in for a copy of the app: says which it is, and how many bytes it was sent."""

    def do_PUT(self):
        received = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(f"{self.server.server_port} {len(received)}".encode())

    do_GET = do_PUT


@pytest.fixture
def nginx(tmp_path):
    copies = [ThreadingHTTPServer(("127.0.0.1", 0), Copy) for _ in range(2)]
    for copy in copies:
        threading.Thread(target=copy.serve_forever, daemon=True).start()
    with StockNginx(tmp_path, [copy.server_port for copy in copies]) as server:
        yield server
    for copy in copies:
        copy.shutdown()
        copy.server_close()


def test_a_server_name_lets_the_other_sites_stay(nginx):
    named = nginx.site.read_text().replace("    listen ", "    server_name stats.test; listen ")
    nginx.site.write_text(named)
    nginx.follow(step for step in STEPS if not step.startswith("rm "))
    assert nginx.get(f"/{PREFIX}/", "stats.test").ok
    assert "Welcome to nginx" in nginx.get("/").text


def test_the_largest_upload_reaches_the_copy_that_the_browser_is_on(nginx):
    nginx.follow(STEPS)
    route = f"{nginx.url}/{PREFIX}/_oddsmith/file"
    with requests.Session() as browser:
        (copy,) = {browser.get(route, timeout=30).text.split()[0] for _ in range(20)}
        assert browser.put(route, bytes(MAX_BYTES), timeout=60).text == f"{copy} {MAX_BYTES}"
