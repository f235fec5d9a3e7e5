"""The JSON about an event's games: the boards of its round, and what its finished games show."""

from omba.game import Seat
from omba.typed import TypedDict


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
