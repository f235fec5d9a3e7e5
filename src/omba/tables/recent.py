"""A bounded memory for what belongs to recently used tables."""

from collections.abc import Callable
from typing import TypeVar

from cachetools import LRUCache

from omba.tables.table import Table

_TURNS_KEPT = 50_000
_TABLE_WEIGHT = 10

T = TypeVar("T")


def recent(table_of: Callable[[T], Table]) -> "LRUCache[str, T]":
    """A cache by table id. Memory goes with the number of turns, so that is what it counts."""
    return LRUCache(_TURNS_KEPT, lambda entry: _TABLE_WEIGHT + len(table_of(entry).record.turns))
