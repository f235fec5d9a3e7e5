"""Routes that only the page needs. They may change with it."""

from fastapi import APIRouter, Request, Response, WebSocket

from omba.app import answers, requests, table_export
from omba.server.api import shapes
from omba.server.api.bearer import token_of
from omba.server.api.problems import documented, problem
from omba.server.api.routes import NEEDS_TOKEN, ON_A_TABLE, TableId, answer
from omba.server.api.services import services
from omba.server.api.sockets import PageSocket
from omba.server.inviting.invitations import qr_image
from omba.server.rates import rate
from omba.server.static import page_build
from omba.tables.rows import Row

router = APIRouter(prefix="/api/page")


@router.websocket("/live")
@rate(None)
async def page_socket(socket: WebSocket) -> None:
    using = services(socket)
    await PageSocket(socket, using.hub, using.rates).serve()


@router.get("/about", responses=documented())
@rate(None)
def about(request: Request, response: Response) -> answers.About:
    """The page's build, by which an open tab notices an upgrade, the bots on offer, and which must wait."""
    response.headers["Cache-Control"] = "no-store"
    using = services(request)
    warming_up = using.bots.compiled.warming_up
    # Someone has opened the page. The coach waits for the bots, so as to load what they compiled.
    if not warming_up:
        using.coach.warm_up()
    return using.play.about(page_build(using.site), warming_up)


@router.get("/invite", responses=documented("too_often"))
@rate("invitations")
async def invite(request: Request, response: Response) -> shapes.Invite:
    """The addresses at which others can open the page."""
    response.headers["Cache-Control"] = "no-store"
    return await services(request).invitations.invite(request)


@router.put(
    "/wifi", response_model=shapes.Invite, responses=documented("too_often", "invalid", "not_local", "no_network")
)
@rate("invitations")
async def switch_wifi(request: Request, body: shapes.WifiSwitch) -> shapes.Invite | Response:
    """Let phones on this computer's network join, or shut them out again."""
    invitations = services(request).invitations
    wifi = invitations.switch_for(request)
    if wifi is None:
        return problem("not_local", "Only a browser on the computer where plain `omba` runs can use this switch.")
    if not await wifi.switch(body["on"]) and body["on"]:
        return problem("no_network", "This computer is on no home network, or another program has the port there.")
    return await invitations.invite(request)


@router.post("/qr", responses=documented("too_often", "invalid"))
@rate("invitations")
def qr(response: Response, body: shapes.QrRequest) -> shapes.Qr:
    """A POST, since a private link holds a token, which must never be in a query."""
    response.headers["Cache-Control"] = "no-store"
    return {"image": qr_image(body["text"])}


@router.get("/tables/{id}/me", responses=documented(*ON_A_TABLE, "bad_token"), openapi_extra=NEEDS_TOKEN)
@rate(None)
async def me(request: Request, response: Response, table_id: TableId) -> answers.Me:
    """What a token is at this table."""
    response.headers["Cache-Control"] = "no-store"
    return await services(request).play.me(table_id, token_of(request))


@router.post(
    "/tables/{id}/seats",
    status_code=201,
    response_model=answers.Joined,
    responses=documented(*ON_A_TABLE, "bad_token", "too_late", "no_open_seat"),
)
@rate("joins")
async def sit_down(request: Request, table_id: TableId, body: requests.NewGuest) -> Response:
    """Take a seat in the series' latest game. A guest who left sends their old token, and keeps it and their wins."""
    return answer(await services(request).play.sit_down(table_id, token_of(request), body), 201)


@router.post("/places", response_model=list[answers.Place], responses=documented("too_often", "invalid", "busy"))
@rate("views")
async def places(request: Request, body: requests.HeldGames) -> Response:
    """What has become of a browser's games. A POST, since it holds their tokens."""
    return answer(await services(request).play.places(body))


@router.post(
    "/tables",
    status_code=201,
    response_model=answers.Table,
    responses=documented(*ON_A_TABLE, "bad_token", "not_host"),
    openapi_extra=NEEDS_TOKEN,
)
@rate("tables")
async def adopt(request: Request, body: Row, replaces: int | None = None) -> Response:
    """Take over a table from a browser, with its id and its host's token. One that is here stays, unless it is at the
    version that this one `replaces`.
    """
    made = await services(request).play.adopt(token_of(request), body, replaces)
    return answer(made.answer, 201, f"../tables/{made.table_id}")


@router.post("/rows", responses=documented(*ON_A_TABLE, "bad_token", "not_host", "too_late"))
@rate("views")
async def rows(request: Request, body: requests.HeldGames) -> list[Row]:
    """A match's tables as a browser keeps them, for a host who has no guests."""
    return await table_export.rows(services(request).play.tables, body)


@router.post(
    "/give-up",
    status_code=204,
    responses=documented(*ON_A_TABLE, "bad_token", "not_host", "too_late", "stale_version"),
)
@rate("views")
async def give_up(request: Request, body: requests.HeldGames) -> None:
    """Delete those tables, if they are still at the versions that the browser has stored."""
    using = services(request)
    await table_export.give_up(using.play.tables, using.store.delete, body)
