"""What bots are called in results and at tables: without their folders, except those that tell them apart."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePath

from omba.engine.own_bots.names import PROGRAM_PREFIX, Code, python_parts
from omba.game.text import plain


def short_names(bots: Sequence[str | Code]) -> list[str]:
    """A different name for each. Those that no folder tells apart are numbered."""
    paths = {PurePath(word) for bot in bots if isinstance(bot, Code) for word in _words(bot)}
    names = [bot if isinstance(bot, str) else short_name(bot, lambda path: shortest(path, paths)) for bot in bots]
    while len(counts := Counter(names)) < len(names):
        names = [f"{it} {names[:place].count(it)}" if counts[it] > 1 else it for place, it in enumerate(names, 1)]
    return names


def short_name(bot: Code, shorten: Callable[[Path], str] = lambda path: path.name) -> str:
    """Its name, with each path in it shortened."""
    words = " ".join(shorten(Path(word)) if Path(word).name else word for word in _words(bot))
    return plain(PROGRAM_PREFIX + words if bot.is_program else f"{words}:{python_parts(bot.name)[1]}")


def shortest(path: PurePath, others: Iterable[PurePath]) -> str:
    """The file's name, after the fewest of its folders that no other file of that name has. The nearest come first."""
    folders = _folders(path)
    rivals = {_folders(other) for other in others if other.name == path.name} - {folders}
    taken = {run for rival in rivals for run in _runs(rival)}
    kept = next((run for run in _runs(folders) if run not in taken), folders)
    return "/".join([*kept, path.name])


def _words(bot: Code) -> list[str]:
    """The parts of its name that may be paths."""
    if not bot.is_program:
        return [python_parts(bot.name)[0]]
    if isinstance(bot.command, list):
        return bot.command
    return [word.strip('"') for word in re.findall(r'"[^"]*"|\S+', bot.command)]


def _folders(path: PurePath) -> tuple[str, ...]:
    return path.parent.parts[1:] if path.anchor else path.parent.parts


def _runs(folders: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Every stretch of neighbouring folders, shortest first, beginning with the empty one."""
    count = len(folders)
    return [folders[end - length : end] for length in range(count + 1) for end in range(count, length - 1, -1)]
