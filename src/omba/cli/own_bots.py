"""What the commands that take anybody's bot share."""

import signal
import sys
from typing import Annotated

from typer import Argument, Option

from omba.engine.own_bots.names import OWN_FORMS

BotName = Annotated[str, Argument(metavar="BOT", help=f"A built-in bot, or your own: {OWN_FORMS}.")]
MoveTime = Annotated[float, Option(metavar="SECONDS", help="How long a bot of your own may take over a move.")]


def exit_cleanly_on_signals() -> None:
    """Closing the window saves a game and ends the bots, as Ctrl-C does."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
