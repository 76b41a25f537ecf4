"""Limits on what anyone on the network can ask of the laptop, whether or not they have the key."""

import asyncio
import time
from collections.abc import Callable
from typing import cast

CONNECTIONS, CONNECTIONS_EACH = 200, 100
"""In all, which stays under the 256 open files that macOS allows; and from one address."""
BURST, RATE = 1_000, 100
"""Requests from one address: at once, as a crowd's portraits need, and then each second."""
PATIENCE = 10
"""Seconds for a request to arrive and its answer to be taken."""
_ADDRESSES = 1_000


class Guard:
    def __init__(self) -> None:
        self._open: dict[asyncio.Transport, tuple[str, asyncio.TimerHandle]] = {}
        self._allowances: dict[str, tuple[float, float]] = {}

    def admits(self, transport: asyncio.Transport) -> bool:
        for closed in [each for each in self._open if each.is_closing() and not each.get_write_buffer_size()]:
            self._open.pop(closed)[1].cancel()
        address = (transport.get_extra_info("peername") or ("",))[0]
        if (
            len(self._open) >= CONNECTIONS
            or sum(each == address for each, _ in self._open.values()) >= CONNECTIONS_EACH
        ):
            return False
        self._open[transport] = (address, asyncio.get_running_loop().call_later(PATIENCE, transport.abort))
        return True

    def let_stay(self, transport: asyncio.Transport) -> None:
        self._open[transport][1].cancel()

    def allows_request(self, address: str) -> bool:
        now = time.monotonic()
        left, then = self._allowances.pop(address, (BURST, now))
        left = min(left + (now - then) * RATE, BURST)
        self._allowances[address] = (left - 1 if left >= 1 else left, now)
        if len(self._allowances) > _ADDRESSES:
            del self._allowances[next(iter(self._allowances))]
        return left >= 1

    def drop_all(self) -> None:
        for transport, (_, timer) in self._open.items():
            timer.cancel()
            transport.abort()


class Gate(asyncio.Protocol):
    """Hands a new connection to the web server, or drops it."""

    def __init__(self, guard: Guard, server: Callable[[], asyncio.Protocol]) -> None:
        self._guard, self._server = guard, server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        stream = cast(asyncio.Transport, transport)
        if self._guard.admits(stream):
            stream.set_protocol(protocol := self._server())
            protocol.connection_made(stream)
        else:
            stream.abort()
