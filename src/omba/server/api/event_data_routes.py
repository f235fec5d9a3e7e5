"""An event's results: its boards, its figures and its files, and its deletion."""

from collections.abc import AsyncIterator
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from omba.app.events import answers, exports
from omba.app.sheets import Separator
from omba.server.api.bearer import token_of
from omba.server.api.event_routes import EventId
from omba.server.api.problems import documented
from omba.server.api.routes import FRESH, NEEDS_TOKEN, ON_A_LOOK, ON_A_TABLE
from omba.server.api.services import services
from omba.server.rates import rate

_CSV, _ZIP = "text/csv", "application/zip"

router = APIRouter(prefix="/api")


def _giving(media_type: str) -> dict[str, Any]:
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}, **documented(*ON_A_LOOK)}}


def _download(content: bytes | AsyncIterator[bytes], media_type: str, event_id: str, name: str) -> Response:
    headers = {**FRESH, "Content-Disposition": f'attachment; filename="omba-{event_id}-{name}"'}
    if isinstance(content, bytes):
        return Response(content, headers=headers, media_type=media_type)
    return StreamingResponse(content, headers=headers, media_type=media_type)


@router.get("/events/{id}/standings.csv", **_giving(_CSV))
@rate("downloads")
async def event_standings(request: Request, event_id: EventId, separator: Separator = "comma") -> Response:
    """A header, and a row for each player."""
    event = await services(request).events.shown(event_id, token_of(request))
    return _download(exports.standings(event, separator), _CSV, event.id, "standings.csv")


@router.get("/events/{id}/games.csv", **_giving(_CSV))
@rate("downloads")
async def event_games(request: Request, event_id: EventId, separator: Separator = "comma") -> Response:
    """A header, and a row for each game."""
    event = await services(request).events.shown(event_id, token_of(request))
    stood_in = await services(request).events.store.stood_in(event.id)
    return _download(exports.games(event, stood_in, separator), _CSV, event.id, "games.csv")


@router.get("/events/{id}/records.zip", **_giving(_ZIP))
@rate("downloads")
async def event_records(request: Request, event_id: EventId) -> Response:
    """An .omba file for each game."""
    events = services(request).events
    event = await events.shown(event_id, token_of(request))
    return _download(exports.records(event, events.tables.store), _ZIP, event.id, "records.zip")


@router.delete(
    "/events/{id}",
    status_code=204,
    responses=documented(*ON_A_TABLE, "bad_token", "not_host"),
    openapi_extra=NEEDS_TOKEN,
)
@rate(None)
async def delete_event(request: Request, event_id: EventId) -> None:
    """The host deletes the event for good, with its games and names."""
    await services(request).events.delete(event_id, token_of(request))


@router.get("/page/events/{id}/insights", responses=documented(*ON_A_LOOK))
@rate("analyses")
async def event_insights(request: Request, response: Response, event_id: EventId) -> answers.Insights:
    """Who played best, and what the dice did, in the games that are over."""
    response.headers["Cache-Control"] = "no-store"
    return await services(request).insights.of(await services(request).events.shown(event_id, token_of(request)))
