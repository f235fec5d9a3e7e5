"""A push service on loopback, which also speaks as much of Mozilla's protocol as Firefox needs."""

import asyncio
import base64
import contextlib
import json
import secrets
import socket
import threading
from collections import defaultdict

import http_ece
from aiohttp import web
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def _text(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class PushService:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}"
        self.posts = defaultdict(list)
        """By channel, the headers and body of each."""
        self.answers = {}
        """By channel: a status, "silence" or "endless". Any other gets 201."""
        self.channels = []
        """Those that Firefox has at present."""
        self._firefox = None

    def firefox_settings(self):
        return {
            "dom.push.serverURL": f"{self.url.replace('http', 'ws')}/",
            "dom.push.testing.allowInsecureServerURL": True,
            "dom.push.connection.enabled": True,
            "permissions.default.desktop-notification": 1,
            "alerts.useSystemBackend": False,
        }

    async def take(self, request):
        channel, body = request.match_info["channel"], await request.read()
        self.posts[channel].append((request.headers, body))
        if channel in self.channels:
            message = {"channelID": channel, "version": secrets.token_hex(8), "data": _text(body)}
            headers = {"encoding": request.headers["Content-Encoding"]}
            await self._firefox.send_json({"messageType": "notification", "headers": headers, **message})
        answer = self.answers.get(channel, 201)
        if answer == "endless":
            await web.StreamResponse(status=410).prepare(request)
        if isinstance(answer, str):
            await asyncio.Event().wait()
        return web.Response(status=answer, headers={"Location": f"{self.url}/push/redirected"})

    async def talk(self, request):
        self._firefox = link = web.WebSocketResponse(protocols=["push-notification"])
        await link.prepare(request)
        async for text in link:
            message = text.json()
            kind, channel = message.get("messageType"), message.get("channelID")
            answer = {"messageType": kind, "status": 200, "channelID": channel}
            if kind == "hello":
                await link.send_json({**answer, "uaid": "0" * 32, "use_webpush": True})
            elif kind == "register":
                self.channels.append(channel)
                await link.send_json({**answer, "pushEndpoint": f"{self.url}/push/{channel}"})
            elif kind == "unregister":
                self.channels.remove(channel)
                self.answers[channel] = 410
                await link.send_json(answer)
        return link


@contextlib.contextmanager
def push_service():
    loop = asyncio.new_event_loop()
    with socket.create_server(("127.0.0.1", 0)) as listener, contextlib.closing(loop):
        service, app = PushService(listener.getsockname()[1]), web.Application()
        app.add_routes([web.post("/push/{channel}", service.take), web.get("/", service.talk)])
        runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True)
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()

        def run(work):
            asyncio.run_coroutine_threadsafe(work, loop).result()

        try:
            run(runner.setup())
            run(web.SockSite(runner, listener).start())
            yield service
        finally:
            run(runner.cleanup())
            loop.call_soon_threadsafe(loop.stop)
            thread.join()


class Device:
    """A browser's side of one subscription."""

    def __init__(self, service):
        self.service, self.channel = service, secrets.token_hex(8)
        self.endpoint = f"{service.url}/push/{self.channel}"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.details = {"endpoint": self.endpoint, "p256dh": _text(point), "auth": _text(self._auth)}

    def attempt(self, visitor, **fields):
        body = {**self.details, "title": "Your turn", **fields}
        path = f"/api/page/tables/{visitor.table['id']}/subscription"
        headers = {**visitor.headers, "Content-Type": "application/json"}
        return visitor.http.put(path, content=json.dumps(body), headers=headers)

    def subscribe(self, visitor, **fields):
        answer = self.attempt(visitor, **fields)
        assert (answer.status_code, answer.text) == (204, "")
        return self

    @property
    def posts(self):
        return self.service.posts[self.channel]

    @property
    def notices(self):
        return [
            json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth)) for _, body in self.posts
        ]
