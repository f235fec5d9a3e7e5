"""The public HTTP interface."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Body, Path, Request, Response, WebSocket
from fastapi.responses import PlainTextResponse
from starlette.requests import HTTPConnection

from omba.app import answers, requests
from omba.app.encoding import Json
from omba.game import Seat
from omba.server.api.bearer import token_of
from omba.server.api.problems import documented
from omba.server.api.services import services
from omba.server.api.shapes import Health
from omba.server.api.sockets import PublicSocket
from omba.server.rates import rate
from omba.tables.refusals import RefusalError

ON_A_TABLE = ("too_often", "invalid", "no_table", "busy")
ON_A_LOOK = (*ON_A_TABLE, "bad_token")
ON_AN_ACTION = (
    *ON_A_TABLE,
    "bad_token",
    "stale_version",
    "not_your_turn",
    "not_host",
    "wrong_phase",
    "too_soon",
    "too_late",
    "illegal_move",
    "roll_again",
)
NEEDS_TOKEN: dict[str, Any] = {"security": [{"token": []}]}
FRESH = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}

TableId = Annotated[str, Path(alias="id", description="In any letter case.")]

router = APIRouter(prefix="/api")


def answer(text: Json, status: int = 200, location: str | None = None) -> Response:
    headers = FRESH if location is None else {**FRESH, "Content-Location": location}
    return Response(text, status, headers, "application/json")


@router.post(
    "/tables/{id}/actions",
    response_model=answers.Table,
    responses=documented(*ON_AN_ACTION),
    openapi_extra=NEEDS_TOKEN,
)
@rate(None)
async def act(
    request: Request, table_id: TableId, body: Annotated[requests.Action, Body(discriminator="action")]
) -> Response:
    """Play, or change who plays a seat. The answer is the table just after that action, which is stored by then."""
    return answer(await services(request).play.act(table_id, token_of(request), body))


@router.get("/health", responses=documented("busy"))
@rate(None)
async def health(request: Request) -> Health:
    """Succeeds while games can be played and kept."""
    using = services(request)
    await using.store.probe()
    using.bots.probe()
    return {"status": "ok", "instance": using.instance}


@router.post(
    "/tables", status_code=201, response_model=answers.Created, responses=documented("too_often", "invalid", "busy")
)
@rate("tables")
async def create_table(request: Request, body: requests.NewTable) -> Response:
    """Make a table. The token is the host's, and plays every `here` seat."""
    made = await services(request).play.create_table(body)
    return answer(made.answer, 201, f"tables/{made.table_id}")


@router.get("/tables/{id}", response_model=answers.Table, responses=documented(*ON_A_LOOK))
@rate(None)
async def get_table(request: Request, table_id: TableId) -> Response:
    """Anyone with the id may watch, unless it is a locked event's."""
    return answer(await services(request).play.table(table_id, token_of(request)))


@router.post(
    "/tables/{id}/seats",
    status_code=201,
    response_model=answers.Joined,
    responses=documented(*ON_A_LOOK, "too_late", "no_open_seat"),
)
@rate("joins")
async def join(request: Request, table_id: TableId, body: requests.NewGuest) -> Response:
    """Take the first open seat. A repeat with the same `key` gets the same seat and token."""
    return answer(await services(request).play.join(table_id, body, token_of(request)), 201)


@router.post(
    "/tables/{id}/seats/{seat}/token",
    status_code=201,
    response_model=answers.Joined,
    responses=documented(*ON_A_TABLE, "bad_token", "not_host", "wrong_phase", "too_late"),
    openapi_extra=NEEDS_TOKEN,
)
@rate("joins")
async def reissue(request: Request, table_id: TableId, seat: Seat) -> Response:
    """The host gets a new token for a person's seat, which keeps its name and wins. The old one no longer plays it."""
    return answer(await services(request).play.reissue(table_id, token_of(request), seat), 201)


async def _is_of_an_event(request: HTTPConnection) -> bool:
    """Such a table's rematch makes nothing, and a whole class asks for it at once."""
    with suppress(RefusalError):
        return (await services(request).play.tables.get(request.path_params["id"].lower())).event_slot is not None
    return False


@router.post(
    "/tables/{id}/rematch",
    response_model=answers.Table,
    responses=documented(*ON_A_TABLE, "bad_token", "not_host", "wrong_phase"),
    openapi_extra=NEEDS_TOKEN,
)
@rate("tables", unless=_is_of_an_event)
async def rematch(request: Request, table_id: TableId, body: requests.NewRematch | None = None) -> Response:
    """The next game of the series, the same one for all who ask. Tokens carry over, and the first turn passes on.

    The host may say who plays and set `reroll`, which counts only if nobody has asked yet.
    """
    made = await services(request).play.rematch(table_id, token_of(request), body)
    return answer(made.answer, location=f"../{made.table_id}")


@router.get("/tables/{id}/record", response_class=PlainTextResponse, responses=documented(*ON_A_LOOK))
@rate(None)
async def get_record(request: Request, table_id: TableId) -> Response:
    """The game so far, as the text of an .omba file."""
    return PlainTextResponse(await services(request).play.record(table_id, token_of(request)), headers=FRESH)


@router.websocket("/tables/{id}/live")
@rate(None)
async def live(socket: WebSocket, table_id: TableId) -> None:
    await PublicSocket(socket, services(socket).hub).follow_table(table_id)
