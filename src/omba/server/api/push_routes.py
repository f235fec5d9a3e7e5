"""The page's routes for notices of a turn. An endpoint is a secret, so it comes in a body, and is never sent back."""

from fastapi import APIRouter, Request, Response

from omba.server.api import shapes
from omba.server.api.bearer import token_of
from omba.server.api.problems import documented
from omba.server.api.routes import NEEDS_TOKEN, ON_A_TABLE, TableId
from omba.server.api.services import services
from omba.server.rates import rate

router = APIRouter(prefix="/api/page")

_REFUSALS = documented(*ON_A_TABLE, "bad_token", "not_your_turn", "wrong_phase")


@router.get("/tables/{id}/push-key", responses=_REFUSALS, openapi_extra=NEEDS_TOKEN)
@rate("invitations")
async def push_key(request: Request, response: Response, table_id: TableId) -> shapes.PushKey:
    """The key that a browser subscribes with."""
    response.headers["Cache-Control"] = "no-store"
    return {"key": await services(request).notifier.public_key(table_id, token_of(request))}


@router.put("/tables/{id}/subscription", status_code=204, responses=_REFUSALS, openapi_extra=NEEDS_TOKEN)
@rate("invitations")
async def subscribe(request: Request, table_id: TableId, body: shapes.NewSubscription) -> None:
    """Tell this browser of the token's turns, in the series' latest game and those after it."""
    await services(request).notifier.subscribe(table_id, token_of(request), body)


@router.post(
    "/unsubscribe", status_code=204, responses=documented("too_often", "invalid", "busy"), openapi_extra=NEEDS_TOKEN
)
@rate("invitations")
async def unsubscribe(request: Request, body: shapes.PushEndpoint) -> None:
    """Delete the token's subscription of this browser, if it has one."""
    await services(request).notifier.unsubscribe(token_of(request), body["endpoint"])


@router.post("/tables/{id}/seen", status_code=204, responses=_REFUSALS, openapi_extra=NEEDS_TOKEN)
@rate("views")
async def seen(request: Request, table_id: TableId, body: shapes.Seen) -> None:
    """The token's player is looking at this version, and so needs no notice of its turn."""
    await services(request).notifier.note_seen(table_id, token_of(request), body["version"])
