"""The die, which nobody may foresee."""

import secrets
from collections.abc import Callable, Sequence

Die = Callable[[Sequence[int]], int]
"""Picks one of the faces that would not be rolled again."""

fair_die: Die = secrets.choice
