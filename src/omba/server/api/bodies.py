"""The JSON that the server accepts. An unknown field is refused, so that a misspelt option is never ignored."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool, StrictInt, model_validator

from omba.engine.bots import BOTS, DEFAULT_LEVEL
from omba.game import Move, Position, Seat
from omba.game.limits import NAME_LIMIT
from omba.tables import actions, seat_actions
from omba.tables.refusals import Code, RefusalError
from omba.tables.seating import Lineup
from omba.tables.table import Dice, Kind, Player

NOTATION_LIMIT = 500
LINK_LIMIT = 500


def _known_level(level: str) -> str:
    if level not in BOTS:
        raise ValueError(f"a bot's level is one of {', '.join(BOTS)}")
    return level


Level = Annotated[str, AfterValidator(_known_level)]
Face = Annotated[StrictInt, Field(ge=1, le=6)]
Name = Annotated[str, Field(max_length=NAME_LIMIT)]
Notation = Annotated[str, Field(max_length=NOTATION_LIMIT)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewSeat(_Body):
    kind: Literal["here", "bot", "open"]
    name: Name | None = None
    level: Level | None = Field(None, description=f"For a bot: {DEFAULT_LEVEL} unless given.")

    @model_validator(mode="after")
    def _has_a_level_only_as_a_bot(self) -> Self:
        if self.level is not None and self.kind != "bot":
            raise ValueError("only a bot has a level")
        return self

    def player(self) -> Player:
        level = (self.level or DEFAULT_LEVEL) if self.kind == "bot" else None
        return Player(Kind(self.kind), self.name or "", level)


class NewTable(_Body):
    """Seats fill in the order S, W, N, E. `start` takes the place of `cubes`, `reroll`, `any_entrance` and `first`."""

    seats: list[NewSeat] = Field(min_length=2, max_length=4)
    cubes: StrictInt | None = None
    reroll: StrictBool | None = None
    any_entrance: StrictBool | None = None
    first: Seat | None = None
    start: Notation | None = None
    dice: Dice | None = None
    hints: StrictBool | None = Field(None, description="Offer hints even though there are guests.")

    def position(self) -> Position:
        options = self.model_dump(include={"cubes", "reroll", "any_entrance", "first"}, exclude_none=True)
        if self.start is None:
            return Position.start(players=len(self.seats), **options)
        if options:
            raise RefusalError(Code.INVALID, f"A start position has its own options: leave out {', '.join(options)}.")
        return Position.parse(self.start)


class KeptSeat(_Body):
    """Whoever had that seat in the last game, with their token and wins."""

    kind: Literal["kept"]
    seat: Seat


class NewRematch(_Body):
    """The entries fill the standard seats for that many players, on an empty board."""

    seats: list[Annotated[NewSeat | KeptSeat, Field(discriminator="kind")]] = Field(min_length=2, max_length=4)

    def lineup(self) -> Lineup:
        return [entry.seat if isinstance(entry, KeptSeat) else entry.player() for entry in self.seats]


class WifiSwitch(_Body):
    on: StrictBool


class QrRequest(_Body):
    text: str = Field(min_length=1, max_length=LINK_LIMIT)


class AnalysisRequest(_Body):
    position: Notation


class HintRequest(_Body):
    position: Notation
    roll: Face


class ReviewRequest(_Body):
    record: str


class NewGuest(_Body):
    name: Name | None = None


class _Action(_Body):
    version: StrictInt


class RollAction(_Action):
    """`face` is for tables whose dice are entered."""

    action: Literal["roll"]
    face: Face | None = None

    def meaning(self) -> actions.Action:
        return actions.Roll(self.face)


class MoveAction(_Action):
    action: Literal["move"]
    move: Notation

    def meaning(self) -> actions.Action:
        return Move.parse(self.move)


class UndoAction(_Action):
    action: Literal["undo"]

    def meaning(self) -> actions.Action:
        return actions.Undo()


class ResignAction(_Action):
    """`seat` is required if the token plays several."""

    action: Literal["resign"]
    seat: Seat | None = None

    def meaning(self) -> actions.Action:
        return actions.Resign(self.seat)


class SeatBotAction(_Action):
    """The host gives an open seat to a bot."""

    action: Literal["seat_bot"]
    seat: Seat
    level: Level | None = None

    def meaning(self) -> actions.Action:
        return seat_actions.SeatBot(self.seat, self.level or DEFAULT_LEVEL)


class FreeAction(_Action):
    """The host opens a seat: now or, once the game is over, for the rematch."""

    action: Literal["free"]
    seat: Seat

    def meaning(self) -> actions.Action:
        return seat_actions.Free(self.seat)


class LeaveAction(_Action):
    """A guest frees their own seat."""

    action: Literal["leave"]

    def meaning(self) -> actions.Action:
        return seat_actions.Leave()


class StandInAction(_Action):
    """A bot plays for a person who has kept the table waiting, until they return."""

    action: Literal["stand_in"]
    seat: Seat

    def meaning(self) -> actions.Action:
        return seat_actions.StandIn(self.seat)


class ReturnAction(_Action):
    """Ends a stand-in, as any other action of its player does."""

    action: Literal["return"]

    def meaning(self) -> actions.Action:
        return seat_actions.Return()


Action = (
    RollAction
    | MoveAction
    | UndoAction
    | ResignAction
    | SeatBotAction
    | FreeAction
    | LeaveAction
    | StandInAction
    | ReturnAction
)
