"""A slow connection on loopback, and a host of plain files that compresses them, as GitHub Pages does."""

import asyncio
import contextlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

BYTES_A_SECOND = 1.6e6 / 8
ROUND_TRIP = 0.15
PACKET = 2920


class SlowLink:
    """A proxy before a port. All its connections share the rate, in turns. Opening one takes a round trip."""

    def __init__(self, port):
        self.port, self.downloaded = port, 0
        self._free_at = {"up": 0.0, "down": 0.0}
        self._started = threading.Event()

    def __enter__(self):
        threading.Thread(target=asyncio.run, args=[self._serve()], daemon=True).start()
        self._started.wait()
        return self

    def __exit__(self, *_error):
        self._loop.call_soon_threadsafe(self._stop.set)

    async def _serve(self):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        self._started.set()
        await self._stop.wait()
        server.close()

    async def _connect(self, from_client, to_client):
        with contextlib.suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(ROUND_TRIP)
            from_host, to_host = await asyncio.open_connection("127.0.0.1", self.port)
            await asyncio.gather(self._carry(from_client, to_host, "up"), self._carry(from_host, to_client, "down"))

    async def _carry(self, reader, writer, way):
        loop = self._loop
        while not writer.is_closing() and (packet := await reader.read(PACKET)):
            sent = self._free_at[way] = max(self._free_at[way], loop.time()) + len(packet) / BYTES_A_SECOND
            self.downloaded += len(packet) * (way == "down")
            loop.call_at(sent + ROUND_TRIP / 2, lambda it=packet: writer.is_closing() or writer.write(it))
            # The next packet is queued early, so that waking late leaves the line no less busy.
            await asyncio.sleep(sent - loop.time() - PACKET / BYTES_A_SECOND)
        await asyncio.sleep(ROUND_TRIP)
        writer.close()


class _Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if not file.is_file():
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Cache-Control", "max-age=600")
        if (compressed := Path(f"{file}.gz")).is_file():
            self.send_header("Content-Encoding", "gzip")
            file = compressed
        self.send_header("Content-Length", str(file.stat().st_size))
        self.end_headers()
        self.wfile.write(file.read_bytes())

    def handle(self):
        with contextlib.suppress(ConnectionError):  # Browsers hang up whenever they like.
            super().handle()

    def log_message(self, *_line):
        pass


@contextlib.contextmanager
def static_host(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield host.server_port
        host.shutdown()
