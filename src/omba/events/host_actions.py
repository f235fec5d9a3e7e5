"""What a host or a player can do to an event and its tables. All of it is pure, and a repeat changes nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from omba.engine.bots import DEFAULT_LEVEL
from omba.events.event import Entrant, Event
from omba.events.namesakes import free_name
from omba.events.rounds import Changed, require_host, revised
from omba.game import Seat, Turn
from omba.tables.actions import with_turn
from omba.tables.refusals import Code, RefusalError
from omba.tables.seat_actions import hand_over
from omba.tables.seating import with_next_game
from omba.tables.table import Table, next_version


@dataclass(frozen=True, slots=True)
class Rename:
    """Changes a player's name in the event and at their tables."""

    player: str
    name: str


@dataclass(frozen=True, slots=True)
class Reissue:
    player: str
    holder: str


@dataclass(frozen=True, slots=True)
class Remove:
    """The player is paired no more, and forfeits their pairing's unfinished games."""

    player: str


@dataclass(frozen=True, slots=True)
class Withdraw:
    """From the host or that player, who forfeits their pairing's unfinished games and isn't paired."""

    player: str


@dataclass(frozen=True, slots=True)
class Return:
    """From the host or that player, who is paired again from the next round."""

    player: str


@dataclass(frozen=True, slots=True)
class StandIn:
    """A bot plays for the player until they return, or until their pairing is over."""

    player: str


@dataclass(frozen=True, slots=True)
class Door:
    """Lets new players join, or stops them."""

    open: bool


@dataclass(frozen=True, slots=True)
class Rival:
    """Chooses the bot that an odd player meets."""

    rival: str


@dataclass(frozen=True, slots=True)
class EndRound:
    """Cuts off the games that are on. With `round`, only if they are of that round."""

    round: int | None = None


@dataclass(frozen=True, slots=True)
class AddRound:
    """`rounds` is the new total, so that a repeat changes nothing."""

    rounds: int


@dataclass(frozen=True, slots=True)
class Finish:
    """Cuts off the games that are on, and makes this round the last."""


Requested = Rename | Remove | Withdraw | Return | StandIn | Door | Rival | EndRound | AddRound | Finish
Action = Requested | Reissue
"""A client asks for a Reissue by a route of its own, since the server makes the token."""


def touched(event: Event, action: Action) -> list[str]:
    """The ids of the tables that change with the event."""
    match action:
        case Rename(player) | Reissue(player):
            return [game.table for pairing in event.pairings if player in pairing.players for game in pairing.games]
        case Remove(player) | Withdraw(player) | StandIn(player):
            return [pairing.games[-1].table for pairing in event.running if player in pairing.players]
        case EndRound(number) if number not in (None, event.round):
            return []
        case EndRound() | Finish():
            return [pairing.games[-1].table for pairing in event.running]
        case _:
            return []


def require_right(event: Event, actor: str, action: Action) -> None:
    """A player may withdraw and return. All else is the host's."""
    if not (isinstance(action, Withdraw | Return) and (own := event.held_by(actor)) and own.id == action.player):
        require_host(event, actor)


def act(
    event: Event, tables: Sequence[Table], actor: str, action: Action, now: float, new_id: Callable[[], str]
) -> Changed:
    """`tables` are those that the action has `touched`."""
    require_right(event, actor, action)
    if isinstance(action, Reissue | Return) and _player(event, action.player).removed:
        raise RefusalError(Code.WRONG_PHASE, "That player has been removed.")
    if isinstance(action, Rename):
        others = (it.name for it in event.players if it.id != action.player)
        action = replace(action, name=free_name(action.name, others))
    after = _event_after(event, action)
    if isinstance(action, Remove | Withdraw):
        holder = _player(event, action.player).holder
        changed = tuple(new for old in tables for new in _forfeited(old, old.seats_of(holder)[0], now, new_id))
    else:
        changed = tuple(new for old in tables if (new := _table_after(old, event, action, now)) is not old)
    if isinstance(action, StandIn) and not tables:
        _player(event, action.player)  # An unknown id is refused as such.
        raise RefusalError(Code.WRONG_PHASE, "A bot stands in only while that player's game is on.")
    return Changed(revised(after, now), changed) if changed or after != event else Changed(event)


def _event_after(event: Event, action: Action) -> Event:
    match action:
        case Rename(player, name):
            return _with_player(event, player, name=name)
        case Reissue(player, holder):
            return _with_player(event, player, holder=holder)
        case Remove(player):
            return _with_player(event, player, removed=True)
        case Withdraw(player) | Return(player):
            return _with_player(event, player, withdrawn=isinstance(action, Withdraw))
        case Door(is_open):
            return replace(event, open=is_open)
        case Rival(rival):
            return replace(event, rival=rival)
        case AddRound(rounds):
            return replace(event, rounds=max(rounds, event.rounds))
        case Finish():
            return replace(event, rounds=event.round)
        case EndRound() | StandIn():
            return event


def _forfeited(table: Table, seat: Seat, now: float, new_id: Callable[[], str]) -> Iterator[Table]:
    """The game that is on and the rest of its pairing, each resigned by that seat."""
    while (resigned := replace(with_turn(table, Turn(resigner=seat), now), forfeit=True)).has_next_game:
        linked, table = with_next_game(resigned, new_id())
        yield linked
    yield resigned


def _table_after(table: Table, event: Event, action: Action, now: float) -> Table:
    if not isinstance(action, Rename | Reissue | StandIn):
        players = {seat: player.without_bot() if player.stand_in else player for seat, player in table.players.items()}
        return next_version(table, now, cut_off=True, roll=None, players=players)
    (seat,) = table.seats_of(_player(event, action.player).holder)
    player = table.players[seat]
    if isinstance(action, Reissue):
        return hand_over(table, seat, replace(player, holder=action.holder), now)
    new = replace(player, name=action.name) if isinstance(action, Rename) else replace(player, level=DEFAULT_LEVEL)
    return table if new == player else next_version(table, now, players=table.players | {seat: new})


def _player(event: Event, player_id: str) -> Entrant:
    for player in event.players:
        if player.id == player_id:
            return player
    raise RefusalError(Code.INVALID, "No player of this event has that id.")


def _with_player(event: Event, player_id: str, **changes: Any) -> Event:
    old = _player(event, player_id)
    return replace(event, players=tuple(replace(it, **changes) if it is old else it for it in event.players))
