"""A link and a QR code that open the same thing on another device."""

from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import segno

from oddsmith.ui.store.buttons import pressed

LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")
LOCAL_ONLY = (
    "This address works only on this computer. For a class, start Oddsmith with --host 0.0.0.0 "
    "and open the network address that it prints."
)


def share_button(parameters: Mapping[str, object]) -> None:
    if not (press := pressed("Share", "tertiary")):
        return
    link = f"{press.address}?{urlencode(parameters, doseq=True)}"
    notes = [LOCAL_ONLY] * (urlsplit(link).hostname in LOCAL_HOSTS)
    try:
        code = segno.make_qr(link).png_data_uri(scale=6)
    except segno.DataOverflowError:
        code, notes = "", ["This link is too long for a QR code.", *notes]
    press.reply(share={"link": link, "code": code, "note": " ".join(notes)})
