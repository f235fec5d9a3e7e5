"""Events as clients see them. No answer holds a token's digest."""

from collections.abc import Sequence

from omba.app.events import answers
from omba.events.event import Event, Pairing
from omba.tables.presence import Presence


def places(event: Event) -> list[str]:
    """The ids of the event and of its games that are on, whose sockets show who is present."""
    return [event.id, *(pairing.games[-1].table for pairing in event.running)]


def has_forfeit(pairing: Pairing) -> bool:
    return any(game.forfeit for game in pairing.games)


def pairings_for_page(event: Event) -> list[Pairing]:
    """The present round's, and each with a forfeit, which the standings mention."""
    return [pairing for pairing in event.pairings if pairing.round == event.round or has_forfeit(pairing)]


def view(event: Event, presence: Presence, pairings: Sequence[Pairing] | None = None) -> answers.Event:
    present = {holder for place in places(event) for holder in presence.holders(place)}
    return {
        "id": event.id,
        "version": event.version,
        "name": event.name,
        "status": event.status,
        "round": event.round,
        "rounds": event.rounds,
        "games": event.games,
        "reroll": event.reroll,
        "any_entrance": event.any_entrance,
        "open": event.open,
        "rival": event.rival,
        "players": [
            {
                "id": player.id,
                "name": player.name,
                "points": event.points[player.id],
                "played": event.played[player.id],
                "present": player.holder in present,
                "removed": player.removed,
                "withdrawn": player.withdrawn,
                "program": player.program,
            }
            for player in event.standings
        ],
        "pairings": list(map(_pairing, event.pairings if pairings is None else pairings)),
    }


def _pairing(pairing: Pairing) -> answers.Pairing:
    seats = pairing.seats
    games: list[answers.EventGame] = [
        {
            "table": game.table,
            "seats": seats,
            "finished": game.finished,
            "winner": game.winner,
            "cut_off": game.cut_off,
            "forfeit": game.forfeit,
        }
        for game in pairing.games
    ]
    return {"round": pairing.round, "board": pairing.board, "finished": pairing.finished, "games": games}
