"""The built page, or a site that `make site` built."""

import asyncio
import mimetypes
from pathlib import Path

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from omba.server.api.problems import problem
from omba.server.site import served_index

FOLDER = Path(__file__).with_name("page")
NOT_BUILT = "The page isn't built. In a checkout, run `make play`, or `npm ci && npm run build` in web/."

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_SITE_POLICY = f"{_POLICY}; script-src 'self' 'wasm-unsafe-eval'"
_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin", "Vary": "Accept-Encoding"}
# Windows takes types from its registry, where these are often wrong or missing.
_TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}


def is_built(site: Path | None = None) -> bool:
    return ((site or FOLDER) / "index.html").is_file()


def page_build(site: Path | None = None) -> str:
    try:
        return ((site or FOLDER) / "build.txt").read_text(encoding="utf-8").strip()
    except FileNotFoundError:
        return ""


def page_app(site: Path | None = None) -> ASGIApp:
    """Answers whatever no route has."""
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    files = _Page(site)

    async def page(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        elif "/api/" in scope["path"] or scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(404)
        elif is_built(site):
            await files(scope, receive, send)
        else:
            await problem("no_page", NOT_BUILT)(scope, receive, send)

    return page


class _Page(StaticFiles):
    def __init__(self, site: Path | None) -> None:
        super().__init__(directory=site or FOLDER, html=True, check_dir=False)
        self._is_site = site is not None

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if isinstance(response, FileResponse):
            response = await asyncio.to_thread(self._prepared, response, Headers(scope=scope))
        named_by_content = Path(path).parts[:1] == ("assets",)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if named_by_content else "no-cache"
        response.headers["Content-Security-Policy"] = _SITE_POLICY if self._is_site else _POLICY
        response.headers.update(_HEADERS)
        return response

    def _prepared(self, found: FileResponse, request: Headers) -> Response:
        file, headers = Path(found.path), {"ETag": found.headers["etag"]}
        if file.name == "index.html":
            return Response(served_index(file), headers=headers, media_type=found.media_type)
        compressed = Path(f"{file}.gz")  # The build writes it.
        if "gzip" in request.get("accept-encoding", "") and compressed.is_file():
            return FileResponse(compressed, headers={"Content-Encoding": "gzip"}, media_type=found.media_type)
        return found

    def is_not_modified(self, response_headers: Headers, request_headers: Headers) -> bool:
        """Two builds' index.html have the same size, and some installers give them the same time too."""
        return False
