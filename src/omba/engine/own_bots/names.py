"""What a bot's name stands for. Nothing is run here."""

import os
import shlex
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field

from omba.engine.bots import BOTS
from omba.game import OmbaError
from omba.game.text import plain

BOT_PREFIX = "bot:"
PROGRAM_PREFIX = "exec:"
OWN_FORMS = "FILE.py:NAME, MODULE:NAME or exec:COMMAND"


@dataclass(frozen=True, slots=True)
class Code:
    """How to start somebody's bot. It holds the environment in which it was named, since a worker's differs."""

    name: str
    command: str | list[str]
    environment: Mapping[str, str] = field(repr=False)
    debug: bool = field(default=False, kw_only=True)
    quiet: bool = field(default=False, kw_only=True)
    """Whether what it prints is dropped. If it ends or stalls, its last output then comes with the failure."""

    @property
    def is_program(self) -> bool:
        return self.name.startswith(PROGRAM_PREFIX)


def named(text: str, prefix: str = "") -> str | Code:
    """A built-in bot's own name, or the code that is meant. Either may follow `bot:`, as `prefix` advises."""
    name = text.strip()
    if name.lower().startswith(BOT_PREFIX):
        name = name[len(BOT_PREFIX) :].strip()
    if name.lower() in BOTS:
        return name.lower()
    if name.startswith(PROGRAM_PREFIX):
        return Code(name, _command(name.removeprefix(PROGRAM_PREFIX).strip()), dict(os.environ))
    if name.lower().endswith(".py"):
        raise OmbaError(f"Name the function in that file too, as in {prefix}{plain(name)}:choose")
    place, attribute = python_parts(name)
    if not place or not all(part.isidentifier() for part in attribute.split(".")):
        choices = ", ".join(prefix + each for each in BOTS)
        raise OmbaError(f"There is no bot called {name!r}. Choose from {choices}, or name your own as {OWN_FORMS}.")
    # A fixed hash seed keeps the order of a set of texts the same in every run.
    environment = {"PYTHONHASHSEED": "0"} | python_environment()
    return Code(name, python_command("python_process", name), environment)


def python_parts(name: str) -> tuple[str, str]:
    """The file or module, and the name in it. A drive letter has a colon too."""
    place, _, attribute = name.rpartition(":")
    return place, attribute


def python_command(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-P", "-u", "-m", f"{__package__}.{module}", *arguments]


def python_environment() -> dict[str, str]:
    return os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": "utf-8:replace"}


def _command(text: str) -> str | list[str]:
    if not text:
        raise OmbaError(f"A command must follow {PROGRAM_PREFIX}, as in '{PROGRAM_PREFIX}node bot.js'.")
    if sys.platform == "win32":
        return text  # There a program splits its own command line, and a backslash is no escape.
    try:
        return shlex.split(text)
    except ValueError as error:
        raise OmbaError(f"The command '{plain(text)}' can't be read. {error}.") from None
