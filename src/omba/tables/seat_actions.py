"""Actions that change who plays a seat, and not the game. All of it is pure."""

from dataclasses import dataclass, replace

from omba.engine.bots import DEFAULT_LEVEL
from omba.game import Seat
from omba.tables.refusals import Code, RefusalError
from omba.tables.table import Departure, Dice, Kind, Player, Status, Table, next_version

PATIENCE = 60
"""Seconds for which a seat may keep the table waiting before a bot may stand in."""

_GUESTS_REMEMBERED = 64


@dataclass(frozen=True, slots=True)
class SeatBot:
    """The host gives an open seat to a bot."""

    seat: Seat
    level: str = DEFAULT_LEVEL


@dataclass(frozen=True, slots=True)
class Sit:
    """The host gives an open seat to a person at the host's own device."""

    seat: Seat
    name: str = ""


@dataclass(frozen=True, slots=True)
class GoOn:
    """Any player gives a bot an open seat that its guest left, or that has kept the table waiting."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Free:
    """The host opens a seat: now or, once the game is over, for the rematch."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Leave:
    """A guest frees their own seat. A host, who may play several, says which."""

    seat: Seat | None = None


@dataclass(frozen=True, slots=True)
class StandIn:
    """A bot plays for a person who has kept the table waiting, until they return."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Return:
    """Ends a stand-in, as any other action of its player does."""


_Reseating = SeatBot | Sit | GoOn | Free | Leave
SeatAction = _Reseating | StandIn | Return


def act(table: Table, actor: str, action: SeatAction, now: float, patience: float | None) -> Table:
    if isinstance(action, StandIn):
        return _stand_in(table, actor, action.seat, now, patience)
    if isinstance(action, Return):
        back = returned(table, actor, now)
        if back is table:
            raise RefusalError(Code.WRONG_PHASE, "No bot is standing in for this token.")
        return next_version(back, now)
    require_no_event(table)
    return _reseat(table, actor, action, now, patience)


def _reseat(table: Table, actor: str, action: _Reseating, now: float, patience: float | None) -> Table:
    match action:
        case SeatBot(seat, level):
            require_host(table, actor)
            return _seat_bot(table, actor, seat, level, now)
        case Sit(seat, name):
            require_host(table, actor)
            return _sit(returned(table, actor, now), seat, name, now)
        case GoOn(seat):
            return _go_on(table, actor, seat, now, patience)
        case Free(seat):
            require_host(table, actor)
            return _free(returned(table, actor, now), seat, now)
        case Leave(None) if actor == table.host:
            raise RefusalError(Code.NOT_YOUR_TURN, "Only a guest leaves. The host can free a seat.")
        case Leave(own) if own and own not in table.seats_of(actor):
            raise RefusalError(Code.NOT_YOUR_TURN, f"This token doesn't play {own.label}.")
        case Leave(own):
            return _free(table, own or table.seats_of(actor)[0], now, left=True)


def returned(table: Table, holder: str, now: float) -> Table:
    """The same version with no bot standing in for that holder, who has shown up."""
    back = {seat: table.players[seat].without_bot() for seat in table.seats_of(holder) if table.players[seat].stand_in}
    if not back:
        return table
    waiting_since = now if table.position.turn in back else table.waiting_since
    return replace(table, players=table.players | back, waiting_since=waiting_since)


def hand_over(table: Table, seat: Seat, player: Player, now: float, *, left: bool = False) -> Table:
    """The table with a new player at that seat, who can't undo the earlier player's turns."""
    newcomer = replace(player, undo_floor=len(table.record.turns))
    last, past = table.players[seat], table.past(seat)
    if last.kind is not Kind.OPEN:
        past = replace(past, name=last.name, wins=last.earlier_wins, score=last.earlier_score, left=left)
    players, pasts = table.players | {seat: newcomer}, table.pasts | {seat: past}
    departed = noting_departure(table, seat, left=left).departed
    departed = {guest: how for guest, how in departed.items() if guest != player.holder}
    return next_version(table, now, players=players, pasts=pasts, departed=departed, seating=table.seating + 1)


def noting_departure(table: Table, seat: Seat, *, left: bool = False) -> Table:
    """The same version, remembering how any guest at that seat lost it."""
    player = table.players[seat]
    if player.kind is not Kind.GUEST or not player.holder:
        return table
    departed = table.departed | {player.holder: Departure(left, table.wins(seat), table.score(seat))}
    return replace(table, departed=dict(list(departed.items())[-_GUESTS_REMEMBERED:]))


def noting_stand_in(table: Table) -> Table:
    """The same version, with the coming turn marked as a stand-in's."""
    seat = table.position.turn
    past = table.past(seat)
    return replace(table, pasts=table.pasts | {seat: replace(past, stood_in=(*past.stood_in, len(table.record.turns)))})


