"""The JSON that events accept."""

from typing import Literal, NotRequired

from omba.app.requests import Request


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


class RenameAction(Request):
    action: Literal["rename"]
    player: str
    name: str


class RemoveAction(Request):
    """The player is paired no more, and forfeits their pairing's unfinished games."""

    action: Literal["remove"]
    player: str


class WithdrawAction(Request):
    """From the host or that player, who forfeits their pairing's unfinished games and isn't paired."""

    action: Literal["withdraw"]
    player: str


class EventReturnAction(Request):
    """From the host or that player, who is paired again from the next round."""

    action: Literal["return"]
    player: str


class DoorAction(Request):
    action: Literal["door"]
    open: bool


class RivalAction(Request):
    action: Literal["rival"]
    rival: str


class EventStandInAction(Request):
    """A bot plays for the player until they return, or until their pairing is over."""

    action: Literal["stand_in"]
    player: str


class EndRoundAction(Request):
    """Cuts off the games that are on. With `round`, only if they are of that round."""

    action: Literal["end_round"]
    round: NotRequired[int | None]


class AddRoundAction(Request):
    """`rounds` is the new total, so that a repeat changes nothing."""

    action: Literal["add_round"]
    rounds: int


class FinishAction(Request):
    """Cuts off the games that are on, and makes this round the last."""

    action: Literal["finish"]


PlayerAction = RenameAction | RemoveAction | WithdrawAction | EventReturnAction | EventStandInAction
EventAction = PlayerAction | DoorAction | RivalAction | EndRoundAction | AddRoundAction | FinishAction
