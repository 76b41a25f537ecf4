"""The page's address: where it listens, and the key that every request must carry."""

import base64
import errno
import os
import re
import socket
from ipaddress import ip_address
from typing import NamedTuple

from tracker.base.refusal import Refusal

USUAL_PORT = 8626
_NEXT_PORTS = 20


class Place(NamedTuple):
    host: str = ""
    """Empty for that of the likeliest network."""
    port: int = USUAL_PORT


def read_place(text: str) -> Place:
    """`ADDRESS:PORT`, or nothing."""
    if not text:
        return Place()
    host, _, port = text.rpartition(":")
    host = "127.0.0.1" if host == "localhost" else host.strip("[]")
    try:
        place = Place(host and str(ip_address(host)), int(port))
    except ValueError:
        raise Refusal("bad_address", value=text) from None
    if not 0 <= place.port <= 65_535:
        raise Refusal("bad_address", value=text)
    return place


def new_key() -> str:
    """80 random bits, in letters that can be typed on a phone."""
    return base64.b32encode(os.urandom(10)).decode().lower()


def is_key(text: str) -> bool:
    return re.fullmatch("[a-z2-7]{16}", text) is not None


def url(host: str, port: int, key: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/{key}/"


def listen(host: str, port: int) -> socket.socket:
    """If the port is taken, the next ones are tried in order, so that next week's is likely to be the same."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = [*range(port, min(port + _NEXT_PORTS, 65_535) + 1)] if port else []
    while True:
        try:
            return socket.create_server((host, ports[0] if ports else 0), family=family, backlog=128)
        except OSError as error:
            if not ports or error.errno not in (errno.EADDRINUSE, errno.EACCES, 10_013):  # The last is Windows' EACCES.
                raise Refusal("cannot_listen", value=host, reason=os.strerror(error.errno or 0)) from None
            del ports[0]
