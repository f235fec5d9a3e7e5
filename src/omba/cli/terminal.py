"""Reading and writing on whatever the standard streams are: a terminal, a pipe or a file, in any encoding."""

import contextlib
import io
import os
import shlex
import subprocess
import sys

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from omba.game.text import plain

LONGEST_LINE = 4096


def tolerate_any_text() -> None:
    """Let a character that a stream's encoding lacks become a question mark, and not an error."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def open_console(*, colour: bool = True) -> Console:
    """Standard output. Markup is off, so that people's text stays text."""
    return Console(markup=False, emoji=False, highlight=False, color_system="auto" if colour else None)


def figures_table(first: str, *figures: str) -> Table:
    """Long names wrap, so that figures don't."""
    columns = (Column(heading, justify="right", no_wrap=True) for heading in figures)
    return Table(Column(first, overflow="fold"), *columns, box=None, header_style="dim", pad_edge=False)


def say(message: str) -> None:
    print(plain(message), flush=True)


def tell(message: str) -> None:
    """Write one line to standard error, if anyone is still there to read it."""
    with contextlib.suppress(OSError):
        print(plain(message), file=sys.stderr, flush=True)


def explain(error: object) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return str(error)


def as_typed(words: list[str]) -> str:
    """A command's words, quoted for this system's shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def is_typed() -> bool:
    """Whether a person is at the keyboard."""
    return sys.stdin is not None and sys.stdin.isatty()


def ask(console: Console, prompt: str) -> str:
    """The next line of input. Raises EOFError when there is none."""
    if is_typed() and console.is_terminal:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 (importing it gives input() the arrow keys)
        return plain(input(prompt)).strip()
    console.print(Text(prompt), end="")
    line = sys.stdin.readline(LONGEST_LINE) if sys.stdin else ""
    if not line:
        raise EOFError
    answer = plain(line).strip()
    console.print(answer)
    return answer
