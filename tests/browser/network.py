"""A connection between the browser and the app that is slow, and can be cut."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress

from playwright.sync_api import expect

from tests.browser.driving import reconnecting

# The test server's, in place of Streamlit's two minutes.
SESSION_SECONDS = 1


class Network:
    def __init__(self, server, round_trip=0.1):
        self.server, self._delay = server, round_trip / 2
        self._is_up, self._ends = True, set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._join, "127.0.0.1", 0))
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _join(self, reader, writer):
        ends = [writer]
        with suppress(OSError, asyncio.CancelledError):
            if self._is_up:
                far = await asyncio.open_connection("127.0.0.1", self.server.port)
                ends.append(far[1])
                self._ends.update(ends)
                await asyncio.gather(self._carry(reader, far[1]), self._carry(far[0], writer))
        for end in ends:
            end.close()
            self._ends.discard(end)

    async def _carry(self, reader, writer):
        def deliver(data):
            if not writer.is_closing():
                writer.write(data)

        try:
            while data := await reader.read(1 << 16):
                self._loop.call_later(self._delay, deliver, data)
        finally:
            await asyncio.sleep(self._delay + 0.01)
            writer.close()

    async def _drop(self):
        self._is_up = False
        for end in list(self._ends):
            end.transport.abort()

    def drop(self):
        """Whatever is on its way is lost."""
        self._run(self._drop())

    @contextmanager
    def cut(self, page, restart=False):
        """For long enough that the server forgets the visitor."""
        with reconnecting(page):
            self.drop()
            expect(page.get_by_test_id("stApp")).not_to_have_attribute(
                "data-test-connection-state", "CONNECTED"
            )
            yield
            if restart:
                self.server.stop()
                self.server.start()
            else:
                time.sleep(SESSION_SECONDS + 0.3)
            self._is_up = True

    def interrupt(self, page, restart=False):
        with self.cut(page, restart):
            pass

    def close(self):
        async def finish():
            self._listener.close()
            await self._drop()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        self._run(finish())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
