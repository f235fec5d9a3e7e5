"""One game as both frameworks see it: numbered players and actions, a pending roll, the turn limit and rewards."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from omba.engine.kernels import state
from omba.engine.kernels.action_sets import LOW_ACTIONS
from omba.engine.kernels.height_maps import REACHES
from omba.engine.kernels.packing import pack, unpack
from omba.game import FACES, TURN_LIMIT, IllegalMoveError, OmbaError, Position, Seat
from omba.game.checks import whole_number
from omba.game.move import OUT as OUT_TEXT
from omba.game.position import caption
from omba.game.routes import FACE_SETS
from omba.game.seat import SEATS
from omba.research.encoding import OBSERVATION_SIZE, OUT, Bytes, move_of
from omba.research.observing import observe_one

_SEATS_IN = tuple(tuple(seat for index, seat in enumerate(SEATS) if bits >> index & 1) for bits in range(16))


# Not frozen, which would make it three times as slow to build.
@dataclass(slots=True)
class Episode:
    """Never changed, so copies of a game share it. Player i has the seat `start.seats[i]`.

    It plays on the kernels' words, and makes a `Position` only when asked for one.
    """

    start: Position
    board: int
    status: int
    roll: int | None = None
    turns: int = 0
    over: bool = False
    actions: tuple[int, ...] = ()
    """The legal ones, ascending: none before the roll."""
    _position: Position | None = None

    @classmethod
    def begin(cls, usual: Position, chosen: Position | str | None = None) -> Self:
        """From the usual start, or from a chosen position with the same seats and options."""
        if chosen is None:
            return cls(usual, *pack(usual))
        start = chosen if isinstance(chosen, Position) else Position.parse(chosen)
        for name in ("seats", "cubes", "reroll", "any_entrance"):
            if getattr(start, name) != getattr(usual, name):
                raise OmbaError(f"The position '{start}' differs in {name} from this game, which starts at '{usual}'.")
        return cls(start, *pack(start))

    @property
    def position(self) -> Position:
        if self._position is None:
            self._position = unpack(self.board, self.status, self.start)
        return self._position

    @property
    def turn(self) -> Seat:
        return SEATS[self.status >> state.TURN_SHIFT & 3]

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those still in."""
        return _SEATS_IN[self.status >> state.SEATS_SHIFT & 15]

    def rolls(self) -> tuple[int, ...]:
        """The faces that can stand, while the game goes on."""
        if not self.start.reroll:
            return FACES
        *_, union = state.legal_actions(REACHES, self.board, self.status, 1)
        return FACE_SETS[state.standing_faces(self.status, union) << 1]

    def rolled(self, roll: int) -> "Episode":
        """The same turn, with a face that is known to stand."""
        low, high, _ = state.legal_actions(REACHES, self.board, self.status, roll)
        left, actions = high << LOW_ACTIONS | low, []
        while left:
            actions.append(action := left.bit_length() - 1)
            left ^= 1 << action
        return Episode(self.start, self.board, self.status, roll, self.turns, False, tuple(actions[::-1]))

    def after(self, action: Any) -> "Episode":
        """The next turn, before its roll."""
        number = whole_number(action, self.actions)
        if number is None:
            raise _illegal(self.position, self.roll, action)
        board, status = state.play(self.board, self.status, number)
        turns = self.turns + 1
        return Episode(
            self.start, board, status, None, turns, turns >= TURN_LIMIT or (number == OUT and len(self.seats) == 2)
        )

    def observe(self, seat: Seat) -> Bytes:
        seen = np.empty(OBSERVATION_SIZE, np.int8)
        observe_one(self.board, self.status, self.roll or 0, SEATS.index(seat), self.start.cubes, seen)
        return seen

    def reward(self, seat: Seat) -> float:
        """What a seat gets as its game ends. Those who are in share what those who are out have lost."""
        players, still_in = len(self.start.seats), len(self.seats)
        share = (players - still_in) / still_in if seat in self.seats else -1
        return share / (players - 1)

    def caption(self) -> str:
        """Who is to roll or to move, and what the reserves hold, or how the game ended."""
        if self.over and not self.position.winner:
            return f"Stopped after {TURN_LIMIT:,} turns."
        words = caption(self.position)
        return words if self.roll is None else words.replace("to roll", f"has rolled {self.roll}")

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        """A pickle holds the position, and so doesn't depend on the layout of the words."""
        return None, {name: getattr(self, name) for name in ("start", "position", "roll", "turns", "over")}

    def __setstate__(self, pickled: tuple[None, dict[str, Any]]) -> None:
        for name, value in pickled[1].items():
            setattr(self, "_position" if name == "position" else name, value)
        self.board, self.status = pack(self.position)
        self.actions = () if self.roll is None else self.rolled(self.roll).actions


def refusal(position: Position, roll: int, action: int) -> IllegalMoveError:
    """The error for an action that is known to be illegal, with the rule that it breaks and the position."""
    error = _illegal(position, roll, action)
    return IllegalMoveError(f"{error} The position is '{position}', with a roll of {roll}.", error.code, error.facts)


def _illegal(position: Position, roll: int | None, action: Any) -> IllegalMoveError:
    """The plain rules say why."""
    try:
        move = move_of(action)
    except IllegalMoveError as error:
        return error
    if roll is None:
        return IllegalMoveError(f"Action {action} is illegal: the game is over.", "game_over")
    try:
        position.play(roll, move)
    except IllegalMoveError as error:
        message = f"Action {action} ({move or OUT_TEXT}) is illegal: {error}."
        return IllegalMoveError(message, error.code, {**error.facts, "action": int(action)})
    raise AssertionError(f"The kernels refuse action {action} in '{position}', but a roll of {roll} allows it.")
