"""A named Python bot in Omba's own process, where a debugger can reach it."""

import contextlib
import os
import pdb  # noqa: F401, T100 - imported first, so that a bot's own `code.py` or `cmd.py` can't break it.
import pkgutil
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import ModuleType

from omba.engine.own_bots.importing import import_bot, is_file
from omba.engine.own_bots.names import Code, python_environment, python_parts
from omba.engine.own_bots.python_bot import PythonBot
from omba.engine.own_bots.tracebacks import is_library, own_traceback
from omba.folders import expanded
from omba.game import Position


class InProcess:
    """It has its own modules, import path, arguments and working folder, which are in place only while it runs.

    So no bot gets another's code, and one that is loaded again starts afresh, as it does in a new process.
    """

    def __init__(self, code: Code, seed: int) -> None:
        self._name, self._seed = code.name, seed
        place, _ = python_parts(code.name)
        home = expanded(place).resolve().parent if is_file(place) else Path.cwd()
        self._neighbours = {it.name for it in pkgutil.iter_modules([str(home)])} - _imported_before_a_bot()
        """These come before Omba's modules of the same names, as they do in a bot's own process."""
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
        hidden = {it: sys.modules.pop(it) for it in [*sys.modules] if it.partition(".")[0] in self._neighbours}
        shared, path, arguments = sys.modules.copy(), sys.path, sys.argv
        sys.modules.update(self._modules)
        sys.path, sys.argv = self._path, self._arguments
        os.environ["OMBA_SEED"] = str(self._seed)
        with contextlib.chdir(self._folder):
            try:
                yield
            except KeyboardInterrupt as interrupt:
                sys.stderr.write(own_traceback(interrupt))  # This shows where a bot that never answers is.
                raise
            finally:
                self._path, self._arguments, self._folder = sys.path, sys.argv, Path.cwd()
                sys.path, sys.argv = path, arguments
                added = [name for name in sys.modules.keys() - shared.keys() if self._is_own(name)]
                self._modules = {name: sys.modules.pop(name) for name in added}
                sys.modules.update(hidden)

    def _is_own(self, name: str) -> bool:
        """Libraries stay shared, since many can't be imported twice."""
        package = name.partition(".")[0]
        if name in self._modules or package == self._package:
            return True
        module = sys.modules.get(package)
        places = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
        return any(place and not is_library(place) for place in places)


@cache
def _imported_before_a_bot() -> frozenset[str]:
    """The modules that a bot's own process has, by the time that it imports the bot."""
    listing = f"import sys, numpy.random, {__package__}.python_process; print(*sys.modules)"
    command = [sys.executable, "-P", "-c", listing]
    return frozenset(subprocess.check_output(command, env=python_environment(), text=True).split())
