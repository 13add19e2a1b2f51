"""Buttons that act on the page as it is after the click.

A click travels behind whatever was typed before it, and is answered by the run that has both.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from oddsmith.basics.errors import InputError
from oddsmith.datasets.upload_cache import upload_cache
from oddsmith.ui.store.connection import mount, replica

Look = Literal["primary", "secondary", "tertiary"]


@dataclass(frozen=True)
class Press:
    """`address` is the page's, as the browser has it, without its query.

    `details` is all that the browser sent.
    """

    id: str
    address: str
    details: dict[str, str]

    def reply(self, **reply: Any) -> None:
        """button.js lists what a reply can hold."""
        replica().reply(self.id, **reply)


def pressed(label: str, look: Look = "secondary", name: str = "") -> Press | None:
    """`name` is needed where the label alone does not say which button this is."""
    name = name or label
    mount("button", name, "content", label=label, look=look)
    return asked(name)


def asked(name: str) -> Press | None:
    """A request of this name, from a button or from another of our parts."""
    found = ((key, each) for key, each in replica().requests.items() if each["button"] == name)
    return next((Press(key, each.get("address", ""), each) for key, each in found), None)


def hand_over(press: Press, content: str | bytes, file_name: str, note: str = "") -> None:
    raw = content.encode() if isinstance(content, str) else content
    press.reply(download={"id": upload_cache().add(raw), "name": file_name}, note=note)


def download_button(
    label: str, make: Callable[[], str | bytes], file_name: str, look: Look = "secondary"
) -> None:
    """`make` can raise an InputError, which is shown at the button."""
    if press := pressed(label, look):
        try:
            hand_over(press, make(), file_name)
        except InputError as error:
            press.reply(note=str(error))
