"""The address and the QR code by which phones join. Neither holds the instructor's secret."""

from urllib.parse import urlsplit

import segno
import streamlit as st
from streamlit import net_util

from oddsmith.live.asking.kinds import View
from oddsmith.live.refusals import unreadable
from oddsmith.ui.sharing import LOCAL_HOSTS, LOCAL_ONLY

EVERY_INTERFACE = ("0.0.0.0", "::")
LONGEST_ADDRESS = 500


def invitation(home: str, code: str) -> View:
    """`home` is the app's address in the instructor's browser."""
    try:
        address = urlsplit(f"{home[:LONGEST_ADDRESS]}join")
        host, port = address.hostname, address.port
    except ValueError:
        raise unreadable() from None
    # On her own laptop she is at localhost, which on a phone is the phone.
    is_served_widely = st.get_option("server.address") in EVERY_INTERFACE
    if host in (*LOCAL_HOSTS, *EVERY_INTERFACE) and is_served_widely:
        host = net_util.get_internal_ip() or host
        address = address._replace(netloc=f"{host}:{port}" if port else f"{host}")
    link = f"{address.geturl()}?room={code}"
    return {
        "address": address.geturl().removeprefix("http://"),
        "link": link,
        "picture": segno.make_qr(link).png_data_uri(scale=8, border=2),
        "note": LOCAL_ONLY * (host in LOCAL_HOSTS),
    }
