"""The HTTP interface of events."""

from typing import Annotated

from fastapi import APIRouter, Body, Path, Request, Response, WebSocket

from omba.app.events import answers, requests
from omba.app.requests import NewGuest
from omba.server.api.bearer import token_of
from omba.server.api.problems import documented
from omba.server.api.routes import NEEDS_TOKEN, ON_A_LOOK, ON_A_TABLE, answer
from omba.server.api.services import services
from omba.server.api.sockets import PublicSocket
from omba.server.rates import rate

EventId = Annotated[str, Path(alias="id", description="In any letter case.")]
FOR_THE_HOST = (*ON_A_TABLE, "bad_token", "not_host", "wrong_phase")

router = APIRouter(prefix="/api")


@router.post(
    "/events",
    status_code=201,
    response_model=answers.EventCreated,
    responses=documented("too_often", "invalid", "busy"),
)
@rate("tables")
async def create_event(request: Request, body: requests.NewEvent) -> Response:
    """Make an event. The token is the host's."""
    event_id, made = await services(request).events.create(body)
    return answer(made, 201, f"events/{event_id}")


@router.get("/events/{id}", response_model=answers.Event, responses=documented(*ON_A_LOOK))
@rate("views")
async def get_event(request: Request, event_id: EventId) -> Response:
    """Anyone with the id may watch, until the event is locked."""
    events, token = services(request).events, token_of(request)
    return answer(events.encode(await events.shown(event_id, token), token))


@router.post(
    "/events/{id}/players",
    status_code=201,
    response_model=answers.EventJoined,
    responses=documented(*ON_A_LOOK, "too_late", "no_open_seat"),
)
@rate("joins")
async def join_event(request: Request, event_id: EventId, body: NewGuest) -> Response:
    """Play from the next round on. A repeat with the same `key` gets the same place and token."""
    return answer(await services(request).events.join(event_id, body, token_of(request)), 201)


@router.post(
    "/events/{id}/rounds", response_model=answers.Event, responses=documented(*FOR_THE_HOST), openapi_extra=NEEDS_TOKEN
)
@rate(None)
async def begin_round(request: Request, event_id: EventId, body: requests.NewRound) -> Response:
    """The host begins the next round, once the last one is over. A repeat changes nothing."""
    return answer(await services(request).events.begin_round(event_id, token_of(request), body))


@router.post(
    "/events/{id}/actions", response_model=answers.Event, responses=documented(*FOR_THE_HOST), openapi_extra=NEEDS_TOKEN
)
@rate(None)
async def act_on_event(
    request: Request, event_id: EventId, body: Annotated[requests.EventAction, Body(discriminator="action")]
) -> Response:
    """The host's other actions, and a player's own `withdraw` and `return`. A repeat changes nothing."""
    return answer(await services(request).events.act(event_id, token_of(request), body))


@router.post(
    "/events/{id}/players/{player}/token",
    status_code=201,
    response_model=answers.EventJoined,
    responses=documented(*FOR_THE_HOST),
    openapi_extra=NEEDS_TOKEN,
)
@rate("joins")
async def reissue_place(request: Request, event_id: EventId, player: str) -> Response:
    """The host gets a new token for a player, which takes over from the old one at all their tables."""
    return answer(await services(request).events.reissue(event_id, token_of(request), player), 201)


@router.get("/page/events/{id}/me", responses=documented(*ON_A_TABLE, "bad_token"), openapi_extra=NEEDS_TOKEN)
@rate(None, misses="unknown events")  # Tablets that ask after deleted events must not keep the next class from joining.
async def me_in_event(request: Request, response: Response, event_id: EventId) -> answers.EventMe:
    """What a token is in this event."""
    response.headers["Cache-Control"] = "no-store"
    return await services(request).events.me(event_id, token_of(request))


@router.get("/page/events/{id}", response_model=answers.Event, responses=documented(*ON_A_LOOK))
@rate("views")
async def present_round(request: Request, event_id: EventId) -> Response:
    """The event without its earlier rounds, but for their forfeits."""
    return answer(await services(request).events.present_round(event_id, token_of(request)))


@router.get("/page/codes/{code}", responses=documented(*ON_A_TABLE))
@rate(None)
async def kind_of_code(request: Request, response: Response, code: str) -> answers.CodeKind:
    """Whether a code is a table's or an event's."""
    response.headers["Cache-Control"] = "no-store"
    return await services(request).events.kind_of(code)


@router.websocket("/events/{id}/live")
@rate("views")
async def live_event(socket: WebSocket, event_id: EventId) -> None:
    await PublicSocket(socket, services(socket).hub).follow_event(event_id)
