"""The JSON that events accept."""

from typing import TYPE_CHECKING, Any, NotRequired

from omba.app.requests import Request, action_requests
from omba.events import host_actions


class NewEvent(Request):
    """1 to 20 `rounds`, in which each pair plays an even number of `games`, 2 to 10. An odd player meets `rival`."""

    name: NotRequired[str | None]
    rounds: int
    games: NotRequired[int | None]
    reroll: NotRequired[bool | None]
    any_entrance: NotRequired[bool | None]
    rival: NotRequired[str | None]


class NewRound(Request):
    round: int


if TYPE_CHECKING:
    EventAction = dict[str, Any]
else:
    EventAction = action_requests(host_actions.Requested, Request, "EventAction")
