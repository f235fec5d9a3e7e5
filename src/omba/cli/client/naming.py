"""The name under which a bot joins, if its author gives none. The server knows the others' names, but no paths."""

import glob
import os
from collections.abc import Collection
from pathlib import Path

from omba.engine.bot_tag import bot_name
from omba.engine.own_bots.names import Code
from omba.engine.own_bots.short_names import short_name, shortest
from omba.events.namesakes import free_name
from omba.game.limits import NAME_LIMIT


def default_name(bot: str | Code, taken: Collection[str]) -> str:
    """Folders are the author's own business, so one is shown only where it tells two bots apart."""
    choices = (
        [bot_name(bot)] if isinstance(bot, str) else [short_name(bot, it) for it in (_among_namesakes, _in_folder)]
    )
    names = [name[:NAME_LIMIT].strip() for name in choices]
    return next((name for name in names if name not in taken), free_name(names[0], taken))


def _among_namesakes(path: Path) -> str:
    """Namesakes are files whose paths differ in one folder. Of an absolute path, only the last folder is searched."""
    parts = [glob.escape(part) for part in path.parts]
    places = range(max(1, len(parts) - 2) if path.anchor else 0, len(parts) - 1)
    patterns = (str(Path(*parts[:place], "*", *parts[place + 1 :])) for place in places)
    return shortest(path, [Path(it) for pattern in patterns for it in glob.glob(pattern)])  # noqa: PTH207 (it may be absolute)


def _in_folder(path: Path) -> str:
    is_file = os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises for a word that is too long)
    return f"{path.absolute().parent.name}/{path.name}" if is_file else path.name
