"""The built page."""

import mimetypes
from pathlib import Path

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from omba.server.api.problems import problem

FOLDER = Path(__file__).with_name("page")
NOT_BUILT = "The page isn't built. In a checkout, run `make play`, or `npm ci && npm run build` in web/."

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = {"Content-Security-Policy": _POLICY, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}
# Windows takes types from its registry, where these are often wrong or missing.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def is_built() -> bool:
    return (FOLDER / "index.html").is_file()


def page_build() -> str:
    try:
        return (FOLDER / "build.txt").read_text(encoding="utf-8").strip()
    except FileNotFoundError:
        return ""


def page_app() -> ASGIApp:
    """Answers whatever no route has."""
    for suffix, media_type in _TYPES.items():
        mimetypes.add_type(media_type, suffix)
    files = GZipMiddleware(_Page(directory=FOLDER, html=True, check_dir=False), compresslevel=6)

    async def page(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        elif "/api/" in scope["path"] or scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(404)
        elif is_built():
            await files(scope, receive, send)
        else:
            await problem("no_page", NOT_BUILT)(scope, receive, send)

    return page


class _Page(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        named_by_content = Path(path).parts[:1] == ("assets",)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if named_by_content else "no-cache"
        response.headers.update(_HEADERS)
        return response

    def is_not_modified(self, response_headers: Headers, request_headers: Headers) -> bool:
        """Two builds' index.html have the same size, and some installers give them the same time too."""
        return False
