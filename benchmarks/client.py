"""A stand-in for a student's browser, speaking Streamlit's own websocket protocol."""

import asyncio
import json
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from secrets import token_hex
from typing import Any

import requests
from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.tab import Message, Tab
from oddsmith.ui.assets import FIRST_VISIT
from oddsmith.ui.store.connection import COOKIE

PATIENCE_SECONDS = 60
# As in sync.js.
REPEAT_SECONDS = 1
UNASKED = "a rerun that the page itself starts"


@dataclass
class Tally:
    """`reruns` holds when each began and how many milliseconds it took, with the kind of action."""

    reruns: list[tuple[float, float, str]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    files_sent_again: int = 0


@dataclass
class Profile:
    """What a browser keeps from one visit to the next. `files` are by id."""

    stored: dict[str, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Element:
    """`data` is what Python gave a component."""

    kind: str
    proto: Any
    path: tuple[int, ...]
    data: dict[str, Any] = field(default_factory=dict)


class Client:
    def __init__(
        self, url: str, tally: Tally, profile: Profile, patience: float = PATIENCE_SECONDS
    ) -> None:
        self.url, self.tally, self.profile, self.patience = url, tally, profile, patience
        self.http = requests.Session()
        self.http.trust_env = False
        self.page, self.page_hash, self.query = "", "", ""
        self.elements: dict[tuple[int, ...], Element] = {}
        self._news: list[Message] = []
        self._tab = Tab(profile.stored, self._news.append)
        self._inbox = ""
        self._is_running = False
        self._sending: dict[str, asyncio.Task[None]] = {}
        self._states: dict[str, WidgetState] = {}
        self._cached: dict[str, ForwardMsg] = {}
        self._sent_cached: dict[str, ForwardMsg] = {}
        self._socket: ClientConnection

    async def arrive(self) -> None:
        if self.profile.stored:
            self.http.cookies.set(COOKIE, "1")
        await asyncio.to_thread(self._download)
        cookies = self.http.cookies
        self._socket = await connect(
            f"ws{self.url.removeprefix('http')}/_stcore/stream",
            subprotocols=[Subprotocol("streamlit")],
            additional_headers={"Cookie": "; ".join(f"{k}={v}" for k, v in cookies.items())},
            max_size=None,
            open_timeout=self.patience,
            ping_interval=None,
            proxy=None,
        )

    def _download(self) -> None:
        for path in ("", "_stcore/health", *FIRST_VISIT):
            with self.http.get(f"{self.url}/{path}", stream=True, timeout=self.patience) as reply:
                reply.raise_for_status()
                reply.raw.read()

    async def leave(self) -> None:
        self._tab.close()
        await self._socket.close()
        self.http.close()

    def find(self, kind: str, label: str = "") -> list[Element]:
        found = (element for _, element in sorted(self.elements.items()) if element.kind == kind)
        name = {"bidi_component": "component_name", "tabs": "id"}.get(kind, "label")
        return [element for element in found if label in getattr(element.proto, name)]

    def parts(self, part: str) -> list[Element]:
        """Those that start.js draws."""
        return [each for each in self.find("bidi_component") if each.data.get("part") == part]

    async def open(self, action: str, page: str, query: str = "") -> None:
        self.page, self.page_hash, self.query, self._states = page, "", query, {}
        await self._act(action, self._request())

    async def change(self, action: str, element: Element, **value: Any) -> None:
        self._states[element.proto.id] = WidgetState(id=element.proto.id, **value)
        await self._act(action, self._request())

    async def press(self, action: str, button: Element) -> None:
        """For Streamlit's buttons and for those of button.js."""
        if button.kind == "button":
            click = WidgetState(id=button.proto.id, trigger_value=True)
            await self._act(action, self._request(click))
        else:
            self._tab.request(button=button.data["name"], address=f"{self.url}/{self.page}")
            await self._act(action)

    async def store(self, action: str, values: dict[str, Any]) -> None:
        """Writes to the browser's storage, and tells the server if that changed anything."""
        for key, value in values.items():
            self._tab.put(key, json.dumps(value, separators=(",", ":")))
        self._tab.tell()
        if self._news:
            await self._act(action)

    async def answer(self, action: str, form: Element, text: str) -> None:
        """As answer.js does."""
        entry = {"id": token_hex(6), "at": _now(), "kind": "answer", "text": text}
        await self.store(action, {form.data["prefix"] + entry["id"]: entry | form.data["where"]})

    async def upload(self, action: str, name: str, content: bytes) -> None:
        """As picker.js does."""
        picker, file_id = self.parts("picker")[0].data, token_hex(16)
        self.profile.files[file_id] = content
        await self._put(file_id, content)
        record = {"id": file_id, "name": name, "size": len(content), "at": _now()}
        record |= {"use": picker["name"], "is_stored": True}
        await self.store(action, {picker["records"] + file_id: record, picker["pick"]: file_id})

    async def _put(self, file_id: str, content: bytes) -> None:
        address = f"{self.url}/_oddsmith/files/{file_id}"
        # An idle connection can close as it is reused. The page then waits to be asked again too.
        with suppress(requests.ConnectionError):
            reply = await asyncio.to_thread(self.http.put, address, content, timeout=self.patience)
            reply.raise_for_status()

    def _request(self, *triggers: WidgetState) -> bytes:
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.query_string = self.page, self.query
        state.page_script_hash = self.page_hash
        state.cached_message_hashes.extend(self._cached)
        self._sent_cached |= self._cached
        state.widget_states.widgets.extend([*self._states.values(), *triggers])
        return request.SerializeToString()

    async def _act(self, action: str, request: bytes | None = None) -> None:
        """Goes on until the page is at rest. A run that is cut short counts with the next."""
        start = time.monotonic()
        deadline = start + 10 * self.patience
        if request:
            await self._socket.send(request)
        await self._run_to_the_end()
        while True:
            self.tally.reruns.append((start, 1000 * (time.monotonic() - start), action))
            if self._tab.is_answered:
                break
            if (start := time.monotonic()) > deadline:
                raise TimeoutError("The server never answered the page's news.")
            action = UNASKED
            await self._run_to_the_end(may_be_dropped=True)
        await asyncio.gather(*self._sending.values())
        on_page = {getattr(element.proto, "id", "") for element in self.elements.values()}
        self._states = {key: state for key, state in self._states.items() if key in on_page}
        self._sending, self._sent_cached = {}, {}
        kept = {key.rpartition("/")[2] for key in self.profile.stored}
        self.profile.files = {name: raw for name, raw in self.profile.files.items() if name in kept}

    async def _run_to_the_end(self, may_be_dropped: bool = False) -> None:
        while True:
            while self._news:
                event = json.dumps([{"event": "news", "value": self._news.pop(0)}])
                news = WidgetState(id=self._inbox, json_trigger_value=event)
                await self._socket.send(self._request(news))
            is_idle = may_be_dropped and not self._is_running
            try:
                async with asyncio.timeout(REPEAT_SECONDS if is_idle else self.patience):
                    raw = await self._socket.recv(decode=False)
            except TimeoutError:
                if not is_idle:
                    raise
                self._tab.tell(anyway=True)
                may_be_dropped = False
                continue
            if self._take(ForwardMsg.FromString(raw)):
                return

    def _take(self, message: ForwardMsg) -> bool:
        """Gives whether the run has reached its end."""
        path = tuple(message.metadata.delta_path)
        if message.metadata.cacheable and not message.ref_hash:
            self._cached[message.hash] = message
            if len(self._cached) > 8:
                del self._cached[next(iter(self._cached))]
        if message.ref_hash:
            message = self._sent_cached[message.ref_hash]
        match message.WhichOneof("type"):
            case "new_session":
                self.elements, self._is_running = {}, True
            case "navigation":
                self.page_hash = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                self._draw(kind, getattr(message.delta.new_element, kind), path)
            case "delta" if message.delta.add_block.HasField("tab_container"):
                self._draw("tabs", message.delta.add_block.tab_container, path)
            case "script_finished":
                self._is_running = False
                return message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
        return False

    def _draw(self, kind: str, proto: Any, path: tuple[int, ...]) -> None:
        data = json.loads(proto.json or "{}") if kind == "bidi_component" else {}
        self.elements[path] = Element(kind, proto, path, data)
        if kind == "exception" or (kind == "alert" and "went wrong" in proto.body):
            self.tally.errors.append(f"{self.page}?{self.query}: {proto}")
        elif kind == "bidi_component" and proto.component_name == "oddsmith_store":
            self._inbox = _make_trigger_id(proto.id, "events")
        elif data.get("part") == "letter":
            for file_id in self._tab.read(data):
                self._send_again(file_id)

    def _send_again(self, file_id: str) -> None:
        if earlier := self._sending.get(file_id):
            if not earlier.done():
                return
            earlier.result()
        self.tally.files_sent_again += 1
        content = self.profile.files[file_id]
        self._sending[file_id] = asyncio.create_task(self._put(file_id, content))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")
