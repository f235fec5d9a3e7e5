"""The JSON that only a server deals in, and how strictly it reads the application's."""

from typing import Annotated, Literal, NotRequired

from pydantic import ConfigDict, Field, TypeAdapter, with_config

from omba.app.requests import Action, Request
from omba.typed import TypedDict

LINK_LIMIT = 500

# An unknown field is refused, so that a misspelt option is never ignored.
with_config(ConfigDict(extra="forbid", strict=True))(Request)

ACTION: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="action")])
"""Reads an action from a socket. It is made after the line above, so as to be as strict as a route."""


class WifiSwitch(Request):
    on: bool


class QrRequest(Request):
    text: Annotated[str, Field(min_length=1, max_length=LINK_LIMIT)]


class PushEndpoint(Request):
    endpoint: Annotated[str, Field(max_length=2000, pattern="^[!-~]+$")]


class NewSubscription(PushEndpoint):
    """`title` is that of each notice. `name` picks one of the token's seats."""

    p256dh: Annotated[str, Field(pattern="^[A-Za-z0-9_-]{87}=?$")]
    auth: Annotated[str, Field(pattern="^[A-Za-z0-9_-]{22}(==)?$")]
    title: Annotated[str, Field(min_length=1, max_length=200)]
    name: NotRequired[str]


class Seen(Request):
    version: int


class PushKey(TypedDict):
    key: str


class Health(TypedDict):
    """`instance` is the same for all servers of one database."""

    status: Literal["ok"]
    instance: str


class Invite(TypedDict):
    """`urls` are the page's addresses for others, best first: none if the asker's own is the one to give.

    `wifi` is null if this client has no switch. `reachable` is false if only this computer can reach the server.
    """

    urls: list[str]
    wifi: Literal["on", "off"] | None
    reachable: bool


class Qr(TypedDict):
    """An SVG, as a data: URL."""

    image: str
