"""How players come to an event, and how its rounds begin. All of it is pure."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from omba.events.event import MAX_PLAYERS, Entrant, Event, Game, Pairing
from omba.events.namesakes import free_name
from omba.events.pairing import Pair, pair
from omba.tables import seating
from omba.tables.refusals import Code, RefusalError
from omba.tables.table import Dice, EventSlot, Kind, Player, Status, Table

_MAX_JOINS = 4 * MAX_PLAYERS
"""Removed players are remembered too."""


class Changed(NamedTuple):
    """An event, and those of its tables that are new or have changed with it."""

    event: Event
    tables: tuple[Table, ...] = ()


def revised(event: Event, now: float, **changes: Any) -> Event:
    return replace(event, revision=event.revision + 1, changed_at=now, **changes)


def require_host(event: Event, actor: str) -> None:
    if actor != event.host:
        admit(event, actor)
        raise RefusalError(Code.NOT_HOST, "Only the host can do that.")


def admit(event: Event, actor: str) -> Entrant | None:
    """The player whose token that is, or None for the host's."""
    player = event.held_by(actor)
    if player is None and actor != event.host:
        raise RefusalError(Code.BAD_TOKEN, "Send a token of this event, as Authorization: Bearer.")
    return player


def join(event: Event, holder: str, name: str, now: float, program: bool = False) -> Event:
    """A repeat changes nothing."""
    if earlier := next((player for player in event.players if player.joined_as == holder), None):
        if earlier.removed or earlier.holder != holder:
            raise RefusalError(Code.TOO_LATE, "The host has removed the place that this key took, or passed it on.")
        return event
    if event.status is Status.FINISHED:
        raise RefusalError(Code.TOO_LATE, "The event is over.")
    if not event.open:
        raise RefusalError(Code.NO_OPEN_SEAT, "The host has closed the door.")
    if sum(not it.removed for it in event.players) >= MAX_PLAYERS or len(event.players) >= _MAX_JOINS:
        raise RefusalError(Code.NO_OPEN_SEAT, f"The event is full: it takes {MAX_PLAYERS} players.")
    name = free_name(name, (player.name for player in event.players))
    entrant = Entrant(f"p{len(event.players) + 1}", name, holder, holder, program=program)
    return revised(event, now, players=(*event.players, entrant))


def is_due(event: Event, number: int) -> bool:
    """True if that round can begin, false if it has begun, and otherwise a refusal."""
    if number <= event.round:
        return False
    if number > event.rounds:
        raise RefusalError(Code.WRONG_PHASE, f"The event has no round {number}. Add a round first.")
    if number > event.round + 1:
        raise RefusalError(Code.WRONG_PHASE, f"Round {event.round + 1} comes next, not round {number}.")
    if event.running:
        raise RefusalError(Code.WRONG_PHASE, f"Round {event.round} is still being played. Wait, or end it early.")
    if not event.field:
        raise RefusalError(Code.WRONG_PHASE, "The event has no players to pair.")
    return True


def draw(event: Event) -> list[Pair]:
    """The next round's pairs. Ties are broken at random, the same way in every process."""
    points = {player.id: event.points[player.id] for player in event.field}
    earlier = [pairing.players for pairing in event.pairings]
    return pair(points, earlier, event.rounds - event.round - 1, Random(f"{event.id} {event.round}"))


def begin(event: Event, number: int, boards: Mapping[str, Pair], now: float) -> Changed:
    """The round, with a pair at each of these table ids. Nothing changes if one of them has gone since the draw."""
    players: dict[str | None, Player] = {
        it.id: Player(Kind.GUEST, it.name, holder=it.holder, program=it.program) for it in event.field
    }
    players[None] = Player.bot(event.rival)
    if not is_due(event, number) or any(who not in players for both in boards.values() for who in both):
        return Changed(event)
    pairings, tables, start = list(event.pairings), [], event.start
    for board, (table_id, both) in enumerate(boards.items(), 1):
        table = seating.make_table(table_id, event.host, start, [players[who] for who in both], Dice.DRAWN, now)
        tables.append(replace(table, event_slot=EventSlot(event.id, len(pairings), event.games)))
        pairings.append(Pairing(number, board, both, (Game(table_id),)))
    return Changed(revised(event, now, pairings=tuple(pairings)), tuple(tables))
