"""A bot that is a Python function, class or object, called in this process."""

import contextlib
import inspect
import random
from collections.abc import Callable, Iterator
from typing import Any

from omba.engine.own_bots.tracebacks import LONGEST_TEXT, described, is_exit_from_outside
from omba.game import Move, Position
from omba.game.text import excerpt


class FaultError(Exception):
    """What a bot did wrong, in words that follow "It", and the author's traceback if that came from another process."""

    def __init__(self, cause: str, traceback: str = "") -> None:
        super().__init__(cause)
        self.traceback = traceback


class PythonBot:
    def __init__(self, source: Any) -> None:
        self._source = source
        self._choose: Callable[[Position, int], object]

    def begin(self, seed: int) -> None:
        """A class gets a new object, so that no game depends on the one before."""
        with running(seed):
            is_class = inspect.isclass(self._source)
            player = self._source() if is_class else self._source
            self._choose = getattr(player, "choose", player)
        if not callable(self._choose):
            raise FaultError("is no function of (position, roll), and has no method `choose`")

    def answer(self, position: Position, roll: int, seed: int) -> str:
        with running(seed):
            move = self._choose(position, roll)
        if not isinstance(move, Move | str):
            raise FaultError(f"returned {excerpt(move)}, which is neither a move nor its text")
        return str(move)[:LONGEST_TEXT]

    def close(self) -> None:
        """The object is its caller's."""


@contextlib.contextmanager
def running(seed: int) -> Iterator[None]:
    """For the author's code. The global generators follow the seed, and are put back afterwards."""
    import numpy as np

    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    except FaultError:
        raise
    except (Exception, SystemExit) as error:
        if is_exit_from_outside(error):
            raise
        raise FaultError(described(error)) from error
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
