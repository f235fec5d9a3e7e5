"""The OpenAPI document. `python -m omba.server.openapi` prints it, for the page's types."""

import json
from functools import cache
from typing import Any

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from pydantic import TypeAdapter
from starlette.routing import Route

from omba.app.coach.answers import ReviewPart
from omba.app.events.answers import Boards
from omba.server.api import coach_routes, event_data_routes, event_routes, page_routes, push_routes, routes
from omba.server.rates import rate

_DESCRIPTION = """\
Tables of Omba. Clients should ignore fields and values that they don't know, and routes under `/api/page/` may change.

The WebSocket `/api/tables/{id}/live` sends the Table on connecting, after changes, and in answer to
`{"ping": true}`. It may skip versions. It closes with 4404 if there is no such table.
`/api/events/{id}/live` does the same for an Event.
"""
_MODULES = (routes, page_routes, push_routes, coach_routes, event_routes, event_data_routes)


@rate("views")
def _describe(_request: Request) -> JSONResponse:
    return JSONResponse(document())


ROUTES = [*(route for module in _MODULES for route in module.router.routes), Route("/api/openapi.json", _describe)]
"""An application takes these as they are. Including their routers would build every route a second time."""


@cache
def document() -> dict[str, Any]:
    app = FastAPI(title="Omba", version="1", description=_DESCRIPTION)
    for module in _MODULES:
        app.include_router(module.router, generate_unique_id_function=lambda route: route.name)
    described = app.openapi()
    # FastAPI knows only of what a route returns as plain JSON, and not of what a stream or a socket sends.
    for shape in (ReviewPart, Boards):
        schema = TypeAdapter(shape).json_schema(ref_template="#/components/schemas/{model}")
        described["components"]["schemas"] |= {**schema.pop("$defs"), shape.__name__: schema}
    described["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return described


if __name__ == "__main__":
    print(json.dumps(document(), indent=2))
