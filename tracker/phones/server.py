"""The thread that serves the page. The window only ever hands it a content, and waits for it only to stop."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from threading import Thread

from tracker.phones.page import Content


class Server:
    """`counted` and `failed` are called from the server's thread."""

    def __init__(
        self,
        listener: socket.socket,
        key: str,
        language: str,
        content: Content,
        counted: Callable[[int], object],
        failed: Callable[[Exception], object],
    ) -> None:
        self.port: int = listener.getsockname()[1]
        self._listener, self._content, self._failed = listener, content, failed
        self._loop, self._stopping = asyncio.new_event_loop(), asyncio.Event()
        self._show: Callable[[Content], None] | None = None
        self._thread = Thread(target=self._run, args=(key, language, counted), name="phones", daemon=True)
        self._thread.start()

    def show(self, content: Content) -> None:
        self._content = content
        self._loop.call_soon_threadsafe(self._show_latest)

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()
        self._loop.close()

    def _show_latest(self) -> None:
        if self._show is not None:
            self._show(self._content)

    def _run(self, key: str, language: str, counted: Callable[[int], object]) -> None:
        try:
            from tracker.phones.site import Site  # aiohttp takes a third of a second to load.

            site = Site(key, language, counted, self._failed)
            self._show = site.show
            self._show_latest()
            self._loop.run_until_complete(self._serve(site.serve(self._listener, self._stopping)))
        except Exception as error:
            self._failed(error)
        finally:
            self._listener.close()

    async def _serve(self, serving: Awaitable[None]) -> None:
        await serving
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
