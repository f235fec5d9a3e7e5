"""Refusals as HTTP answers."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from omba.app.answers import Problem
from omba.app.problems import STATUSES, details, problem_of
from omba.game import OmbaError
from omba.tables.refusals import Code, RefusalError

MEDIA_TYPE = "application/problem+json"
CLOSE_CODES = {Code.NO_TABLE: 4404, Code.BAD_TOKEN: 4401}
"""With which a socket closes. Any other refusal closes it with `TRY_AGAIN_LATER`."""
TRY_AGAIN_LATER = 1013
_HEADERS = {"bad_token": {"WWW-Authenticate": "Bearer"}, "busy": {"Retry-After": "1"}}
_ON_EVERY_ROUTE = ("foreign_host", "foreign_origin", "too_large")


def problem(code: str, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return _response(details(code, detail), headers)


def _response(problem: Problem, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse(problem, problem["status"], headers or _HEADERS.get(problem["code"]), MEDIA_TYPE)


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
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"


def answer_with_problems(app: FastAPI) -> None:
    @app.exception_handler(RefusalError)
    @app.exception_handler(OmbaError)
    async def refused(_request: Request, error: RefusalError | OmbaError) -> JSONResponse:
        return _response(problem_of(error))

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
