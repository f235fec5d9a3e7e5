"""From the fields of a request about an event to its own values, or to a refusal that says which field is wrong."""

from collections.abc import Callable

from omba.app import validation
from omba.app.events import requests
from omba.events import host_actions
from omba.events.event import MAX_GAMES, MAX_ROUNDS, Event


def new_event(body: requests.NewEvent, event_id: str, host: str, now: float) -> Event:
    games = body.get("games")
    if games is not None and games not in range(2, MAX_GAMES + 1, 2):
        raise validation.invalid("games", f"a pair plays an even number of games, from 2 to {MAX_GAMES}")
    return Event(
        id=event_id,
        host=host,
        name=validation.name(body.get("name")),
        rounds=round_number(body["rounds"], "rounds"),
        games=games or 2,
        reroll=bool(body.get("reroll")),
        any_entrance=bool(body.get("any_entrance")),
        rival=validation.level(body.get("rival"), "rival"),
        changed_at=now,
    )


def name(text: str | None) -> str:
    """An event lists names with no seat to go by, so one that shows nothing is refused."""
    found = validation.name(text)
    if text and not found:
        raise validation.invalid("name", "a name needs a character that can be seen")
    return found


def round_number(number: int, field: str) -> int:
    if not 1 <= number <= MAX_ROUNDS:
        raise validation.invalid(field, f"an event has 1 to {MAX_ROUNDS} rounds")
    return number


action: Callable[[requests.EventAction], host_actions.Action] = validation.action_reader(
    host_actions.Requested,
    name=name,
    rival=lambda text: validation.level(text, "rival"),
    rounds=lambda number: round_number(number, "rounds"),
)
