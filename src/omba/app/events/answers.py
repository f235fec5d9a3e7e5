"""The JSON about events. An event never holds a token."""

from typing import Literal

from omba.game import Seat
from omba.tables.table import Status
from omba.typed import TypedDict


class EventPlayer(TypedDict):
    """`played` counts games played to their end. `present`: a socket of the event or of their game has their token."""

    id: str
    name: str
    points: int
    played: int
    present: bool
    removed: bool
    withdrawn: bool
    program: bool


class EventGame(TypedDict):
    """`seats` has players' ids, and null for the rival. A game that was `cut_off` is finished, and has no winner.

    A game won by `forfeit` scores, but isn't counted as played.
    """

    table: str
    seats: dict[Seat, str | None]
    finished: bool
    winner: Seat | None
    cut_off: bool
    forfeit: bool


class Pairing(TypedDict):
    round: int
    board: int
    finished: bool
    games: list[EventGame]


class Event(TypedDict):
    """`round` is 0 before the first, `open` allows joining, and `rival` is the bot that an odd player meets.

    `players` are in the order of the standings, and `pairings` are those of all rounds so far.
    """

    id: str
    version: int
    name: str
    status: Status
    round: int
    rounds: int
    games: int
    reroll: bool
    any_entrance: bool
    open: bool
    rival: str
    players: list[EventPlayer]
    pairings: list[Pairing]


class EventCreated(TypedDict):
    token: str
    event: Event


class EventJoined(TypedDict):
    token: str
    player: str
    event: Event


class EventMe(TypedDict):
    host: bool
    player: str | None


class CodeKind(TypedDict):
    kind: Literal["table", "event"]


class Board(TypedDict):
    """`stand_in` lists the seats at which a bot is playing for a person. `rival` is the odd player's bot."""

    position: str
    turn: Seat
    waiting_since: float
    stand_in: list[Seat]
    rival: str | None


class Boards(TypedDict):
    """By table id. A socket sends all of the round's boards first, and then those that have changed."""

    boards: dict[str, Board]


class Accuracy(TypedDict):
    """`given_away` is the chance of winning lost for each real decision. With `few` of those, it says little."""

    player: str
    given_away: float
    decisions: int
    few: bool


class Starters(TypedDict):
    """`exact` is the starter's chance with perfect play, or null until the coach has worked it out."""

    games: int
    wins: int
    exact: float | None


class Survival(TypedDict):
    safe_faces: int
    rolls: int
    survived: int


class Insights(TypedDict):
    """`best` has the best first, and those with few decisions last. `pending` games are yet to count: ask again.

    `rolls` counts the faces from 1 to 6, and `survival` has a row for each number of safe faces from 0 to 6.
    Both count only rolls on which all six faces could stand.
    """

    best: list[Accuracy]
    pending: int
    rolls: list[int]
    starters: Starters
    survival: list[Survival]
