"""A folder served on this machine, standing in for npm's registry and webR's repository."""

import base64
import gzip
import hashlib
import io
import json
import subprocess
import tarfile
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from oddsmith.r import installing
from oddsmith.r.cache import CONTRIB, PACKAGES
from oddsmith.r.fetching import Pinned
from tests.conftest import program


@contextmanager
def mirror(folder):
    """Gives the server. It lists what was `asked`, and sends half of any file in `cut_short`."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def log_request(self, *arguments):
            server.asked.append(self.path)

        def log_message(self, *arguments):
            pass

        def end_headers(self):
            self.send_header("Access-Control-Allow-Origin", "*")
            super().end_headers()

        def copyfile(self, source, output):
            content = source.read()
            server.may_answer.wait(120)
            is_cut = self.path.rpartition("/")[2] in server.cut_short
            output.write(content[: len(content) // 2] if is_cut else content)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.cut_short, server.may_answer = [], set(), threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.may_answer.set()
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.may_answer.set()
            server.shutdown()


def tar(files):
    with tarfile.open(
        fileobj=(packed := io.BytesIO()), mode="w", format=tarfile.USTAR_FORMAT
    ) as out:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            out.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def write_repository(folder, packages):
    """`packages` gives, by name, the fields of its record and its archive."""
    (folder / CONTRIB).mkdir(parents=True, exist_ok=True)
    records = []
    for name, (fields, archive) in packages.items():
        content = gzip.compress(archive)
        (folder / CONTRIB / f"{name}_1.0.tgz").write_bytes(content)
        digest = hashlib.md5(content).hexdigest()
        records.append(f"Package: {name}\nVersion: 1.0\n{fields}MD5sum: {digest}\n")
    (folder / CONTRIB / "PACKAGES").write_text("\n".join(records))


def built_package(folder, name, code, imports="", is_image=True):
    """A real package in plain R. An image has the index by which webR mounts it unopened."""
    source, library = folder / name, folder / "library"
    (source / "R").mkdir(parents=True)
    library.mkdir(exist_ok=True)
    fields = f"Imports: {imports}\n" * bool(imports)
    about = "Title: Tiny\nDescription: For a test.\nLicense: MIT\nAuthor: None\n"
    (source / "DESCRIPTION").write_text(f"Package: {name}\nVersion: 1.0\n{about}{fields}")
    (source / "NAMESPACE").write_text(
        'exportPattern(".")\n' + f"import({imports})\n" * bool(imports)
    )
    (source / "R" / "code.R").write_text(code)
    flags = ["--no-byte-compile", "--no-docs", "--no-test-load", f"--library={library}"]
    subprocess.run(
        [program("R"), "CMD", "INSTALL", *flags, source], check=True, capture_output=True
    )
    found = (file for file in (library / name).rglob("*") if file.is_file())
    files = {file.relative_to(library).as_posix(): file.read_bytes() for file in found}
    if is_image:
        with tarfile.open(fileobj=io.BytesIO(tar(files))) as archive:
            places = [(one.name.removeprefix(name), one.offset_data, one.size) for one in archive]
        index = [{"filename": path, "start": at, "end": at + size} for path, at, size in places]
        files[".vfs-index.json"] = json.dumps({"files": index}).encode()
    return fields, tar(files)


NEEDS = {
    "ggplot2": "Depends: R (>= 4.1)\nImports: grid, scales (>=\n  1.4), cli\nSuggests: maps\n",
    "scales": "Imports: cli, farver\nLinkingTo: headers\n",
}


def published(server, folder, name, take, files):
    files = {f"package/{path}": content for path, content in files.items()}
    about = {"name": name, "version": "1.0.0"}
    content = gzip.compress(tar(files | {"package/package.json": json.dumps(about).encode()}))
    path = f"{name}/-/{name.rpartition('/')[2]}-1.0.0.tgz"
    (folder / path).parent.mkdir(parents=True)
    (folder / path).write_bytes(content)
    # The server gives this file for the package's own address, which is where npm looks.
    versions = {"1.0.0": about | {"dist": {"tarball": f"{server.url}/{path}"}}}
    (folder / name / "index.html").write_text(json.dumps({"name": name, "versions": versions}))
    digest = base64.b64encode(hashlib.sha512(content).digest()).decode()
    return Pinned(name, "1.0.0", f"sha512-{digest}", take)


@contextmanager
def tiny_source(tmp_path, monkeypatch, *more_packages):
    """A mirror of a tiny webR, a tiny editor and tiny packages, with the pins set to match."""
    folder = tmp_path / "mirror"
    names = [*PACKAGES, "scales", "cli", "farver", "headers", *more_packages]
    archives = {n: (NEEDS.get(n, ""), tar({f"{n}/DESCRIPTION": n.encode()})) for n in names}
    write_repository(folder, archives)
    with mirror(folder) as server:
        files = {"dist/R.wasm": b"wasm" * 99, "dist/webr.js.map": b"", "LICENSE.md": b"GPL"}
        monkeypatch.setattr(installing, "WEBR", published(server, folder, "webr", "dist", files))
        modules = {"@cm/view": b"import { a } from '@cm/state';\n", "@cm/state": b"export let a\n"}
        pins = [published(server, folder, n, "i.js", {"i.js": js}) for n, js in modules.items()]
        monkeypatch.setattr(installing, "EDITOR", pins)
        monkeypatch.setenv("ODDSMITH_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("ODDSMITH_R_SOURCE", server.url)
        monkeypatch.setenv("ODDSMITH_R_PACKAGES", server.url)
        server.folder = folder
        yield server
