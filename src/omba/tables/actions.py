"""What a player can do at a table. Everything here is pure: the die and the time are given."""

from dataclasses import dataclass, replace
from typing import Any

from omba import game
from omba.game import IllegalMoveError, Record, Seat, Turn
from omba.game.position import require_standing
from omba.game.record import seat_of_turn
from omba.tables import seat_actions
from omba.tables.dice import Die
from omba.tables.refusals import Code, RefusalError
from omba.tables.seat_actions import PATIENCE, Free, GoOn, SeatAction, SeatBot, Sit, StandIn, returned
from omba.tables.table import Dice, Kind, Player, Status, Table, next_version


@dataclass(frozen=True, slots=True)
class Roll:
    """`face` is for tables whose dice are entered."""

    face: int | None = None


@dataclass(frozen=True, slots=True)
class Correct:
    """Puts `face` in place of the one that was last entered, and takes back whatever followed from that."""

    face: int


@dataclass(frozen=True, slots=True)
class Move:
    """Plays the roll."""

    move: game.Move


@dataclass(frozen=True, slots=True)
class Undo:
    """Takes back the token's last move."""


@dataclass(frozen=True, slots=True)
class Resign:
    """`seat` is required if the token plays several."""

    seat: Seat | None = None


Action = Roll | Correct | Move | Undo | Resign | SeatAction


def act(
    table: Table, actor: str, version: int, action: Action, die: Die, now: float, patience: float | None = PATIENCE
) -> Table:
    """The table after an action by the token whose digest is `actor`, or a refusal."""
    held = admit(table, actor)
    _require_right_fields(table, held, action)
    if version != table.version:
        raise RefusalError(Code.STALE_VERSION, f"The table is at version {table.version}, not {version}.")
    if isinstance(action, SeatAction):
        return seat_actions.act(table, actor, action, now, patience)
    if table.finished and not isinstance(action, Correct):
        raise RefusalError(Code.TOO_LATE if isinstance(action, Undo) else Code.WRONG_PHASE, "The game is over.")
    if not held:
        raise RefusalError(Code.NOT_YOUR_TURN, "This token plays no seat.")
    table = returned(table, actor, now)
    match action:
        case Roll(face):
            return _roll(table, held, face, die, now)
        case Correct(face):
            return _correct(table, held, face, die, now)
        case Move(move):
            return _move(table, held, move, now)
        case Undo():
            return _undo(table, actor, now)
        case Resign(seat):
            return _resign(table, held, seat or held[0], now)


def admit(table: Table, actor: str) -> list[Seat]:
    """The seats that a token plays, provided that the table knows it. A host may play none."""
    held = table.seats_of(actor)
    if not held and actor != table.host:
        raise unknown_token()
    return held


def unknown_token() -> RefusalError:
    return RefusalError(Code.BAD_TOKEN, "Send a token of this table, as Authorization: Bearer.")


def with_turn(table: Table, turn: Turn, now: float) -> Table:
    record = table.record.then(turn)
    mover_goes_on = turn.resigner not in (None, table.position.turn) and not record.finished
    if table.mover.stand_in and turn.resigner is None:
        table = seat_actions.noting_stand_in(table)
    text = f"{table.turns_text} {turn}".lstrip()
    roll = table.roll if mover_goes_on else None
    return next_version(table, now, record=record, turns_text=text, roll=roll, players=_players_after(table, record))


def can_undo(table: Table, holder: str | None) -> bool:
    if holder is None or table.status is not Status.PLAYING:
        return False
    table = returned(table, holder, table.changed_at)
    index = _last_move(table, holder)
    return index is not None and _objection_to_undo(table, holder, index) is None


def undoers(table: Table) -> set[str | None]:
    """The holders who can undo. Among several people that is at most the last to play, and only until the next roll."""
    holders = {player.holder for player in table.players.values() if player.kind is not Kind.BOT}
    if len(holders) > 1:
        count = len(table.record.turns)
        holders = {table.players[seat_of_turn(table.record, count - 1)].holder} if count and not table.roll else set()
    return {holder for holder in holders if can_undo(table, holder)}


def entered_face(table: Table) -> int | None:
    """The face of a real die that was last entered, for as long as it can be corrected."""
    index = _last_entry(table)
    if index is None:
        return None
    return table.roll if index == len(table.record.turns) else table.record.turns[index].roll


def _last_entry(table: Table) -> int | None:
    """The index of the turn, played or only begun, whose face a person entered last. A resignation since is final."""
    if table.dice is not Dice.ENTERED or table.rematch:
        return None
    record = table.record
    if table.roll is not None:
        return None if table.mover.level else len(record.turns)
    for index in reversed(range(len(record.turns))):
        player = table.players[seat_of_turn(record, index)]
        if record.turns[index].roll is None or index < player.undo_floor:
            break
        if player.kind is not Kind.BOT:
            return index
    return None


def _correct(table: Table, held: list[Seat], face: int, die: Die, now: float) -> Table:
    index = _last_entry(table)
    if index is None:
        code = Code.TOO_LATE if table.rematch else Code.WRONG_PHASE
        raise RefusalError(code, "There is no face that can still be corrected.")
    moved_since = any(turn.move for turn in table.record.turns[index:])
    before = replace(table, **_rewound(table, index), roll=None, takebacks=table.takebacks + moved_since)
    return _roll(before, held, face, die, now)


