"""The page's questions, with a route for each method of Rules and Coaching. They may change with the page."""

from collections.abc import Awaitable, Callable
from typing import Any, get_type_hints

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from omba.app import requests
from omba.app.coach import answers
from omba.app.coach.service import Coaching
from omba.app.encoding import to_json
from omba.app.play import Rules
from omba.server.api.long_work import UNBUFFERED, LongRoute
from omba.server.api.problems import documented
from omba.server.api.routes import answer
from omba.server.api.services import services
from omba.server.rates import Counted, rate

_OWN_ROUTES = {"open_record", "review"}
"""One takes bytes, and the other gives a stream."""
_UNCOUNTED = {"schedule"}
_REFUSALS = documented("too_often", "invalid", "busy")
_LINES = "application/x-ndjson"
_PARTS: dict[str, Any] = {"content": {_LINES: {"schema": {"$ref": "#/components/schemas/ReviewPart"}}}}
_BYTES = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}

router = APIRouter(prefix="/api/page", route_class=LongRoute)


def _add_questions(service: type, find: Callable[[Request], object], counted: Counted) -> None:
    for name, method in vars(service).items():
        if not name.startswith("_") and name not in _OWN_ROUTES:
            types = get_type_hints(method)
            endpoint = rate(None if name in _UNCOUNTED else counted)(_endpoint(method, types["body"], find))
            router.post(
                f"/{name}",
                name=f"ask_{name}",
                description=method.__doc__,
                response_model=types["return"],
                responses=_REFUSALS,
            )(endpoint)


def _endpoint(
    method: Callable[..., Awaitable[object]], body_type: type, find: Callable[[Request], object]
) -> Callable[..., Awaitable[object]]:
    async def ask(request: Request, body: object) -> object:
        return await method(find(request), body)

    ask.__annotations__["body"] = body_type
    return ask


_add_questions(Rules, lambda _request: Rules(), "views")
_add_questions(Coaching, lambda request: services(request).coaching, "analyses")


@router.post("/record", response_model=answers.OpenedRecord, responses=_REFUSALS, openapi_extra={"requestBody": _BYTES})
@rate("analyses")
async def open_record(request: Request) -> Response:
    """Read a record's bytes, however it was saved. One that is wrong, or too long to review, is refused."""
    return answer(await services(request).coaching.open_record(await request.body()))


@router.post("/review", response_class=StreamingResponse, responses={200: _PARTS, **_REFUSALS})
@rate("analyses")
async def review(request: Request, body: requests.ReviewRequest) -> StreamingResponse:
    """A ReviewPart on each line, as soon as it is known. The work stops if the reader goes."""
    parts = await services(request).coaching.review(body)
    return StreamingResponse((f"{to_json(part)}\n" async for part in parts), headers=UNBUFFERED, media_type=_LINES)
