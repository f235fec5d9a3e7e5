"""The JSON that the application accepts. A host checks these shapes, and `validation` checks the values."""

from typing import Any, Literal, NotRequired

from omba.typed import TypedDict

SeatName = Literal["S", "W", "N", "E"]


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
    """Whoever had that seat in the last game, with their token and wins."""

    kind: Literal["kept"]
    seat: SeatName


class NewRematch(Request):
    """The two to four entries fill the standard seats for that many players, on an empty board."""

    seats: list[NewSeat | KeptSeat]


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


class AnalysisRequest(Request):
    position: str


class HintRequest(Request):
    position: str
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


class MeritRequest(Request):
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


class _Action(Request):
    version: int


class RollAction(_Action):
    """`face` is for tables whose dice are entered."""

    action: Literal["roll"]
    face: NotRequired[int | None]


class CorrectAction(_Action):
    """Puts `face` in place of the one that was last entered, and takes back whatever followed from that."""

    action: Literal["correct"]
    face: int


class MoveAction(_Action):
    action: Literal["move"]
    move: str


class UndoAction(_Action):
    action: Literal["undo"]


class ResignAction(_Action):
    """`seat` is required if the token plays several."""

    action: Literal["resign"]
    seat: NotRequired[SeatName | None]


class SeatBotAction(_Action):
    """The host gives an open seat to a bot."""

    action: Literal["seat_bot"]
    seat: SeatName
    level: NotRequired[str | None]


class SitAction(_Action):
    """The host gives an open seat to a person at the host's own device."""

    action: Literal["sit"]
    seat: SeatName
    name: NotRequired[str | None]


class GoOnAction(_Action):
    """Any player gives a bot an open seat that its guest left, or that has kept the table waiting."""

    action: Literal["go_on"]
    seat: SeatName


class FreeAction(_Action):
    """The host opens a seat: now or, once the game is over, for the rematch."""

    action: Literal["free"]
    seat: SeatName


class LeaveAction(_Action):
    """A guest frees their own seat. A host, who may play several, says which."""

    action: Literal["leave"]
    seat: NotRequired[SeatName]


class StandInAction(_Action):
    """A bot plays for a person who has kept the table waiting, until they return."""

    action: Literal["stand_in"]
    seat: SeatName


class ReturnAction(_Action):
    """Ends a stand-in, as any other action of its player does."""

    action: Literal["return"]


SeatAction = SeatBotAction | SitAction | GoOnAction | FreeAction | LeaveAction | StandInAction | ReturnAction
Action = RollAction | CorrectAction | MoveAction | UndoAction | ResignAction | SeatAction
