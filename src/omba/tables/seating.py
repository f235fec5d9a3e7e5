"""How people come to sit at a table: by making it, by joining it, or for a rematch. All of it is pure."""

from collections.abc import Sequence
from dataclasses import replace

from omba.game import Position, Record
from omba.game.text import plain
from omba.tables.actions import next_version
from omba.tables.refusals import Code, RefusalError
from omba.tables.table import Dice, Kind, Player, Table

NAME_LIMIT = 40


def new_table(table_id: str, host: str, start: Position, players: Sequence[Player], dice: Dice, now: float) -> Table:
    if start.winner is not None:
        raise RefusalError(Code.INVALID, "That game is already over: start from a position with two or more seats in.")
    if len(players) != len(start.seats):
        raise RefusalError(Code.INVALID, f"That position has {len(start.seats)} seats in, not {len(players)}.")
    if dice is Dice.ENTERED and any(player.kind is Kind.OPEN for player in players):
        raise RefusalError(Code.INVALID, "A real die needs everyone at one device, so no seat can be open.")
    seated = {seat: _seated(player, host) for seat, player in zip(start.seats, players, strict=True)}
    return Table(table_id, host, seated, Record.begin(start), dice, now)


def join(table: Table, guest: str, name: str, now: float) -> Table:
    """Give the first open seat to the token whose digest is `guest`."""
    seat = table.open_seat
    if seat is None:
        raise RefusalError(Code.NO_OPEN_SEAT, "Every seat is taken.")
    return next_version(table, now, players=table.players | {seat: Player(Kind.GUEST, _clean(name), holder=guest)})


def rematch(table: Table, next_id: str, now: float) -> tuple[Table, Table]:
    """The finished table, pointing to the next game of its series, and that game."""
    if not table.record.finished:
        raise RefusalError(Code.WRONG_PHASE, "The game isn't over yet.")
    players = {seat: replace(player, earlier_wins=table.wins(seat)) for seat, player in table.players.items()}
    record = Record.begin(_with_turn_passed_on(table.record.start))
    following = Table(next_id, table.host, players, record, table.dice, now, game=table.game + 1)
    return next_version(table, now, rematch=next_id), following


def _seated(player: Player, host: str) -> Player:
    name = _clean(player.name)
    if player.kind is Kind.BOT:
        return Player(Kind.BOT, name or f"{player.level} bot".capitalize(), player.level)
    if player.kind is Kind.HERE:
        return Player(Kind.HERE, name, holder=host)
    return Player(Kind.OPEN)


def _clean(name: str) -> str:
    return plain(name).strip()


def _with_turn_passed_on(start: Position) -> Position:
    return replace(start, turn=start.seats[(start.seats.index(start.turn) + 1) % len(start.seats)])
