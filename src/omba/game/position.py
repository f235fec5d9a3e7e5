"""A moment in a game, before the roll, and the rules that lead on from it."""

from dataclasses import dataclass, field
from typing import Self

from omba.game.board import RANKS, SQUARES, Square
from omba.game.checks import as_roll, as_seat, shown, whole_number
from omba.game.errors import IllegalMoveError, NotationError, OmbaError
from omba.game.limits import FACES, STANDARD_CUBES
from omba.game.move import Move, Step, as_move
from omba.game.position_parser import Layout, checked, read_layout
from omba.game.routes import FACE_SETS, Heights, Start, reach_from, route_from
from omba.game.seat import SEATING, SEATS, Seat, Stack
from omba.game.svg import svg
from omba.game.turn import Turn, as_turn

_OWN_ENTRANCE = {seat: (seat.entrance,) for seat in SEATS}
_ALL_ENTRANCES = tuple(seat.entrance for seat in SEATS)
_set = object.__setattr__


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """Immutable and hashable. It is checked when made from outside, and what play makes of it is trusted."""

    stacks: tuple[Stack, ...]
    """By square, the owners of its cubes from the bottom up."""
    seats: tuple[Seat, ...]
    """Those still in. Any other owner's cubes are terrain."""
    turn: Seat
    cubes: int = STANDARD_CUBES
    reroll: bool = False
    any_entrance: bool = False
    heights: Heights = field(init=False, compare=False)
    _reserves: dict[Seat, int] = field(init=False, compare=False)

    def __post_init__(self) -> None:
        layout = checked(Layout(self.stacks, self.seats, self.turn, self.cubes, self.reroll, self.any_entrance))
        for name, value in layout._asdict().items():
            _set(self, name, value)
        on_board = sum(self.stacks, ())
        _set(self, "heights", tuple(map(len, self.stacks)))
        _set(self, "_reserves", {seat: self.cubes - on_board.count(seat) for seat in self.seats})

    @classmethod
    def start(
        cls,
        players: int = 2,
        cubes: int = STANDARD_CUBES,
        reroll: bool = False,
        any_entrance: bool = False,
        first: Seat | str = Seat.S,
    ) -> Self:
        """The empty board. Two players sit at S and N, three at S, W and N."""
        count = whole_number(players, SEATING)
        if count is None:
            raise OmbaError.because("bad_players", value=shown(players))
        return cls(((),) * len(SQUARES), SEATING[count], as_seat(first), cubes, reroll, any_entrance)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `<board> <seats> <turn> <cubes>` and the options, however they are typed."""
        layout = read_layout(text)
        try:
            return cls(*layout)
        except OmbaError as error:
            raise NotationError(str(error), error.code, error.facts) from None

    @property
    def winner(self) -> Seat | None:
        return self.turn if len(self.seats) == 1 else None

    def reserve(self, seat: Seat | str) -> int:
        """How many cubes the seat can still bring in: none once it is out."""
        return self._reserves.get(as_seat(seat), 0)

    def safe_faces(self, seat: Seat | str) -> tuple[int, ...]:
        """The faces that would give the seat a move on the board as it stands: none once it is out."""
        faces = 0
        for start in self._starts(as_seat(seat)):
            faces |= reach_from(self.heights, start).faces
        return FACE_SETS[faces]

    def rolls(self) -> tuple[int, ...]:
        """The faces that can stand, ascending and equally likely: none once the game is over."""
        if self.winner:
            return ()
        if self.reroll and self._reserves[self.turn]:
            return self.safe_faces(self.turn) or FACES
        return FACES

    def moves(self, roll: int) -> tuple[Move, ...]:
        """Each legal move once: entries first, then by origin, and within those by end."""
        roll = as_roll(roll)
        moves: tuple[Move, ...] = ()
        if not self.winner:
            for start in self._starts(self.turn):
                moves += reach_from(self.heights, start).moves[roll]
        return moves

    def reach(self) -> dict[Square | None, dict[Square, tuple[int, ...]]]:
        """For the mover's reserve (None) and each of their uncovered cubes, the faces that lead to each end."""
        return {
            None if isinstance(start, tuple) else start: {
                end: FACE_SETS[faces]
                for end, faces in zip(SQUARES, reach_from(self.heights, start).faces_to, strict=True)
                if faces
            }
            for start in ([] if self.winner else self._starts(self.turn))
        }

    def route(self, roll: int, move: Move | str) -> tuple[Step, ...]:
        """The move's route of fewest steps. Their costs add up to the roll."""
        roll = as_roll(roll)
        move = move if isinstance(move, Move) else Move.parse(move)
        return route_from(self.heights, self._legal_start(roll, move), roll, move.end)

    def play(self, roll: int, move: Move | str | None) -> "Position":
        """The position after a move, or after going out ("out" or None) where the roll has no move."""
        roll, move = as_roll(roll), as_move(move)
        if move is None:
            return self._go_out(roll)
        self._legal_start(roll, move)
        stacks, heights, reserves = list(self.stacks), list(self.heights), self._reserves
        if move.origin is None:
            reserves = {**reserves, self.turn: reserves[self.turn] - 1}
        else:
            stacks[move.origin] = stacks[move.origin][:-1]
            heights[move.origin] -= 1
        stacks[move.end] += (self.turn,)
        heights[move.end] += 1
        return self._successor(tuple(stacks), tuple(heights), reserves, self.seats, self._next_seat())

    def resign(self, seat: Seat | str) -> "Position":
        """The position with that seat out. It need not be the seat's turn."""
        seat = as_seat(seat)
        require_unfinished(self)
        if seat not in self.seats:
            raise IllegalMoveError.because("not_in", seat=seat)
        reserves = {other: count for other, count in self._reserves.items() if other is not seat}
        turn = self._next_seat() if seat is self.turn else self.turn
        return self._successor(self.stacks, self.heights, reserves, tuple(reserves), turn)

    def after(self, turn: Turn | str) -> "Position":
        """The position after a turn of any kind."""
        turn = as_turn(turn)
        return self.resign(turn.resigner) if turn.resigner else self.play(as_roll(turn.roll), turn.move)

    def __str__(self) -> str:
        stacks = ["".join(stack) or "." for stack in self.stacks]
        board = "/".join([f"{stacks[a]},{stacks[b]},{stacks[c]}" for a, b, c in RANKS])
        options = " reroll" * self.reroll + " any-entrance" * self.any_entrance
        return f"{board} {''.join(self.seats)} {self.turn!s} {self.cubes}{options}"

    def __repr__(self) -> str:
        return f"Position.parse('{self}')"

    def _repr_svg_(self) -> str:
        """How a notebook draws it."""
        layout = Layout(self.stacks, self.seats, self.turn, self.cubes, self.reroll, self.any_entrance)
        return svg(layout, str(self), caption(self))

    def __reduce__(self) -> tuple[object, tuple[str]]:
        """Pickled as its text, which is small and never changes."""
        return self.parse, (str(self),)

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def _entrances(self, seat: Seat) -> tuple[Square, ...]:
        return _ALL_ENTRANCES if self.any_entrance else _OWN_ENTRANCE[seat]

    def _starts(self, seat: Seat) -> list[Start]:
        """Where the seat's free cubes are: the reserve first, then the tops of stacks."""
        if seat not in self._reserves:
            return []
        starts: list[Start] = [self._entrances(seat)] if self._reserves[seat] else []
        for square, stack in enumerate(self.stacks):
            if stack and stack[-1] is seat:
                starts.append(SQUARES[square])
        return starts

    def _next_seat(self) -> Seat:
        return self.seats[(self.seats.index(self.turn) + 1) % len(self.seats)]

    def _go_out(self, roll: int) -> "Position":
        require_standing(self, roll)
        if moves := self.moves(roll):
            raise IllegalMoveError.because("must_move", seat=self.turn, roll=roll, move=str(moves[0]))
        return self.resign(self.turn)

    def _legal_start(self, roll: int, move: Move) -> Start:
        """Where the moving cube starts, provided that the move is legal."""
        require_unfinished(self)
        start = self._free_cube(move.origin)
        faces = reach_from(self.heights, start).faces_to[move.end]
        if not faces >> roll & 1:
            require_standing(self, roll)
            raise _out_of_reach(roll, move, list(FACE_SETS[faces]))
        return start

    def _free_cube(self, origin: Square | None) -> Start:
        if origin is None:
            if not self._reserves[self.turn]:
                raise IllegalMoveError.because("empty_reserve", seat=self.turn)
            return self._entrances(self.turn)
        stack = self.stacks[origin]
        if not stack:
            raise IllegalMoveError.because("empty_square", square=origin)
        if stack[-1] is not self.turn:
            code = "covered" if self.turn in stack else "not_yours"
            raise IllegalMoveError.because(code, seat=self.turn, square=origin, owner=stack[-1])
        return origin

    def _successor(
        self,
        stacks: tuple[Stack, ...],
        heights: Heights,
        reserves: dict[Seat, int],
        seats: tuple[Seat, ...],
        turn: Seat,
    ) -> "Position":
        """A position that legal play led to, and which so needs no checking."""
        position = object.__new__(Position)
        _set(position, "stacks", stacks)
        _set(position, "seats", seats)
        _set(position, "turn", turn)
        _set(position, "cubes", self.cubes)
        _set(position, "reroll", self.reroll)
        _set(position, "any_entrance", self.any_entrance)
        _set(position, "heights", heights)
        _set(position, "_reserves", reserves)
        return position


