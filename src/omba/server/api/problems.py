"""Every refusal as RFC 9457 problem details."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from omba.game import OmbaError
from omba.server.api.answers import Problem
from omba.tables.refusals import RefusalError

MEDIA_TYPE = "application/problem+json"
STATUSES = {
    "foreign_host": 403,
    "foreign_origin": 403,
    "too_large": 413,
    "too_often": 429,
    "no_route": 404,
    "wrong_method": 405,
    "invalid": 422,
    "no_table": 404,
    "bad_token": 401,
    "stale_version": 409,
    "not_your_turn": 403,
    "not_host": 403,
    "not_local": 403,
    "wrong_phase": 409,
    "too_soon": 409,
    "too_late": 409,
    "no_open_seat": 409,
    "no_network": 409,
    "illegal_move": 422,
    "roll_again": 422,
    "busy": 503,
    "no_page": 503,
    "server_error": 500,
}
_HEADERS = {"bad_token": {"WWW-Authenticate": "Bearer"}, "busy": {"Retry-After": "1"}}
_ON_EVERY_ROUTE = ("foreign_host", "foreign_origin", "too_large")
_DETAIL_LIMIT = 500


def problem(
    code: str, detail: str, reason: OmbaError | None = None, headers: Mapping[str, str] | None = None
) -> JSONResponse:
    return JSONResponse(details(code, detail, reason), STATUSES[code], headers or _HEADERS.get(code), MEDIA_TYPE)


def details(code: str, detail: str, reason: OmbaError | None = None) -> Problem:
    status = STATUSES[code]
    return {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        # A detail may quote the request, at any length and with half a surrogate pair in it.
        "detail": detail[:_DETAIL_LIMIT].encode(errors="replace").decode(),
        "code": code,
        "reason": reason.code if reason else None,
        "facts": dict(reason.facts) if reason else {},
    }


def documented(*codes: str) -> dict[int | str, dict[str, Any]]:
    """A route's refusals, for the OpenAPI document."""
    by_status: dict[int, list[str]] = {}
    for code in (*_ON_EVERY_ROUTE, *codes):
        by_status.setdefault(STATUSES[code], []).append(f"`{code}`")
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    return {status: {"description": ", ".join(by_status[status]), "content": content} for status in sorted(by_status)}


def _in_words(fault: Mapping[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"The body can't be read as JSON, at character {fault['loc'][-1] + 1}."
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].removeprefix('Value error, ')}"


def answer_with_problems(app: FastAPI) -> None:
    @app.exception_handler(RefusalError)
    async def refused(_request: Request, error: RefusalError) -> JSONResponse:
        return problem(error.code, str(error), error.reason)

    @app.exception_handler(OmbaError)
    async def unreadable(_request: Request, error: OmbaError) -> JSONResponse:
        return problem("invalid", str(error), error)

    @app.exception_handler(RequestValidationError)
    async def malformed(_request: Request, error: RequestValidationError) -> JSONResponse:
        if isinstance(error.body, bytes):
            return problem("invalid", "Send JSON, with Content-Type: application/json.")
        return problem("invalid", "; ".join(map(_in_words, error.errors())))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> JSONResponse:
        if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            return problem("wrong_method", f"This address doesn't take {request.method}.", headers=error.headers)
        if error.status_code == HTTPStatus.BAD_REQUEST:
            return problem("invalid", "The body can't be read as JSON.")
        return problem("no_route", "There is nothing at this address.")

    @app.exception_handler(ClientDisconnect)
    async def cut_short(_request: Request, _error: ClientDisconnect) -> JSONResponse:
        return problem("invalid", "The body was cut short.")

    @app.exception_handler(Exception)
    async def failed(_request: Request, _error: Exception) -> JSONResponse:
        return problem("server_error", "The server failed. Its log has the cause.")
