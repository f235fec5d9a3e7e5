"""The JSON that the application gives. Every field is always there, and null where it doesn't apply."""

from typing import Literal, NotRequired

from omba.game import Seat
from omba.tables.table import Dice, Kind, Status
from omba.typed import TypedDict

SquareName = Literal["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"]
SafeFaces = dict[Seat, tuple[int, ...]]


Bead = Literal["across", "up", "down"]


class Step(TypedDict):
    """`beads` is what each point of the cost pays for. It is for Omba's own page, and may change."""

    square: SquareName
    cost: int
    beads: list[Bead]


class LegalMove(TypedDict):
    """An origin of null is the reserve."""

    move: str
    origin: SquareName | None
    end: SquareName
    route: list[Step]


class PlayedTurn(TypedDict):
    """The route is empty for going out and resigning. The position and safe faces are those after the turn."""

    seat: Seat
    text: str
    roll: int | None
    origin: SquareName | None
    route: list[Step]
    position: str
    safe_faces: SafeFaces
    stand_in: bool


class TableSeat(TypedDict):
    """`wins` counts the series, this game included. `can_undo` says that its holder's undo would be accepted now.

    `present`: a socket has shown its token, or it is a bot's. `stand_in`: a bot of that `level` is playing for this
    person. `leaving`: it will be open in the rematch. `left_by`: the name of the guest whose leaving opened it.
    `program`: the guest is somebody's own bot.

    `place` is 1 for the winner, and for a seat that is out, how many were in just before it went.
    `score` is how many players it has outlasted in the series' finished games.
    """

    seat: Seat
    kind: Kind
    name: str
    level: str | None
    can_undo: bool
    wins: int
    place: int | None
    score: int
    present: bool
    stand_in: bool
    leaving: bool
    left_by: str | None
    program: bool


class TableWithoutTurns(TypedDict):
    id: str
    version: int
    status: Status
    start: str
    start_safe_faces: SafeFaces
    position: str
    turn: Seat
    roll: int | None
    rolls: tuple[int, ...]
    moves: list[LegalMove]
    seats: list[TableSeat]
    winner: Seat | None
    dice: Dice
    entered_face: int | None
    hints: bool
    takebacks: int
    game: int
    match: int | None
    match_winner: Seat | None
    rematch: str | None
    event: str | None
    cut_off: bool
    forfeit: bool
    seating: int
    waiting_since: float
    patience: float | None


class Table(TableWithoutTurns):
    """`rolls` are the faces that can stand, `game` counts the series from 1, and `rematch` is the next table's id.

    `seating` grows whenever a seat changes hands. `waiting_since` is when the present wait began, in epoch seconds.
    `hints` is true if the table allows them, or has no guest and no open seat.
    `event` is the id of the event that it is part of. A game that its host has `cut_off` is finished, with no winner.
    `forfeit` is true if the loser resigned by withdrawing from the event, or by being removed from it.
    `entered_face` is the face of a real die that `correct` would replace.
    `match` is the wins that take the match. Once there is a `match_winner`, the rematch is game 1 of a new match.
    `patience` is the seconds before a bot may stand in, or null for never.
    """

    turns: list[PlayedTurn]


class Created(TypedDict):
    token: str
    table: Table


class Joined(TypedDict):
    token: str
    seat: Seat
    table: Table


class Problem(TypedDict):
    """RFC 9457 problem details. Where the rules objected, `reason` and `facts` give their grounds."""

    type: str
    title: str
    status: int
    detail: str
    code: str
    reason: str | None
    facts: dict[str, str | int | list[int]]


class Me(TypedDict):
    host: bool
    seats: list[Seat]


class Place(TypedDict):
    """The seats that a token plays. `table` is null if it is deleted, or doesn't know the token.

    Of a guest who has lost a seat in the series, `left` says whether that was of their own accord.
    """

    id: str
    seats: list[Seat]
    table: Table | None
    left: NotRequired[bool]


class About(TypedDict):
    build: str
    levels: list[str]
    rivals: list[str]
    compiled_levels: list[str]
    warming_up: bool
    now: float
    patience: float


class Reach(TypedDict):
    """The faces on which one cube can move, and those that take it to each end square."""

    origin: SquareName | None
    faces: list[int]
    ends: dict[SquareName, tuple[int, ...]]


class OutlookMove(LegalMove):
    """A move with its roll, and the position and safe faces after it."""

    roll: int
    position: str
    safe_faces: SafeFaces


class Outlook(TypedDict):
    """`after_out` is the position once the mover has gone out, or null if the game is over."""

    position: str
    rolls: tuple[int, ...]
    safe_faces: SafeFaces
    reach: list[Reach]
    moves: list[OutlookMove]
    after_out: str | None
