"""The Code tab: the R and Python scripts that reproduce the report."""

from functools import partial
from hashlib import sha256

from oddsmith.datasets.catalog import served_path
from oddsmith.display.parts import Text
from oddsmith.listings.model_call import FIRTH_PACKAGE
from oddsmith.r.cache import Cache
from oddsmith.ui.listing import show_listing
from oddsmith.ui.parts import show
from oddsmith.ui.r.mounts import run_button
from oddsmith.ui.r.sessions import Json, kept_file, public_file
from oddsmith.ui.workbench.predictions import second_upload
from oddsmith.ui.workbench.report import download_buttons, workbench_listing
from oddsmith.ui.workbench.sections import Tab
from oddsmith.ui.workbench.state import Bench, View

NO_FIRTH = (
    f"This script cannot run here: Firth's fit needs the package {FIRTH_PACKAGE}, which the R in "
    "your browser lacks. Download the script and run it in RStudio, after "
    f'install.packages("{FIRTH_PACKAGE}").'
)


def show_code(view: View) -> None:
    download_buttons(view)
    listing = workbench_listing(view)
    show_listing(listing, "bench-code", partial(_offer_run, view, listing.r))


def _offer_run(view: View, script: str) -> None:
    if f"{FIRTH_PACKAGE}::" in script and not Cache.chosen().holds([FIRTH_PACKAGE]):
        show([Text(NO_FIRTH, "note")], "bench-code-firth")
    else:
        run_button(script, _files(view))


def _files(view: View) -> list[Json]:
    files = [_data_file(view.bench)]
    if second := second_upload(view):
        files.append(kept_file([second.file.name], second.file.id))
    return files


def _data_file(bench: Bench) -> Json:
    """The script reads the file as it was saved, so R gets those very bytes."""
    names = [bench.data.reading.name]
    if bench.upload:
        return kept_file(names, bench.upload.file.id)
    read = served_path(bench.source).read_bytes
    digest = bench.data.memo.get("file digest", lambda: sha256(read()).hexdigest()[:16])
    return public_file(names, digest, read)


TAB = Tab("Code", {"Scripts": show_code})
