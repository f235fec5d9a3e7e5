"""A cache of bounded size for recently used tables."""

from collections.abc import Callable
from typing import TypeVar

from cachetools import LRUCache

from omba.game.limits import CACHE_DIVISOR
from omba.tables.table import Table

_TURNS_KEPT = 50_000 // CACHE_DIVISOR
_TABLE_WEIGHT = 10
_FINISHED_FACTOR = 5

T = TypeVar("T")


def recent(table_of: Callable[[T], Table]) -> "LRUCache[str, T]":
    """A cache by table id. Its size is counted in turns, since they take most of the memory."""
    # The cache raises an error for an entry that is larger than all of it, as a long game can be in a browser.
    return LRUCache(_TURNS_KEPT, lambda entry: min(_weight(table_of(entry)), _TURNS_KEPT))


def _weight(table: Table) -> int:
    """Few finished games are kept: they are seldom asked for again, and each makes garbage collection longer."""
    return (_TABLE_WEIGHT + len(table.record.turns)) * (_FINISHED_FACTOR if table.record.finished else 1)
