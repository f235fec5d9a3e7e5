"""A table that a browser uploads to a server. Nothing in it is trusted: it must be one that a lone host could play."""

from dataclasses import replace

from omba.app import validation
from omba.game import TURN_LIMIT
from omba.game.text import plain
from omba.tables.refusals import Code, RefusalError
from omba.tables.rows import Row, from_row
from omba.tables.seat_actions import require_drawn_dice
from omba.tables.table import NEVER, Kind, Player, SeatHistory, Table
from omba.tables.tokens import is_id

_COUNTS = range(1_000_000)


def unpack(row: Row, host: str, now: float) -> Table:
    if row["host"] != host:
        raise RefusalError(Code.BAD_TOKEN, "Send the token of that table's host, as Authorization: Bearer.")
    _require(is_id(row["id"]), "id")
    _require(len(row["turns"].split()) <= TURN_LIMIT, "turns")
    seats = validation.position(row["start"]).seats
    _require(len(seats) > 1 and tuple(player["seat"] for player in row["players"]) == seats, "players")
    table = from_row(row)
    _require(table.version > 0, "version")
    _require(table.game > 0, "game")
    for field in ("version", "game", "takebacks"):
        _require(getattr(table, field) in _COUNTS, field)
    if match := validation.match(table.match):
        _require(all(player.earlier_wins < match for player in table.players.values()), "players")
    if table.patience not in (None, NEVER):
        validation.patience(table.patience)
    _require(table.roll is None or (not table.record.finished and bool(table.position.moves(table.roll))), "roll")
    _require(all(_is_sound(player, host) for player in table.players.values()), "players")
    _require(all(_could_be(past, table) for past in table.pasts.values()), "players")
    _require(not table.departed, "players")
    if table.open_seat:
        require_drawn_dice(table.dice)
    turns_text = " ".join(map(str, table.record.turns))
    return replace(table, turns_text=turns_text, seating=0, changed_at=now, waiting_since=now)


def _is_sound(player: Player, host: str) -> bool:
    validation.level(player.level, "players")
    return (
        player.kind is not Kind.GUEST
        and not player.program
        and player.holder == (host if player.kind is Kind.HERE else None)
        and (player.level is not None) == (player.kind is Kind.BOT)
        and validation.storable_name(player.name, "players") == plain(player.name)
        and player.earlier_wins in _COUNTS
        and player.earlier_score in _COUNTS[player.earlier_wins :]
        and player.undo_floor in _COUNTS
    )


def _could_be(past: SeatHistory, table: Table) -> bool:
    return (
        not past.left
        and not past.undone
        and validation.storable_name(past.name, "players") == plain(past.name)
        and past.wins in _COUNTS
        and past.score in _COUNTS[past.wins :]
        and list(past.stood_in) == sorted(set(past.stood_in) & set(range(len(table.record.turns))))
    )


def _require(is_right: bool, field: str) -> None:
    if not is_right:
        raise validation.invalid(field, "no game in a browser could have that")
