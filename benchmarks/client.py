"""Just enough of an HTTP and a WebSocket client, for loopback. A full one costs more than the server it measures."""

import asyncio
import itertools
import json
import re
import struct
import time

from pydantic_core import from_json

HOST = "127.0.0.1"
_LENGTH = re.compile(rb"content-length: (\d+)")
_TEXT, _CLOSE, _PING, _PONG = 1, 8, 9, 10
_TRY_AGAIN_LATER = struct.pack("!H", 1013)


class BusyError(ConnectionError):
    """The server asked to be tried again later."""


class _Connection(asyncio.Protocol):
    def __init__(self):
        self.closed = self._is_busy = False
        self.on_close = lambda: None
        self._unread = b""
        self._awaited = asyncio.get_running_loop().create_future()

    @classmethod
    async def _connect(cls, port, *arguments):
        _, connection = await asyncio.get_running_loop().create_connection(lambda: cls(*arguments), HOST, port)
        return connection

    def connection_made(self, transport):
        self._transport = transport

    def connection_lost(self, _error):
        self.closed = True
        self.on_close()
        self._settle(None)

    def _settle(self, value):
        if not self._awaited.done():
            self._awaited.set_result(value)

    async def _exchange(self, request):
        self._awaited = asyncio.get_running_loop().create_future()
        if not self.closed:
            self._transport.write(request)
            if answer := await self._awaited:
                return answer
        raise BusyError if self._is_busy else ConnectionResetError("The server hung up.")


class Http(_Connection):
    """One kept-alive connection, for one request at a time."""

    @classmethod
    async def open(cls, port):
        return await cls._connect(port)

    async def ask(self, method, path, body=None, token=""):
        """The answer's status and body."""
        text = "" if body is None else json.dumps(body)
        return await self._exchange(
            f"{method} {path} HTTP/1.1\r\nHost: {HOST}\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()
        )

    async def json(self, method, path, body=None, token=""):
        """The answer to a request that must succeed."""
        status, answer = await self.ask(method, path, body, token)
        if status not in (200, 201):
            raise (BusyError if status == 503 else RuntimeError)(f"{path} answered {status}: {answer.decode()}")
        return from_json(answer)

    def close(self):
        self._transport.close()

    def data_received(self, data):
        self._unread += data
        head, whole, body = self._unread.partition(b"\r\n\r\n")
        if whole and len(body) == int(_LENGTH.search(head)[1]):
            self._unread = b""
            self._settle((int(head[9:12]), body))


class Socket(_Connection):
    """Gives each message's bytes to `hear`."""

    def __init__(self, hear, first):
        super().__init__()
        self._hear, self._first = hear, first
        self.bytes_heard = 0
        self._upgraded = False
        self.heard_at = time.perf_counter()

    @classmethod
    async def open(cls, port, path, hear, first=None):
        """Returns once a message has come. `first` is sent as soon as the socket is open."""
        socket = await cls._connect(port, hear, first)
        await socket._exchange(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        return socket

    def say(self, message):
        self._send(_TEXT, json.dumps(message).encode())

    def close(self):
        self._send(_CLOSE, struct.pack("!H", 1000))
        self._transport.close()

    def data_received(self, data):
        self._unread += data
        self.bytes_heard += len(data)
        if not self._upgraded and b"\r\n\r\n" in self._unread:
            head, _, self._unread = self._unread.partition(b"\r\n\r\n")
            self._upgraded = head.startswith(b"HTTP/1.1 101")
            if not self._upgraded:
                self._transport.close()
            elif self._first:
                self.say(self._first)
        while self._upgraded and (frame := self._next_frame()):
            kind, payload = frame
            if kind == _TEXT:
                self.heard_at = time.perf_counter()
                self._hear(payload)
                self._settle(True)
            elif kind == _PING:
                self._send(_PONG, payload)
            elif kind == _CLOSE:
                self._is_busy = payload.startswith(_TRY_AGAIN_LATER)
                self.close()

    def _next_frame(self):
        unread = self._unread
        if len(unread) < 2:
            return None
        start = {126: 4, 127: 10}.get(unread[1], 2)
        end = start + (unread[1] if start == 2 else int.from_bytes(unread[2:start]))
        if len(unread) < end:
            return None
        self._unread = unread[end:]
        return unread[0] & 15, unread[start:end]

    def _send(self, kind, payload):
        """A mask of zeros leaves the bytes as they are."""
        length = bytes([128 | len(payload)]) if len(payload) < 126 else struct.pack("!BH", 254, len(payload))
        if not self._transport.is_closing():
            self._transport.write(bytes([128 | kind]) + length + bytes(4) + payload)


class Page:
    """A tab's one socket, with its subscriptions. Each message's bytes go to its subscription's `hear`."""

    def __init__(self):
        self.pongs = 0
        self._hearers, self._ids, self._awaited = {}, itertools.count(1), {}

    @classmethod
    async def open(cls, port):
        page = cls()
        page.socket = await Socket.open(port, "/api/page/live", page._hear, {"ping": True})
        page.socket.on_close = page._give_up
        return page

    async def subscribe(self, hear, **request):
        """The subscription's id, once its first message has come."""
        number = next(self._ids)
        self._hearers[number] = hear
        answer = await self._ask(number, {"id": number, **request})
        if b'"refused"' in answer[:30]:
            raise (BusyError if b"busy" in answer else RuntimeError)(f"A subscription got {answer.decode()}")
        return number

    def unsubscribe(self, number):
        del self._hearers[number]
        self.socket.say({"id": number})

    async def act(self, number, action):
        """The change that it made, or None if the page would now ask the public route."""
        return from_json(await self._ask("acted", {"id": number, "action": action})).get("data")

    async def _ask(self, key, message):
        self._awaited[key] = answer = asyncio.get_running_loop().create_future()
        self.socket.say(message)
        if self.socket.closed:
            self._give_up()
        return await answer

    def _give_up(self):
        for answer in self._awaited.values():
            if not answer.done():
                answer.set_exception(ConnectionResetError("The server closed a socket."))

    def _hear(self, message):
        if message == b'{"pong":true}':
            self.pongs += 1
            return
        number = int(message[6 : message.index(b",")])
        if number in self._hearers and b'"data"' in message[:30]:
            self._hearers[number](message)
        answer = self._awaited.pop("acted" if b'"acted"' in message[-15:] else number, None)
        if answer and not answer.done():
            answer.set_result(message)
