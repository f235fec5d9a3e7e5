"""A namesake gets a number as they join or are renamed. It is stored, so it never moves to someone else."""

import unicodedata
from collections.abc import Container, Iterable

from omba.game.limits import NAME_LIMIT
from omba.game.text import visible


def free_name(name: str, others: Iterable[str]) -> str:
    """The name, with the lowest number that tells it from all the others."""
    return _numbered(name, set(map(_comparable, others)))


def unique_names(names: Iterable[str]) -> list[str]:
    """Names in the order of joining, from an event that may have been stored with namesakes."""
    taken: set[str] = set()
    found = []
    for name in names:
        found.append(_numbered(name, taken))
        taken.add(_comparable(found[-1]))
    return found


def _numbered(name: str, taken: Container[str]) -> str:
    found, number = name, 1
    while name and _comparable(found) in taken:
        number += 1
        ending = f" ({number})"
        found = name[: NAME_LIMIT - len(ending)] + ending
    return found


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", visible(name)).casefold()
