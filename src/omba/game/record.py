"""A game as it was played: where it started, every turn since, and its tags."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from omba.game.checks import as_type, shown, whole_number
from omba.game.errors import OmbaError
from omba.game.frozen import FrozenDict
from omba.game.limits import MAX_RECORD_TURNS, NAME_LIMIT, TURN_LIMIT
from omba.game.position import Position
from omba.game.reader import read_game
from omba.game.seat import Seat
from omba.game.tags import DERIVED, GAME, free_tags, in_order, tag_name, write_tags
from omba.game.text import visible
from omba.game.turn import Turn, as_turn

_NO_TAGS: Mapping[str, str] = FrozenDict()


@dataclass(frozen=True, slots=True, repr=False)
class Record:
    """Immutable and hashable. Make one with `begin` or `parse`; its `str()` is the clean form, and reads back equal."""

    positions: tuple[Position, ...]
    """The start, and then the position after each turn."""
    turns: tuple[Turn, ...]
    _free_tags: dict[str, str]

    @classmethod
    def begin(cls, start: Position, tags: Mapping[str, str] = _NO_TAGS) -> Self:
        """A record with no turns yet. It works out Game, Start and Result itself, so another record's tags will do."""
        return cls((as_type(start, Position, "start"),), (), free_tags(tags))

    @classmethod
    def parse(cls, source: str | bytes) -> Self:
        """Read a record however it was typed or saved, and check every turn."""
        positions, turns, tags = read_game(source)
        return cls(tuple(positions), tuple(turns), free_tags(tags))

    @property
    def start(self) -> Position:
        return self.positions[0]

    @property
    def position(self) -> Position:
        """The last position."""
        return self.positions[-1]

    @property
    def winner(self) -> Seat | None:
        return self.position.winner

    @property
    def finished(self) -> bool:
        """Whether the game is won, or has reached the limit at which play stops."""
        return self.winner is not None or len(self.turns) >= TURN_LIMIT

    @property
    def tags(self) -> Mapping[str, str]:
        """The tags of the clean form, in its order."""
        result = str(self.winner or ("-" if self.finished else "*"))
        return FrozenDict(in_order({"Game": GAME, "Start": str(self.start), "Result": result, **self._free_tags}))

    def then(self, turn: Turn | str) -> Self:
        """This record with one more turn."""
        if len(self.turns) >= MAX_RECORD_TURNS:
            raise OmbaError.because("too_many_turns")
        turn = as_turn(turn)
        return type(self)((*self.positions, self.position.after(turn)), (*self.turns, turn), self._free_tags)

    def rewound(self, turn_count: int) -> Self:
        """This record as it was after its first `turn_count` turns."""
        count = whole_number(turn_count, range(len(self.positions)))
        if count is None:
            raise OmbaError.because("bad_rewind", count=len(self.turns), value=shown(turn_count))
        return replace(self, positions=self.positions[: count + 1], turns=self.turns[:count])

    def tagged(self, /, **tags: str | None) -> Self:
        """This record with tags set, or taken away by None."""
        changes = {tag_name(name): value for name, value in tags.items()}
        for name in DERIVED:
            if name in changes:
                raise OmbaError.because("fixed_tag", tag=name)
        kept = {name: value for name, value in {**self._free_tags, **changes}.items() if value is not None}
        return replace(self, _free_tags=free_tags(kept))

    def __str__(self) -> str:
        turns = " ".join(map(str, self.turns))
        return f"{write_tags(self.tags)}\n{turns}\n" if turns else f"{write_tags(self.tags)}\n"

    def __repr__(self) -> str:
        return f"Record.parse({str(self)!r})"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()

    def __hash__(self) -> int:
        return hash((self.start, self.turns))

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return self.parse, (str(self),)

    def __deepcopy__(self, _memo: object) -> Self:
        return self


def seat_of_turn(record: Record, index: int) -> Seat:
    """Whose turn that was: the mover's, unless someone resigned."""
    return record.turns[index].resigner or record.positions[index].turn


def place_of(record: Record, seat: Seat) -> int | None:
    """1 for the winner, and for a seat that is out, how many were in just before it went."""
    if seat in record.position.seats:
        return 1 if record.winner else None
    return next(len(position.seats) for position in reversed(record.positions) if seat in position.seats)


def name_of(record: Record, seat: Seat) -> str:
    """The name to show, which is empty if the seat has none. A tag may be longer than a name."""
    name = record.tags.get(seat.label, "").strip()[:NAME_LIMIT]
    return name if visible(name) else ""