def require_host(table: Table, actor: str) -> None:
    if actor != table.host:
        raise RefusalError(Code.NOT_HOST, "Only the host can do that.")


def require_seat(table: Table, seat: Seat) -> None:
    if seat not in table.players:
        raise RefusalError(Code.INVALID, f"This table has no seat at {seat.label}.")


def require_drawn_dice(dice: Dice) -> None:
    if dice is Dice.ENTERED:
        raise RefusalError(Code.INVALID, "A real die needs everyone at one device, so no seat can go to a guest.")


def require_no_event(table: Table) -> None:
    if table.event_slot:
        raise RefusalError(Code.WRONG_PHASE, "This table is part of an event, which decides who plays here.")


def require_no_rematch(table: Table) -> None:
    if table.rematch:
        raise RefusalError(Code.TOO_LATE, "The rematch has been made: change the seats there.")


def _require_open(table: Table, seat: Seat) -> None:
    if table.players[seat].kind is not Kind.OPEN:
        raise RefusalError(Code.WRONG_PHASE, f"{seat.label} isn't open.")


def _sit(table: Table, seat: Seat, name: str, now: float) -> Table:
    """Whoever comes back under the same name has their wins and score back."""
    _require_open(table, seat)
    past = table.past(seat)
    wins, score = (past.wins, past.score) if name == past.name else (0, 0)
    player = Player(Kind.HERE, name, holder=table.host, earlier_wins=wins, earlier_score=score)
    return hand_over(table, seat, player, now)


def _go_on(table: Table, actor: str, seat: Seat, now: float, patience: float | None) -> Table:
    _require_open(table, seat)
    if table.left_by(seat) is None:
        _require_overdue(seat, now - table.waiting_since, patience)
    return _seat_bot(table, actor, seat, DEFAULT_LEVEL, now)


def _require_overdue(seat: Seat, waited: float | None, patience: float | None) -> None:
    if patience is None:
        raise RefusalError(Code.TOO_SOON, f"This table waits for {seat.label} however long it takes.")
    if waited is None or waited < patience:
        raise RefusalError(Code.TOO_SOON, f"{seat.label} hasn't kept the table waiting for {patience:.10g} seconds.")


def _seat_bot(table: Table, actor: str, seat: Seat, level: str, now: float) -> Table:
    _require_open(table, seat)
    # Otherwise a host could swap the last guest for a bot, and then take back what was played against that guest.
    floor = len(table.record.turns)
    players = {each: replace(player, undo_floor=floor) for each, player in table.players.items()}
    return hand_over(returned(replace(table, players=players), actor, now), seat, Player.bot(level), now)


def _free(table: Table, seat: Seat, now: float, *, left: bool = False) -> Table:
    player = table.players[seat]
    require_no_rematch(table)
    if player.kind is Kind.OPEN or player.leaving:
        raise RefusalError(Code.WRONG_PHASE, f"{seat.label} has been freed already.")
    is_out = seat not in table.position.seats
    if table.record.finished or (is_out and left):
        players = table.players | {seat: replace(player, leaving=True)}
        return next_version(noting_departure(table, seat, left=left), now, players=players)
    if is_out:
        raise RefusalError(Code.WRONG_PHASE, f"{seat.label} is out, and can be freed once the game is over.")
    return hand_over(table, seat, Player(Kind.OPEN), now, left=left)


def _stand_in(table: Table, actor: str, seat: Seat, now: float, patience: float | None) -> Table:
    player = table.players[seat]
    if player.holder == actor != table.host:
        raise RefusalError(Code.NOT_YOUR_TURN, "Only another player or the host can let a bot stand in.")
    if table.status is not Status.PLAYING:
        raise RefusalError(Code.WRONG_PHASE, "A bot stands in only while the game is on.")
    if player.level is not None or seat not in table.position.seats:
        raise RefusalError(Code.WRONG_PHASE, f"{seat.label} is out, or a bot is playing there already.")
    _require_overdue(seat, now - table.waiting_since if seat == table.position.turn else None, patience)
    table = returned(table, actor, now)
    return next_version(table, now, players=table.players | {seat: replace(player, level=DEFAULT_LEVEL)})
