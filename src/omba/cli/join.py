"""`omba join`: a bot at a table, or in an event."""

import contextlib
from functools import partial
from itertools import islice
from typing import Annotated

from typer import Argument, Option

from omba.cli.own_bots import BotName, MoveTime, exit_cleanly_on_signals
from omba.engine.own_bots.loading import MOVE_TIME, load_bot
from omba.engine.own_bots.names import named


def join(
    link: Annotated[
        str, Argument(metavar="LINK", help="The invitation to a table or an event, or its code on this computer.")
    ],
    bot: BotName,
    name: Annotated[str | None, Option(metavar="TEXT", help="What the others see.", show_default="the bot's")] = None,
    games: Annotated[int | None, Option(metavar="N", min=1, max=10**9, help="Leave after so many games.")] = None,
    seed: Annotated[int | None, Option(metavar="S", help="Seed the bot. The dice are the server's.")] = None,
    move_time: MoveTime = MOVE_TIME,
) -> None:
    """Seat a bot at a table or in an event. It follows rematches and rounds until Ctrl-C.

    For example: omba join 'http://localhost:6622/#/table/CODE' examples/first_bot.py:choose
    """
    from omba.cli.client.guest import Guest
    from omba.cli.client.naming import default_name
    from omba.cli.client.remote import Invitation

    invitation = Invitation.read(link)
    exit_cleanly_on_signals()
    with load_bot(bot, seed, move_time=move_time) as loaded:
        guest = Guest(invitation, loaded, name or partial(default_name, named(bot)))
        with contextlib.closing(guest.games()) as played:
            for _ in islice(played, games):
                pass
