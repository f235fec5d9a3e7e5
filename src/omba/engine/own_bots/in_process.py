"""A named Python bot in Omba's own process, where a debugger can reach it."""

import contextlib
import os
import pdb  # noqa: F401, T100 - imported first, so that a bot's own `code.py` or `cmd.py` can't break it.
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from omba.engine.own_bots.importing import import_bot, is_file
from omba.engine.own_bots.names import Code, python_parts
from omba.engine.own_bots.python_bot import PythonBot
from omba.engine.own_bots.tracebacks import is_library
from omba.game import Position


class InProcess:
    """It has its own modules, import path, arguments and working folder, which are in place only while it runs.

    So no bot gets another's code, and one that is loaded again starts afresh, as it does in a new process.
    """

    def __init__(self, code: Code, seed: int) -> None:
        self._name, self._seed = code.name, seed
        place, _ = python_parts(code.name)
        self._package = None if is_file(place) else place.partition(".")[0]
        self._modules: dict[str, ModuleType] = {}
        self._path, self._arguments, self._folder = sys.path.copy(), sys.argv[:1], Path.cwd()
        self._bot: PythonBot | None = None

    def begin(self, seed: int) -> None:
        with self._in_place():
            self._bot = self._bot or PythonBot(import_bot(self._name, seed))
            self._bot.begin(seed)

    def answer(self, position: Position, roll: int, seed: int) -> str:
        assert self._bot
        with self._in_place():
            return self._bot.answer(position, roll, seed)

    def close(self) -> None:
        """Its modules go with this object."""

    @contextlib.contextmanager
    def _in_place(self) -> Iterator[None]:
        shared, path, arguments = sys.modules.copy(), sys.path, sys.argv
        sys.modules.update(self._modules)
        sys.path, sys.argv = self._path, self._arguments
        os.environ["OMBA_SEED"] = str(self._seed)
        with contextlib.chdir(self._folder):
            try:
                yield
            finally:
                self._path, self._arguments, self._folder = sys.path, sys.argv, Path.cwd()
                sys.path, sys.argv = path, arguments
                added = [name for name in sys.modules.keys() - shared.keys() if self._is_own(name)]
                self._modules = {name: sys.modules.pop(name) for name in added}

    def _is_own(self, name: str) -> bool:
        """Libraries stay shared, since many can't be imported twice."""
        package = name.partition(".")[0]
        if name in self._modules or package == self._package:
            return True
        module = sys.modules.get(package)
        places = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
        return any(place and not is_library(place) for place in places)
