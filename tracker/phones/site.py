"""Answering the phones. All of it runs in the server's thread."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from hmac import compare_digest

from aiohttp import WSMsgType, web

from tracker.base import limits
from tracker.locations import resource
from tracker.phones import page
from tracker.phones.guard import Gate, Guard
from tracker.phones.page import Content
from tracker.text.language import LANGUAGES, Language

HEARTBEAT = 8
"""Seconds. A phone that misses one is dropped, and a page that hears none for two says that it is out of date."""
_FILES = {
    "page.css": (("phones", "page.css"), "text/css"),
    "page.js": (("phones", "page.js"), "text/javascript"),
    "icon.svg": (("icons", "app.svg"), "image/svg+xml"),
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' ws://{origin}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
"""Before 15.4, Safari does not count a WebSocket under 'self'."""


class Site:
    """Nothing is queued: each phone is sent the latest content whenever it is ready for one."""

    def __init__(
        self, key: str, language: str, counted: Callable[[int], object], failed: Callable[[Exception], object]
    ) -> None:
        self._key, self._language, self._counted, self._failed = key.encode(), language, counted, failed
        self._languages = {code: Language(code) for code in LANGUAGES}
        self._guard = Guard()
        self._phones: dict[str, tuple[asyncio.Event, asyncio.Transport]] = {}
        self._content = Content()
        self._views: dict[str, bytes] = {}
        self._stories: dict[str, asyncio.Task[bytes]] = {}

    async def serve(self, listener: socket.socket, until: asyncio.Event) -> None:
        quiet = logging.Logger("phones", logging.CRITICAL)  # A stranger's bad request is no fault of ours.
        handler = web.Server(
            self._answer, logger=quiet, access_log=None, max_line_size=1_024, max_headers=50, lingering_time=0
        )
        server = await asyncio.get_running_loop().create_server(lambda: Gate(self._guard, handler), sock=listener)
        await until.wait()
        server.close()
        self._guard.drop_all()
        await asyncio.sleep(0)

    def show(self, content: Content) -> None:
        self._content, self._views, self._stories = content, {}, {}
        for changed, _ in self._phones.values():
            changed.set()

    def _view(self, code: str) -> bytes:
        if code not in self._views:
            self._views[code] = page.view_json(self._content, self._languages[code])
        return self._views[code]

    def _language_of(self, request: web.BaseRequest) -> str:
        """The first of the phone's that we have, or else the table's."""
        wanted = (request.query.get("lang", ""), *request.headers.get("Accept-Language", "").lower().split(","))
        return next((each.strip()[:2] for each in wanted if each.strip()[:2] in LANGUAGES), self._language)

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            response = await self._route(request)
        except web.HTTPException as refusal:
            response = web.Response(status=refusal.status, text=refusal.reason)
        except ConnectionError:
            response = web.Response(status=400)
        except Exception as error:
            self._failed(error)
            response = web.Response(status=500)
        if not response.prepared:
            host, port, *_ = request.transport.get_extra_info("sockname") if request.transport else ("", 0)
            response.headers.setdefault("Cache-Control", "no-store")
            response.headers["Content-Security-Policy"] = _POLICY.format(
                origin=f"{'*' if ':' in host else host}:{port}"
            )
            response.headers["X-Content-Type-Options"] = "nosniff"
            response.headers["Referrer-Policy"] = "no-referrer"
            response.headers["Server"] = "tracker"
            response.force_close()
        return response

    async def _route(self, request: web.BaseRequest) -> web.StreamResponse:
        if not self._guard.allows_request(request.remote or ""):
            raise web.HTTPTooManyRequests
        key, slash, name = request.rel_url.raw_path[1:].partition("/")
        if not compare_digest(key.encode(errors="replace"), self._key):
            text = page.refusal_text(self._languages[self._language_of(request)])
            return web.Response(status=404, text=text)
        if request.method not in ("GET", "HEAD"):
            return web.Response(status=405, headers={"Allow": "GET, HEAD"})
        if request.body_exists:
            return web.Response(status=413)
        code = self._language_of(request)
        if not slash:
            return web.Response(status=302, headers={"Location": f"/{key}/"})
        if name == "live":
            return await self._follow(request, code)
        if name.startswith("portraits/") and (picture := self._content.portraits.get(name[10:].removesuffix(".jpg"))):
            return web.Response(
                body=picture, content_type="image/jpeg", headers={"Cache-Control": "private, max-age=43200"}
            )
        if name in _FILES:
            body, kind = resource(*_FILES[name][0]).read_bytes(), _FILES[name][1]
        elif name == "":
            body, kind = page.html(self._languages[code]), "text/html"
        elif name == "view.json":
            body, kind = self._view(code), "application/json"
        elif name == "story.json":
            if code not in self._stories:
                self._stories[code] = asyncio.create_task(
                    asyncio.to_thread(page.story_json, self._content, self._languages[code])
                )
            body, kind = await asyncio.shield(self._stories[code]), "application/json"
        else:
            raise web.HTTPNotFound
        return web.Response(body=body, content_type=kind, charset="utf-8")

    async def _follow(self, request: web.BaseRequest, code: str) -> web.StreamResponse:
        """A page names itself, so that coming back from sleep takes its old place rather than a second one."""
        name, transport = request.query.get("phone") or f"{id(request)} unnamed", request.transport
        if transport is None or (name not in self._phones and len(self._phones) >= limits.PHONES):
            raise web.HTTPServiceUnavailable
        channel = web.WebSocketResponse(
            heartbeat=HEARTBEAT, compress=False, max_msg_size=128, writer_limit=16_384, timeout=1
        )
        if not channel.can_prepare(request):
            raise web.HTTPUpgradeRequired
        if name in self._phones:
            self._phones[name][1].abort()
        self._phones[name] = phone = (asyncio.Event(), transport)
        try:
            await channel.prepare(request)
            self._guard.let_stay(transport)
            self._counted(len(self._phones))
            pushing = asyncio.create_task(self._push(channel, phone[0], code))
            try:
                await channel.receive()  # Whatever a phone says ends its connection.
            finally:
                pushing.cancel()
        finally:
            transport.abort()
            if self._phones.get(name) is phone:
                del self._phones[name]
                self._counted(len(self._phones))
        return channel

    async def _push(self, channel: web.WebSocketResponse, changed: asyncio.Event, code: str) -> None:
        """The empty heartbeat keeps its own time, whatever the GM does unseen."""
        loop, sent = asyncio.get_running_loop(), b""
        beat = loop.time() + HEARTBEAT
        try:
            while True:
                changed.clear()
                if (view := self._view(code)) != sent:
                    await channel.send_frame(sent := view, WSMsgType.TEXT)
                elif loop.time() >= beat:
                    beat = loop.time() + HEARTBEAT
                    await channel.send_str("")
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(beat):
                        await changed.wait()
        except ConnectionError:
            pass
        except Exception as error:
            self._failed(error)
