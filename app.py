"""Oddsmith. Start it with `oddsmith`, or with `streamlit run app.py`."""

import streamlit as st

from oddsmith.ui import routes, server, shell
from oddsmith.ui.live import routes as live_routes


def main() -> None:
    shell.run()


app = st.App(
    main,
    lifespan=server.lifespan,
    routes=[*routes.ROUTES, *live_routes.ROUTES],
    middleware=server.MIDDLEWARE,
    on_script_error=shell.apologise,
)
