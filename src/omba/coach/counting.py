"""Which turns count as a player's decisions. Stars, progress, practice, reviews and a class's figures all ask here."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from omba.coach.review import ReviewedTurn, review_turn, stood_in
from omba.game import Move, Position, Record, Turn


@dataclass(frozen=True, slots=True)
class CountedTurn:
    index: int
    position: Position
    played: Turn
    chosen: Turn
    """With the move that was chosen before a second look, if there was one."""
    stand_in: bool
    helped: bool
    """The move that was played came from a hint, an undo or a second look."""
    counts: bool
    """The player picked `chosen` among several moves, without help."""


def counted_turns(
    record: Record, helped: Collection[int] = (), first_choices: Mapping[str, str] | None = None
) -> list[CountedTurn]:
    """Every turn of a record. `helped` and `first_choices` go by a turn's index.

    A first choice counts even if help was taken after it. A mark that fits no move is ignored, since an undo may have
    taken its turn back.
    """
    away, hinted = stood_in(record), set(helped)
    firsts = {key: Move.parse(move) for key, move in (first_choices or {}).items()}
    found = []
    for index, (position, turn) in enumerate(zip(record.positions, record.turns, strict=False)):
        moves = position.moves(turn.roll) if turn.roll and index not in away else ()
        first = firsts.get(str(index))
        chosen = replace(turn, move=first) if first in moves else turn
        aided = bool(moves) and index in hinted and first not in moves
        counts = len(moves) > 1 and not aided
        found.append(CountedTurn(index, position, turn, chosen, index in away, aided or chosen != turn, counts))
    return found


def review_counted(it: CountedTurn) -> ReviewedTurn:
    """The chances follow the move that was played. Blame and credit follow the one that counts."""
    reviewed = review_turn(it.position, it.played, it.stand_in)
    if not it.helped:
        return reviewed
    first = review_turn(it.position, it.chosen) if it.counts else None
    return replace(reviewed, helped=True, first_choice=first, answers=first.answers if first else {})