def caption(position: Position) -> str:
    """Whose turn it is and what the reserves hold, or who has won."""
    if position.winner:
        return f"{position.winner.label} has won."
    reserves = ", ".join(f"{seat.label} {position.reserve(seat)}" for seat in position.seats)
    return f"{position.turn.label} to roll. In reserve: {reserves}."


def require_unfinished(position: Position) -> None:
    if len(position.seats) == 1:
        raise IllegalMoveError.because("game_over", winner=position.turn)


def require_standing(position: Position, roll: int) -> None:
    require_unfinished(position)
    if roll not in position.rolls():
        raise IllegalMoveError.because("roll_again", seat=position.turn, roll=roll, faces=list(position.rolls()))


def _out_of_reach(roll: int, move: Move, faces: list[int]) -> IllegalMoveError:
    """Why a free cube can't end there with this roll, given the faces with which it could."""
    because = IllegalMoveError.because
    if move.origin is None:
        if faces:
            return because("wrong_entry_cost", square=move.end, faces=faces, roll=roll)
        return because("too_far_to_enter", square=move.end, roll=roll)
    if move.origin is move.end:
        return because("same_square", square=move.end)
    if faces:
        return because("wrong_cost", square=move.end, origin=move.origin, faces=faces, roll=roll)
    return because("too_far", square=move.end, origin=move.origin, roll=roll)