def _rewound(table: Table, index: int) -> dict[str, Any]:
    pasts = {
        seat: replace(past, stood_in=tuple(turn for turn in past.stood_in if turn < index))
        for seat, past in table.pasts.items()
    }
    text = " ".join(table.turns_text.split()[:index])
    return {"record": table.record.rewound(index), "turns_text": text, "pasts": pasts}


def _players_after(table: Table, record: Record) -> dict[Seat, Player]:
    """A stand-in's move is beyond its player's undo, and it stands in only while its seat has turns to come."""
    players = table.players
    goes_on = record.finished and table.has_next_game
    for seat, player in table.players.items():
        if player.stand_in and not goes_on and (record.finished or seat not in record.position.seats):
            players = players | {seat: player.without_bot()}
        elif player.stand_in and seat == table.position.turn and record.turns[-1].move is not None:
            players = players | {seat: replace(player, undo_floor=len(record.turns))}
    return players


def _roll(table: Table, held: list[Seat], face: int | None, die: Die, now: float) -> Table:
    _require_turn(table, held)
    if table.roll is not None:
        raise RefusalError(Code.WRONG_PHASE, f"The die already shows {table.roll}.")
    roll = _standing_face(table, face, die)
    if table.position.moves(roll):
        return next_version(table, now, roll=roll)
    return with_turn(table, Turn(roll), now)


def _standing_face(table: Table, face: int | None, die: Die) -> int:
    if face is None:
        return die(table.position.rolls())
    try:
        require_standing(table.position, face)
    except IllegalMoveError as error:
        raise RefusalError(Code.ROLL_AGAIN, str(error), error) from error
    return face


def _move(table: Table, held: list[Seat], move: game.Move, now: float) -> Table:
    _require_turn(table, held)
    if table.roll is None:
        raise RefusalError(Code.WRONG_PHASE, "Roll before moving.")
    try:
        return with_turn(table, Turn(table.roll, move), now)
    except IllegalMoveError as error:
        raise RefusalError(Code.ILLEGAL_MOVE, str(error), error) from error


def _resign(table: Table, held: list[Seat], seat: Seat, now: float) -> Table:
    if seat not in held:
        raise RefusalError(Code.NOT_YOUR_TURN, f"This token doesn't play {seat.label}.")
    _require_full_table(table)
    if seat not in table.position.seats:
        raise RefusalError(Code.WRONG_PHASE, f"{seat.label} is already out.")
    return with_turn(table, Turn(resigner=seat), now)


def _undo(table: Table, actor: str, now: float) -> Table:
    _require_full_table(table)
    index = _last_move(table, actor)
    if index is None:
        raise RefusalError(Code.WRONG_PHASE, "There is no move to undo.")
    if objection := _objection_to_undo(table, actor, index):
        raise RefusalError(Code.TOO_LATE, objection)
    if table.event_slot:
        table = _noting_undo(table, index)
    return next_version(
        table,
        now,
        **_rewound(table, index),
        roll=table.record.turns[index].roll,
        takebacks=table.takebacks + _is_takeback(table, index),
    )


def _noting_undo(table: Table, index: int) -> Table:
    seat = seat_of_turn(table.record, index)
    past = table.past(seat)
    return replace(table, pasts=table.pasts | {seat: replace(past, undone=tuple(sorted({*past.undone, index})))})


def _last_move(table: Table, holder: str) -> int | None:
    floor = max((player.undo_floor for player in table.players.values() if player.holder == holder), default=0)
    record = table.record
    for index in reversed(range(floor, len(record.turns))):
        if record.turns[index].move is not None and table.players[seat_of_turn(record, index)].holder == holder:
            return index
    return None


def _is_takeback(table: Table, index: int) -> bool:
    """Whether play has gone on since that turn. A bot rolls at once, so with a bot next it has."""
    return index < len(table.record.turns) - 1 or table.roll is not None or table.mover.level is not None


def _objection_to_undo(table: Table, holder: str, index: int) -> str | None:
    people = {seat: player for seat, player in table.players.items() if player.kind is not Kind.BOT}
    if any(seat in people and seat not in table.position.seats for seat in table.record.positions[index].seats):
        return "Someone has gone out since that move."
    if _is_takeback(table, index) and any(player.holder != holder for player in people.values()):
        return "Play has gone on since that move."
    return None


def _require_right_fields(table: Table, held: list[Seat], action: Action) -> None:
    match action:
        case Roll(None) if table.dice is Dice.ENTERED:
            raise RefusalError(Code.INVALID, "This table uses a real die, so a roll needs its face.")
        case Roll(int()) | Correct() if table.dice is Dice.DRAWN:
            raise RefusalError(Code.INVALID, "This table draws its own dice, so a roll takes no face.")
        case Resign(None) if len(held) > 1:
            raise RefusalError(Code.INVALID, "This token plays several seats: say which seat resigns.")
        case Free(seat):
            seat_actions.require_seat(table, seat)
            seat_actions.require_drawn_dice(table.dice)
        case SeatBot(seat) | Sit(seat) | GoOn(seat) | StandIn(seat):
            seat_actions.require_seat(table, seat)


def _require_turn(table: Table, held: list[Seat]) -> None:
    if table.position.turn not in held:
        raise RefusalError(Code.NOT_YOUR_TURN, f"It is {table.position.turn.label}'s turn.")
    _require_full_table(table)


def _require_full_table(table: Table) -> None:
    if table.status is Status.WAITING:
        raise RefusalError(Code.WRONG_PHASE, "The game waits until every seat is taken.")
