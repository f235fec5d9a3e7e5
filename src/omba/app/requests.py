"""The JSON that the application accepts. A host checks these shapes, and `validation` checks the values."""

import re
from dataclasses import MISSING, fields
from functools import reduce
from operator import or_
from types import new_class
from typing import TYPE_CHECKING, Any, Literal, NotRequired, get_args

from omba.game import Move, Seat
from omba.tables import actions
from omba.typed import TypedDict

SeatName = Literal["S", "W", "N", "E"]
_SENT_AS: dict[object, object] = {Seat: SeatName, Seat | None: SeatName, Move: str}


class Request(TypedDict):
    pass


class NewSeat(Request):
    """A name has 40 characters at most. Only a bot has a `level`, which is casual unless given."""

    kind: Literal["here", "bot", "open"]
    name: NotRequired[str | None]
    level: NotRequired[str | None]


class NewTable(Request):
    """Two to four seats fill in the order S, W, N, E. `hints` offers hints even though there are guests.

    `start` takes the place of `cubes`, `reroll`, `any_entrance` and `first`.
    `match` is the wins that take the match, 1 to 9.
    `patience` is the seconds before a bot may stand in, up to 30 days, or null for never. Without it, the server's.
    """

    seats: list[NewSeat]
    cubes: NotRequired[int | None]
    reroll: NotRequired[bool | None]
    any_entrance: NotRequired[bool | None]
    first: NotRequired[SeatName | None]
    start: NotRequired[str | None]
    dice: NotRequired[Literal["drawn", "entered"] | None]
    hints: NotRequired[bool | None]
    match: NotRequired[int | None]
    patience: NotRequired[float | None]


class KeptSeat(Request):
    """Whoever had that seat in the last game, with their token, wins and score."""

    kind: Literal["kept"]
    seat: SeatName


class NewRematch(Request):
    """Two to four `seats` fill the standard seats for that many players, on an empty board.

    `reroll` turns that option on or off from this game on.
    """

    seats: NotRequired[list[NewSeat | KeptSeat] | None]
    reroll: NotRequired[bool | None]


class NewGuest(Request):
    """`key` is a long random secret of the client's making. A repeat with the same key gets the same seat.

    A bot says that it is a `program`, and is shown to all as one.
    """

    name: NotRequired[str | None]
    key: NotRequired[str | None]
    program: NotRequired[bool | None]


class HeldGame(Request):
    """`version` is the one that the asker has already."""

    id: str
    token: str
    version: NotRequired[int]


class HeldGames(Request):
    games: list[HeldGame]


class PositionRequest(Request):
    position: str


class HintRequest(PositionRequest):
    roll: int


class SavedPart(Request):
    """A game's record, the positions of mistakes, or an unfinished table."""

    record: NotRequired[str]
    positions: NotRequired[list[str]]
    table: NotRequired[dict[str, Any]]


class SavedParts(Request):
    parts: list[SavedPart]


class VerdictRequest(HintRequest):
    move: str


class ReviewRequest(Request):
    """`aided` and `first_choices` are as in an assessment."""

    record: str
    aided: NotRequired[list[int] | None]
    first_choices: NotRequired[dict[str, str] | None]


class StarsRequest(Request):
    """The games of a match. `aided` has, for each game, the indexes of the turns played after a hint or an undo.

    `first_choices` has, for each game and by index, the moves chosen before a second look, which count instead.
    `rival` is a rival's or a level's name. Without one there are no stars.
    """

    records: list[str]
    seat: SeatName
    aided: NotRequired[list[list[int]] | None]
    first_choices: NotRequired[list[dict[str, str]] | None]
    rival: NotRequired[str | None]


class AssessRequest(Request):
    """`aided` has the indexes of the turns that were not the player's own work: hinted, undone or a stand-in's.

    `first_choices` has, by index, the moves that were chosen before a second look.
    """

    record: str
    seat: SeatName
    aided: NotRequired[list[int] | None]
    first_choices: NotRequired[dict[str, str] | None]


class ProgressRequest(Request):
    """The sums of a player's tallies: of all games, and by date."""

    total: dict[str, float]
    days: dict[str, dict[str, float]]


class Versioned(Request):
    version: int


def action_name(kind: type) -> str:
    """SeatBot is sent as seat_bot."""
    return re.sub(r"\B([A-Z])", r"_\1", kind.__name__).lower()


def action_requests(actions: object, base: object, suffix: str) -> object:
    """The JSON of a union of actions: each dataclass's fields, and its name as `action`."""
    return reduce(or_, (_action_request(kind, base, suffix) for kind in get_args(actions)))


def _action_request(kind: type, base: object, suffix: str) -> type:
    annotations: dict[str, object] = {"action": Literal[action_name(kind)]}
    for field in fields(kind):
        sent: Any = _SENT_AS.get(field.type, field.type)
        annotations[field.name] = sent if field.default is MISSING else NotRequired[sent | None]
    namespace = {"__annotations__": annotations, "__doc__": kind.__doc__, "__module__": __name__}
    return new_class(kind.__name__ + suffix, (base,), exec_body=lambda body: body.update(namespace))


if TYPE_CHECKING:
    Action = dict[str, Any]
else:
    Action = action_requests(actions.Action, Versioned, "Action")
