"""Start-up and housekeeping for a server that a whole class shares."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from streamlit import config, net_util, runtime
from streamlit.runtime.state import SessionState
from threadpoolctl import threadpool_limits

from oddsmith.limits import MAX_BYTES
from oddsmith.ui.assets import CompressedAssets
from oddsmith.ui.warming import warm_up

MIDDLEWARE = [Middleware(CompressedAssets)]
# A sweep holds up everyone, so it is as rare as dropping uploads within three minutes allows.
LONGEST_SWEEP_SECONDS = 55

# Streamlit would ask an outside service for the machine's public address; no setting stops it.
net_util.get_external_ip = lambda: None  # type: ignore[assignment]
# Starlette would move any upload over 1 MB into a temporary file.
MultiPartParser.spool_max_size = 2 * MAX_BYTES


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # Students already keep the cores busy; threads within one fit would only fight over them.
    threadpool_limits(1)
    # Every rerun would search all of Streamlit's options for each part of the theme.
    config.get_options_for_section = cache(config.get_options_for_section)
    await asyncio.to_thread(warm_up)
    # What is loaded by now stays, so later collections need not look at it.
    gc.collect()
    gc.freeze()
    # The sweep below collects regularly, so Python need not stop to do it in mid-rerun.
    gc.set_threshold(20_000, 20, 100)
    sweeping = asyncio.create_task(_release_departed_visitors())
    yield
    sweeping.cancel()


async def _release_departed_visitors() -> None:
    """Streamlit drops a departed visitor's uploads only when the next visitor leaves."""
    pause = min(max(st.get_option("server.disconnectedSessionTTL"), 1), LONGEST_SWEEP_SECONDS)
    while True:
        await asyncio.sleep(pause)
        sessions: Any = runtime.get_instance()._session_mgr
        with sessions._storage_lock:
            expired = sessions._session_storage._cache.expire()
        for _, departed in expired:
            departed.session.shutdown()
            departed.session._fragment_storage.clear()
            # Streamlit's own loop keeps hold of the last session that it served.
            departed.session._session_state = SessionState()
        gc.collect()
