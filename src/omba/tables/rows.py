"""A table as plain values, which is how a database and a browser keep it. Positions follow from the turns."""

from typing import NotRequired

from omba.game import Position, Record, Seat, Turn
from omba.tables.table import Departure, Dice, Kind, Player, SeatHistory, Table
from omba.typed import TypedDict


class SeatHistoryRow(TypedDict):
    stood_in: list[int]
    undone: NotRequired[list[int]]
    guests: NotRequired[list[str]]
    name: str
    wins: int
    score: NotRequired[int]
    left: bool


class DepartureRow(TypedDict):
    holder: str
    left: bool
    wins: int
    score: NotRequired[int]


class PlayerRow(TypedDict):
    """The first one also holds the series' `departed`, which version 0.1 kept as each past's `guests`."""

    seat: Seat
    kind: Kind
    name: str
    level: str | None
    holder: str | None
    earlier_wins: int
    earlier_score: NotRequired[int]
    undo_floor: int
    leaving: bool
    past: NotRequired[SeatHistoryRow]
    program: NotRequired[bool]
    departed: NotRequired[list[DepartureRow]]


class MutableColumns(TypedDict):
    version: int
    players: list[PlayerRow]
    turns: str
    roll: int | None
    takebacks: int
    rematch: str | None
    seating: int
    waiting_since: float
    finished: bool
    changed_at: float


class Row(MutableColumns):
    id: str
    host: str
    start: str
    dice: Dice
    hints: bool
    game: int
    match: NotRequired[int | None]
    patience: NotRequired[float | None]


def to_row(table: Table) -> Row:
    return {
        "id": table.id,
        "host": table.host,
        "start": str(table.record.start),
        "dice": table.dice,
        "hints": table.hints,
        "game": table.game,
        "match": table.match,
        "patience": table.patience,
        **changing_fields(table),
    }


def changing_fields(table: Table) -> MutableColumns:
    players = [_player_row(seat, player, table.pasts.get(seat)) for seat, player in table.players.items()]
    if table.departed:
        players[0]["departed"] = [
            {"holder": who, "left": it.left, "wins": it.wins, "score": it.score} for who, it in table.departed.items()
        ]
    return {
        "version": table.version,
        "players": players,
        "turns": table.turns_text,
        "roll": table.roll,
        "takebacks": table.takebacks,
        "rematch": table.rematch,
        "seating": table.seating,
        "waiting_since": table.waiting_since,
        "finished": table.finished,
        "changed_at": table.changed_at,
    }


def from_row(row: Row, known: Table | None = None) -> Table:
    """If the row is still `known`, its turns aren't replayed."""
    if known and (known.version, known.changed_at) == (row["version"], row["changed_at"]):
        return known
    record = Record.begin(Position.parse(row["start"]))
    for text in row["turns"].split():
        record = record.then(Turn.parse(text))
    # A row without scores counts each win as outlasting everyone.
    others = len(row["players"]) - 1
    return Table(
        id=row["id"],
        host=row["host"],
        players={Seat(player["seat"]): _player(player, others) for player in row["players"]},
        record=record,
        dice=Dice(row["dice"]),
        changed_at=row["changed_at"],
        version=row["version"],
        turns_text=row["turns"],
        roll=row["roll"],
        takebacks=row["takebacks"],
        game=row["game"],
        match=row.get("match"),
        patience=row.get("patience"),
        rematch=row["rematch"],
        seating=row["seating"],
        waiting_since=row["waiting_since"],
        hints=row["hints"],
        pasts={Seat(player["seat"]): _past(player["past"], others) for player in row["players"] if "past" in player},
        departed=_departed(row["players"], others),
    )


def _player_row(seat: Seat, player: Player, past: SeatHistory | None) -> PlayerRow:
    row: PlayerRow = {
        "seat": seat,
        "kind": player.kind,
        "name": player.name,
        "level": player.level,
        "holder": player.holder,
        "earlier_wins": player.earlier_wins,
        "earlier_score": player.earlier_score,
        "undo_floor": player.undo_floor,
        "leaving": player.leaving,
    }
    if player.program:
        row["program"] = True
    if past:
        row["past"] = {
            "stood_in": list(past.stood_in),
            "name": past.name,
            "wins": past.wins,
            "score": past.score,
            "left": past.left,
        }
        if past.undone:
            row["past"]["undone"] = list(past.undone)
    return row


def _score(row: SeatHistoryRow | DepartureRow, others: int) -> int:
    return row.get("score", row["wins"] * others)


def _departed(players: list[PlayerRow], others: int) -> dict[str, Departure]:
    departed = {
        it["holder"]: Departure(it["left"], it["wins"], _score(it, others)) for it in players[0].get("departed", [])
    }
    for past in (player["past"] for player in players if "past" in player):
        guests = past.get("guests", [])
        departed |= {
            guest: Departure(past["left"] and guest == guests[-1], past["wins"], _score(past, others))
            for guest in guests
        }
    return departed


def _past(row: SeatHistoryRow, others: int) -> SeatHistory:
    stood_in, undone = tuple(row["stood_in"]), tuple(row.get("undone", ()))
    return SeatHistory(stood_in, row["name"], row["wins"], row["left"], _score(row, others), undone)


def _player(row: PlayerRow, others: int) -> Player:
    return Player(
        Kind(row["kind"]),
        row["name"],
        row["level"],
        row["holder"],
        row["earlier_wins"],
        row["undo_floor"],
        row["leaving"],
        row.get("program", False),
        row.get("earlier_score", row["earlier_wins"] * others),
    )
