"""The flags that several commands share."""

import os
import secrets
from typing import Annotated

from typer import Option

from omba.engine.arena import MOST_WORKERS

USUAL_WORKERS = 4

Cubes = Annotated[int | None, Option(metavar="N", help="Cubes for each player, in place of 3.")]
Reroll = Annotated[bool, Option("--reroll", help="With a cube in reserve, roll again if there is no move.")]
AnyEntrance = Annotated[bool, Option("--any-entrance", help="Let cubes enter on any side.")]
Seed = Annotated[int | None, Option(metavar="S", help="Make the games repeatable.")]
Workers = Annotated[
    int | None, Option(metavar="N", min=1, max=MOST_WORKERS, help="Games at once.", show_default="one a core, up to 4")
]


def chosen_seed(seed: int | None) -> int:
    """The given one, or a random one that is short enough to type again."""
    return secrets.randbelow(10**9) if seed is None else seed


def usual_workers() -> int:
    return min(os.cpu_count() or 1, USUAL_WORKERS)
