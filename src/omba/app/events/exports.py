"""An event as files to keep: two sheets, and the records of its games."""

import io
import zipfile
from collections.abc import AsyncIterator

from omba.app.sheets import YES_NO, Separator, sheet
from omba.events.access import table_as_in
from omba.events.event import SEATS, Event, Game, Pairing
from omba.tables.store import Store

_STANDINGS = ("place", "name", "points", "played", "removed", "program", "id")
_GAMES = (
    "round",
    "board",
    "game",
    "south",
    "north",
    "starter",
    "winner",
    "status",
    "table",
    "south_id",
    "north_id",
    "winner_id",
    "forfeit",
    "stand_in",
)


def standings(event: Event, separator: Separator) -> bytes:
    """Equal points share a place, as they do on the screens."""
    places: dict[tuple[bool, int], int] = {}
    rows = []
    for number, it in enumerate(event.standings, 1):
        points = event.points[it.id]
        place = places.setdefault((it.removed, points), number)
        rows.append((place, it.name, points, event.played[it.id], YES_NO[it.removed], YES_NO[it.program], it.id))
    return sheet(_STANDINGS, rows, separator)


def games(event: Event, stood_in: set[str], separator: Separator) -> bytes:
    """The players' ids are those of the standings, and tell namesakes apart."""
    names: dict[str | None, str] = {player.id: player.name for player in event.players}
    rows = []
    for pairing, number, game in _numbered(event):
        seats = {seat: names.get(player, "(bot)") for seat, player in pairing.seats.items()}
        starter, winner = seats[SEATS[(number - 1) % 2]], seats[game.winner] if game.winner else ""
        status = "cut off" if game.cut_off else "finished" if game.finished else "playing"
        place = pairing.round, pairing.board, number
        ids = *pairing.players, pairing.seats[game.winner] if game.winner else None
        marks = YES_NO[game.forfeit], YES_NO[game.table in stood_in]
        rows.append((*place, *seats.values(), starter, winner, status, game.table, *ids, *marks))
    return sheet(_GAMES, rows, separator)


async def records(event: Event, store: Store) -> AsyncIterator[bytes]:
    """A zip, one game at a time. A file is named by numbers alone, which any computer can take."""
    packed = _Pipe()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for pairing, number, game in _numbered(event):
            if table := await store.load(game.table):
                name = f"round-{pairing.round:02}-board-{pairing.board:03}-game-{number:02}.omba"
                archive.writestr(name, str(table_as_in(event, table).tagged_record()))
                yield packed.drain()
    yield packed.drain()


class _Pipe(io.BytesIO):
    """It can't tell its position, so `zipfile` never goes back to what it has written."""

    def tell(self) -> int:
        raise io.UnsupportedOperation

    def drain(self) -> bytes:
        written = self.getvalue()
        self.truncate(self.seek(0))
        return written


def _numbered(event: Event) -> list[tuple[Pairing, int, Game]]:
    return [(pairing, number, game) for pairing in event.pairings for number, game in enumerate(pairing.games, 1)]
