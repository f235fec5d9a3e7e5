"""From a request's fields to the game's own values, or to a refusal that says which field is wrong."""

from collections.abc import Callable, Mapping, Sized
from contextlib import suppress
from datetime import date
from typing import Any, get_args

from omba.app import requests
from omba.engine.bots import BOTS, DEFAULT_LEVEL
from omba.game import Move, Position, Seat
from omba.game.checks import as_roll
from omba.game.limits import NAME_LIMIT
from omba.game.text import plain, visible
from omba.tables import actions
from omba.tables.refusals import Code, RefusalError
from omba.tables.seating import Lineup
from omba.tables.table import NEVER, Kind, Player

GAMES_LIMIT = 50
KEY_LIMIT = 200
MATCH_LIMIT = 9
PATIENCE_DAYS = 30
NOTATION_LIMIT = 500
_START_OPTIONS = ("cubes", "reroll", "any_entrance", "first")


def invalid(field: str, why: str) -> RefusalError:
    return RefusalError(Code.INVALID, f"body.{field}: {why}")


def name(text: str | None, field: str = "name") -> str:
    """Without control characters or outer spaces. A name of which nothing shows is no name."""
    text = storable_name(text or "", field)
    return plain(text).strip() if visible(text) else ""


def storable_name(text: str, field: str) -> str:
    if len(text) > NAME_LIMIT:
        raise invalid(field, f"a name has at most {NAME_LIMIT} characters")
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise invalid(field, "it holds half of a surrogate pair, which is no character")
    return text


def level(text: str | None, field: str = "level") -> str:
    if text is not None and text not in BOTS:
        raise invalid(field, f"a bot's level is one of {', '.join(BOTS)}")
    return text or DEFAULT_LEVEL


def key(text: str | None) -> str | None:
    if text is not None and not 0 < len(text) <= KEY_LIMIT:
        raise invalid("key", f"a key has 1 to {KEY_LIMIT} characters")
    return text


def match(wins: int | None) -> int | None:
    if wins is not None and not 1 <= wins <= MATCH_LIMIT:
        raise invalid("match", f"a match takes 1 to {MATCH_LIMIT} wins")
    return wins


def patience(seconds: float | None) -> float:
    if seconds is None:
        return NEVER
    if not 0 <= seconds <= PATIENCE_DAYS * 86_400:
        raise invalid("patience", f"give seconds, from 0 up to {PATIENCE_DAYS} days, or null for never")
    return abs(float(seconds))


def day(text: str) -> date:
    with suppress(ValueError):
        if (found := date.fromisoformat(text)).isoformat() == text:
            return found
    raise RefusalError(Code.INVALID, "date: write a day of the calendar as year-month-day, such as 2027-03-09")


def held_games(body: requests.HeldGames) -> list[requests.HeldGame]:
    if len(body["games"]) > GAMES_LIMIT:
        raise invalid("games", f"ask about {GAMES_LIMIT} at most")
    return body["games"]


def position(text: str) -> Position:
    return Position.parse(_notation(text))


def players(body: requests.NewTable) -> list[Player]:
    _require_two_to_four(body["seats"])
    return [_player(seat, index) for index, seat in enumerate(body["seats"])]


def start(body: requests.NewTable) -> Position:
    options: dict[str, Any] = {key: body.get(key) for key in _START_OPTIONS if body.get(key) is not None}
    if (text := body.get("start")) is None:
        return Position.start(players=len(body["seats"]), **options)
    if options:
        raise RefusalError(Code.INVALID, f"A start position has its own options: leave out {', '.join(options)}.")
    return position(text)


def lineup(body: requests.NewRematch) -> Lineup | None:
    if (seats := body.get("seats")) is None:
        return None
    _require_two_to_four(seats)
    return [Seat(it["seat"]) if it["kind"] == "kept" else _player(it, index) for index, it in enumerate(seats)]


def action_reader(union: object, **checks: Callable[[Any], object]) -> Callable[[Mapping[str, Any]], Any]:
    """From a request to the dataclass that it names. `checks` reads fields by their names, and null is no value."""
    kinds = {requests.action_name(kind): kind for kind in get_args(union)}

    def read(body: Mapping[str, Any]) -> object:
        kind = kinds[body["action"]]
        given = {field: body[field] for field in kind.__match_args__ if body.get(field) is not None}
        return kind(**{field: checks[field](value) if field in checks else value for field, value in given.items()})

    return read


action: Callable[[requests.Action], actions.Action] = action_reader(
    actions.Action, face=as_roll, move=lambda text: Move.parse(_notation(text)), seat=Seat, level=level, name=name
)


def _player(seat: requests.NewSeat, index: int) -> Player:
    kind, named = Kind(seat["kind"]), name(seat.get("name"), f"seats.{index}.name")
    if kind is Kind.BOT:
        return Player(kind, named, level(seat.get("level"), f"seats.{index}.level"))
    if seat.get("level") is not None:
        raise invalid(f"seats.{index}", "only a bot has a level")
    return Player(kind, named)


def _require_two_to_four(seats: Sized) -> None:
    if not 2 <= len(seats) <= len(Seat):
        raise invalid("seats", f"a table has at least 2 seats and at most {len(Seat)}, not {len(seats)}")


def _notation(text: str) -> str:
    if len(text) > NOTATION_LIMIT:
        raise RefusalError(Code.INVALID, f"A position or a move has at most {NOTATION_LIMIT} characters.")
    return text
