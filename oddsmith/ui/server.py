"""Start-up and housekeeping for a server that a whole class shares."""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache
from types import ModuleType
from typing import Any

import pyarrow as pa
from starlette.middleware import Middleware
from streamlit import config, net_util
from threadpoolctl import threadpool_limits

from oddsmith.datasets.upload_cache import give_back_memory, upload_cache
from oddsmith.r.first_start import install_in_background
from oddsmith.ui.assets import CompressedAssets
from oddsmith.ui.live.routes import rooms_open
from oddsmith.ui.r.serving import RFiles
from oddsmith.ui.warming import warm_up

MIDDLEWARE = [Middleware(RFiles), Middleware(CompressedAssets)]
TIDYING_SECONDS = 55


def patch(module: ModuleType, name: str, wrap: Callable[[Any], Any]) -> None:
    """Replaces a function inside Streamlit. If it is gone, the app does not start."""
    setattr(module, name, wrap(getattr(module, name)))


# Streamlit would ask an outside service for the machine's public address; no setting stops it.
patch(net_util, "get_external_ip", lambda _: lambda: None)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # Students already keep the cores busy; threads within one fit would only fight over them.
    threadpool_limits(1)
    # Every rerun would search all of Streamlit's options for each part of the theme.
    patch(config, "get_options_for_section", cache)
    # Arrow's own allocator keeps what a finished thread has freed, and every rerun is a thread.
    pa.set_memory_pool(pa.system_memory_pool())
    await asyncio.to_thread(warm_up)
    install_in_background()
    # What is loaded by now stays, so later collections need not look at it.
    gc.collect()
    gc.freeze()
    # Tidying collects regularly, so Python need not stop to do it in mid-rerun.
    gc.set_threshold(20_000, 20, 100)
    tidying = asyncio.create_task(_tidy())
    async with rooms_open():
        yield
    tidying.cancel()


async def _tidy() -> None:
    while True:
        await asyncio.sleep(TIDYING_SECONDS)
        upload_cache().drop_idle()
        gc.collect()
        await asyncio.to_thread(give_back_memory)
