"""Tables and positions as clients see them. No answer holds a token's digest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from cachetools import LRUCache

from omba.app import answers
from omba.app.encoding import Json, to_json, with_field
from omba.game import FACES, Move, Position, Record, Square
from omba.game.record import place_of, seat_of_turn
from omba.tables.actions import entered_face, undoers
from omba.tables.presence import Presence
from omba.tables.recent import recent
from omba.tables.table import Kind, Table

_NAMES = {square: cast(answers.SquareName, str(square)) for square in Square}


@dataclass(slots=True)
class View:
    """A table at one version and presence. Each of its texts is made once, for the answer and every socket."""

    table: Table
    present: frozenset[str]
    fields: Mapping[str, object]
    turns: list[str]
    _whole: Json | None = None
    _change: tuple[object, Json] | None = None

    def whole(self) -> Json:
        self._whole = self._whole or with_field(self.fields, "turns", f"[{','.join(self.turns)}]")
        return self._whole

    def since(self, earlier: "View | None") -> Json:
        """The `fields` that differ from the `earlier` view, if any, and the `turns` after its first `kept`."""
        held = earlier and (earlier.table.version, earlier.present)
        if self._change is None or self._change[0] != held:
            old, kept = (earlier.fields, _common_start(earlier.turns, self.turns)) if earlier else ({}, 0)
            fields = {name: value for name, value in self.fields.items() if old.get(name, ...) != value}
            change = with_field({"fields": fields, "kept": kept}, "turns", f"[{','.join(self.turns[kept:])}]")
            self._change = held, change
        return self._change[1]


class Encoder:
    """Remembers the latest view of each table in use, so that each turn is encoded once."""

    def __init__(self, presence: Presence, patience: float) -> None:
        self._patience = patience
        self._presence = presence
        self._recent: LRUCache[str, View] = recent(lambda view: view.table)

    def __call__(self, table: Table) -> Json:
        return self.view(table).whole()

    def forget(self, is_gone: Callable[[Table], bool]) -> None:
        for table in [view.table for view in self._recent.values() if is_gone(view.table)]:
            del self._recent[table.id]

    def view(self, table: Table) -> View:
        last = self._recent.get(table.id)
        present = self._presence.at(table)
        if last and last.table is table and last.present == present:
            return last
        turns = _shared_turns(last, table) if last else []
        stood_in, unseen = table.stood_in, range(len(turns), len(table.record.turns))
        turns += (to_json(played_turn(table.record, index, index in stood_in)) for index in unseen)
        view = View(table, present, _without_turns(table, present, self._patience), turns)
        if not last or last.table.version <= table.version:
            self._recent[table.id] = view
        return view


def outlook(position: Position) -> answers.Outlook:
    """All that the mover could do, whatever the roll."""
    reach: list[answers.Reach] = [
        {
            "origin": square_name(origin),
            "faces": sorted({face for faces in ends.values() for face in faces}),
            "ends": {_NAMES[end]: faces for end, faces in ends.items()},
        }
        for origin, ends in position.reach().items()
    ]
    return {
        "position": str(position),
        "rolls": position.rolls(),
        "safe_faces": safe_faces(position),
        "reach": reach,
        "moves": [_outlook_move(position, roll, move) for roll in FACES for move in position.moves(roll)],
        "after_out": None if position.winner else str(position.resign(position.turn)),
    }


def _outlook_move(position: Position, roll: int, move: Move) -> answers.OutlookMove:
    after = position.play(roll, move)
    return {**legal_move(position, roll, move), "roll": roll, "position": str(after), "safe_faces": safe_faces(after)}


def _common_start(old: list[str], new: list[str]) -> int:
    count = min(len(old), len(new))
    return count if old[:count] == new[:count] else next(at for at in range(count) if old[at] != new[at])


def _shared_turns(last: View, table: Table) -> list[str]:
    count = min(len(last.turns), len(table.record.turns), *set(last.table.stood_in) ^ set(table.stood_in))
    return last.turns[:count] if last.table.record.turns[:count] == table.record.turns[:count] else []


def _without_turns(table: Table, present: frozenset[str], patience: float) -> answers.TableWithoutTurns:
    position, roll = table.position, table.roll
    start, start_safe_faces = _start_fields(table.record.start)
    return {
        "id": table.id,
        "version": table.version,
        "status": table.status,
        "start": start,
        "start_safe_faces": start_safe_faces,
        "position": str(position),
        "turn": position.turn,
        "roll": roll,
        "rolls": () if table.finished else position.rolls(),
        "moves": [legal_move(position, roll, move) for move in position.moves(roll)] if roll else [],
        "seats": _seats(table, present),
        "winner": position.winner,
        "dice": table.dice,
        "entered_face": entered_face(table),
        "hints": table.offers_hints,
        "takebacks": table.takebacks,
        "game": table.game,
        "match": table.match,
        "match_winner": table.match_winner,
        "rematch": table.rematch,
        "event": table.event_slot.event if table.event_slot else None,
        "cut_off": table.cut_off,
        "forfeit": table.forfeit,
        "seating": table.seating,
        "waiting_since": table.waiting_since,
        "patience": table.patience_or(patience),
    }


def _seats(table: Table, present: frozenset[str]) -> list[answers.TableSeat]:
    undoing = undoers(table)
    return [
        {
            "seat": seat,
            "kind": player.kind,
            "name": player.name,
            "level": player.level,
            "can_undo": player.holder in undoing,
            "wins": table.wins(seat),
            "place": place_of(table.record, seat),
            "score": table.score(seat),
            "present": player.kind is Kind.BOT or player.holder in present,
            "stand_in": player.stand_in,
            "leaving": player.leaving,
            "left_by": table.left_by(seat),
            "program": player.program,
        }
        for seat, player in table.players.items()
    ]


def played_turn(record: Record, index: int, stand_in: bool) -> answers.PlayedTurn:
    turn = record.turns[index]
    before, after = record.positions[index : index + 2]
    return {
        "seat": seat_of_turn(record, index),
        "text": str(turn),
        "roll": turn.roll,
        "origin": square_name(turn.move.origin) if turn.move else None,
        "route": _route(before, turn.roll, turn.move) if turn.roll and turn.move else [],
        "position": str(after),
        "safe_faces": safe_faces(after),
        "stand_in": stand_in,
    }


def legal_move(position: Position, roll: int, move: Move) -> answers.LegalMove:
    route = _route(position, roll, move)
    return {"move": str(move), "origin": square_name(move.origin), "end": _NAMES[move.end], "route": route}


def _route(position: Position, roll: int, move: Move) -> list[answers.Step]:
    steps: list[answers.Step] = []
    altitude = 0 if move.origin is None else position.heights[move.origin] - 1
    for square, cost in position.route(roll, move):
        steps.append({"square": _NAMES[square], "cost": cost, "beads": _beads(position.heights[square] - altitude)})
        altitude = position.heights[square]
    return steps


def _beads(rise: int) -> list[answers.Bead]:
    """A cube climbs before it crosses to a higher square, and comes down after it crosses to a lower one."""
    counts: dict[answers.Bead, int] = {"up": rise, "across": 1, "down": -rise}
    return [bead for bead, count in counts.items() for _ in range(count)]


@lru_cache(maxsize=64)
def _start_fields(start: Position) -> tuple[str, answers.SafeFaces]:
    """Nearly all tables begin from the same few positions."""
    return str(start), safe_faces(start)


def safe_faces(position: Position) -> answers.SafeFaces:
    return {seat: position.safe_faces(seat) for seat in position.seats}


def square_name(square: Square | None) -> answers.SquareName | None:
    return None if square is None else _NAMES[square]
