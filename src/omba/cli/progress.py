"""Progress messages on standard error, during long work."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from math import ceil

from rich.console import Console

from omba.cli.terminal import tell

PATIENCE_SECONDS = 1.5
LINES = 10
WARMING_UP = "The engine is warming up. That takes longest the first time."


@contextlib.contextmanager
def counting(
    total: int, things: str, opening: str, *, may_draw: bool = True, batch: int = 1
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how many more are done.

    A terminal gets a bar. A log gets a line for each tenth, or for each batch if there are fewer than ten.
    """
    from rich.progress import Progress

    console, done, lines = Console(stderr=True), 0, min(LINES, ceil(total / batch))
    has_bar = may_draw and console.is_interactive
    with Progress(console=console, transient=True) if has_bar else contextlib.nullcontext() as bar:
        task = bar.add_task(opening, total=total) if bar else None

        def advance(count: int) -> None:
            nonlocal done
            before, done = done, done + count
            words = f"{done:,} of {total:,} {things}"
            if bar and task is not None:
                bar.update(task, completed=done, description=words)
            elif lines * done // total > lines * before // total:
                tell(words)

        yield advance


@contextlib.contextmanager
def if_slow(message: str) -> Iterator[None]:
    """Say something only if the block keeps people waiting."""
    timer = threading.Timer(PATIENCE_SECONDS, tell, [message])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
