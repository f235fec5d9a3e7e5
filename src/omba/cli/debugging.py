"""`--debug`, and what a bot's author is told when their bot fails."""

import contextlib
import dataclasses
import sys
import traceback
from collections.abc import Iterator
from typing import Annotated

from typer import Option

from omba.cli.terminal import as_typed
from omba.engine.own_bots.loading import BotError
from omba.engine.own_bots.names import Code
from omba.game import Position

Debug = Annotated[
    bool,
    Option("--debug", help="Run your bot with no clock, and a Python bot in this process, so that breakpoint() works."),
]


def debugged(source: str | Code, debug: bool) -> str | Code:
    return dataclasses.replace(source, debug=debug) if isinstance(source, Code) else source


def prints_apart(as_json: bool) -> contextlib.AbstractContextManager[object]:
    """Keeps what a bot and the debugger print out of the JSON."""
    return contextlib.redirect_stdout(sys.stderr) if as_json else contextlib.nullcontext()


@contextlib.contextmanager
def repeated_with(options: list[str]) -> Iterator[None]:
    """For a block that this command repeats when given these options too. That suits a bot with a memory."""
    try:
        yield
    except BotError as error:
        error.arguments = [*sys.argv[1:], *options]
        raise


def failure_report(error: BotError) -> list[str]:
    """The lines for standard error: the message, the author's traceback, and a command to debug with."""
    message, source = f"omba: {error}", error.source
    if not isinstance(source, Code):
        return [message]
    if source.debug:
        lines = traceback.format_exception(error.__cause__) if error.__cause__ else []
        return [*"".join(lines).splitlines(), message]
    advice = f"To debug it: omba {as_typed([*(error.arguments or _analysis(error, source)), '--debug'])}"
    return [message, *error.frames, advice] if error.frames else [f"{message} {advice}"]


def _analysis(error: BotError, code: Code) -> list[str]:
    """The arguments that ask for the failed decision again. Any decision shows a failure to start."""
    position, roll = error.facts.get("position", Position.start()), error.facts.get("roll", 3)
    seed = [] if error.seed is None else ["--seed", str(error.seed)]
    return ["analyse", str(position), "--roll", str(roll), "--bot", code.name, *seed]
