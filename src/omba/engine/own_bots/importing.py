"""Importing the Python bot that a name stands for."""

import importlib
import importlib.util
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from omba.engine.own_bots.names import python_parts
from omba.engine.own_bots.python_bot import FaultError, running
from omba.folders import expanded


def import_bot(name: str, seed: int) -> Any:
    place, attribute = python_parts(name)
    with running(seed):
        found: Any = _from_file(expanded(place)) if is_file(place) else _from_module(place)
        for part in attribute.split("."):
            if not hasattr(found, part):
                raise FaultError(f"is missing: {place} has nothing called {attribute}")
            found = getattr(found, part)
    return found


def is_file(place: str) -> bool:
    return place.lower().endswith(".py") or Path(place).name != place


def _from_module(name: str) -> ModuleType:
    sys.path.insert(0, str(Path.cwd()))
    return importlib.import_module(name)


def _from_file(path: Path) -> ModuleType:
    # Dataclasses, pickles and neighbours look the module up by its name, which must not displace one in use.
    name = f"own_{path.stem}" if path.stem in sys.modules else path.stem
    spec = importlib.util.spec_from_file_location(name, path.absolute())
    if not path.is_file() or not spec or not spec.loader:
        raise FaultError(f"is missing: there is no Python file {path}")
    sys.path.insert(0, str(path.resolve().parent))
    sys.argv[0] = str(path)
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
