"""Phones without a browser, written on plain sockets so that nothing is shared with the server."""

import http.client
import json
import socket
from urllib.parse import urlsplit

HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def place(url):
    parts = urlsplit(url)
    assert parts.hostname.startswith("127.")
    return parts.hostname, parts.port


def fetch(url, method="GET", body=None, **headers):
    """The response, with its `body` read. The path is sent as it is written."""
    connection = http.client.HTTPConnection(*place(url), timeout=20)
    try:
        connection.request(
            method, "/" + url.split("/", 3)[3], body, {k.replace("_", "-"): v for k, v in headers.items()}
        )
        response = connection.getresponse()
        response.body = response.read()
        return response
    finally:
        connection.close()


def view_of(url, **headers):
    return json.loads(fetch(url + "view.json", **headers).body)


def is_closed(url):
    with socket.socket() as probe:
        return probe.connect_ex(place(url)) != 0


class Phone:
    def __init__(self, url, name="", buffer=0):
        self.socket = socket.socket()
        if buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
        self.socket.settimeout(20)
        self.socket.connect(place(url))
        lines = [f"GET {urlsplit(url).path}live?phone={name} HTTP/1.1", "Host: tracker"]
        self.socket.sendall("\r\n".join([*lines, *map(": ".join, HANDSHAKE.items()), "", ""]).encode())
        head = b""
        while not head.endswith(b"\r\n\r\n"):
            head += self._read(1)
        self.status = int(head.split()[1])

    def _read(self, count):
        data = b""
        while len(data) < count:
            if not (more := self.socket.recv(count - len(data))):
                raise ConnectionResetError
            data += more
        return data

    def send(self, payload, opcode=1):
        self.socket.sendall(bytes([0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0]) + payload)

    def frame(self):
        """The next text, or nothing for a heartbeat."""
        first, length = self._read(2)
        payload = self._read(int.from_bytes(self._read(2 if length == 126 else 8)) if length > 125 else length)
        if first & 15 == 9:
            self.send(payload, 10)
        return payload if first & 15 == 1 else b""

    def receive(self):
        while not (payload := self.frame()):
            pass
        return payload

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()
