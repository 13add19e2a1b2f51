"""Installs what is lacking of R while the server is already at work."""

import threading
from functools import partial

from oddsmith.basics.settings import Settings
from oddsmith.r.cache import Cache
from oddsmith.r.installing import install, summary

_installing = threading.Event()
is_installing = _installing.is_set


def install_in_background() -> None:
    _installing.set()
    # Stopping the server must not wait for a download. The next start clears what it left.
    threading.Thread(target=_install, name="install R", daemon=True).start()


def _install() -> None:
    cache, say = Cache.chosen(), partial(print, flush=True)
    try:
        problems = install(cache, Settings.from_environment(), say)
    finally:
        _installing.clear()
    if problems or not cache.holds():
        say(*problems, summary(cache), sep="\n")
