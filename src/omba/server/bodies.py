"""The JSON that the server accepts. An unknown field is refused, so that a misspelt option is never ignored."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, model_validator

from omba import engine
from omba.game import Move, Position, Seat
from omba.tables import actions
from omba.tables.refusals import Code, RefusalError
from omba.tables.seating import NAME_LIMIT
from omba.tables.table import Dice, Kind, Player

NOTATION_LIMIT = 500
_DEFAULT_LEVEL = "casual"

Name = Annotated[str, Field(max_length=NAME_LIMIT)]
Notation = Annotated[str, Field(max_length=NOTATION_LIMIT)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewSeat(_Body):
    kind: Literal["here", "bot", "open"]
    name: Name | None = None
    level: str | None = Field(None, description=f"For a bot: {_DEFAULT_LEVEL} unless given.")

    @model_validator(mode="after")
    def _has_a_known_level(self) -> Self:
        known = (*engine.LEVELS, *engine.BASELINES)
        if self.level is not None and self.kind != "bot":
            raise ValueError("only a bot has a level")
        if self.level is not None and self.level not in known:
            raise ValueError(f"a bot's level is one of {', '.join(known)}")
        return self

    def player(self) -> Player:
        level = (self.level or _DEFAULT_LEVEL) if self.kind == "bot" else None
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

    def position(self) -> Position:
        options = self.model_dump(include={"cubes", "reroll", "any_entrance", "first"}, exclude_none=True)
        if self.start is None:
            return Position.start(players=len(self.seats), **options)
        if options:
            raise RefusalError(Code.INVALID, f"A start position has its own options: leave out {', '.join(options)}.")
        return Position.parse(self.start)


class NewGuest(_Body):
    name: Name | None = None


class _Action(_Body):
    version: StrictInt


class RollAction(_Action):
    """`face` is for tables whose dice are entered."""

    action: Literal["roll"]
    face: Annotated[StrictInt, Field(ge=1, le=6)] | None = None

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


Action = RollAction | MoveAction | UndoAction | ResignAction
