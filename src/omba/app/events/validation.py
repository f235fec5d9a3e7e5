"""From the fields of a request about an event to its own values, or to a refusal that says which field is wrong."""

from collections.abc import Callable

from omba.app import validation
from omba.app.events import requests
from omba.events import host_actions
from omba.events.event import MAX_GAMES, MAX_ROUNDS, START, Event
from omba.game.text import plain

_ON_A_PLAYER: dict[str, Callable[[str], host_actions.Action]] = {
    "remove": host_actions.Remove,
    "withdraw": host_actions.Withdraw,
    "return": host_actions.Return,
    "stand_in": host_actions.StandIn,
}


def new_event(body: requests.NewEvent, event_id: str, host: str, now: float) -> Event:
    games, reroll, any_entrance = body.get("games"), body.get("reroll"), body.get("any_entrance")
    if games is not None and games not in range(2, MAX_GAMES + 1, 2):
        raise validation.invalid("games", f"a pair plays an even number of games, from 2 to {MAX_GAMES}")
    return Event(
        id=event_id,
        host=host,
        name=name(body.get("name")),
        rounds=round_number(body["rounds"], "rounds"),
        games=games or 2,
        reroll=START.reroll if reroll is None else reroll,
        any_entrance=START.any_entrance if any_entrance is None else any_entrance,
        rival=validation.level(body.get("rival"), "rival"),
        changed_at=now,
    )


def name(text: str | None) -> str:
    """An event lists names with no seat to go by, so one that shows nothing is refused."""
    found = plain(validation.name(text)).strip()
    if text and not found:
        raise validation.invalid("name", "a name needs a character that can be seen")
    return found


def round_number(number: int, field: str) -> int:
    if not 1 <= number <= MAX_ROUNDS:
        raise validation.invalid(field, f"an event has 1 to {MAX_ROUNDS} rounds")
    return number


def action(body: requests.EventAction) -> host_actions.Action:
    match body["action"]:
        case "rename":
            return host_actions.Rename(body["player"], name(body["name"]))
        case "remove" | "withdraw" | "return" | "stand_in":
            return _ON_A_PLAYER[body["action"]](body["player"])
        case "door":
            return host_actions.SetOpen(body["open"])
        case "rival":
            return host_actions.Rival(validation.level(body["rival"], "rival"))
        case "end_round":
            return host_actions.EndRound(body.get("round"))
        case "add_round":
            return host_actions.AddRound(round_number(body["rounds"], "rounds"))
        case "finish":
            return host_actions.Finish()
