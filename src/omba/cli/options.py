"""The flags that several commands share."""

import secrets
from typing import Annotated

from typer import Option

Cubes = Annotated[int | None, Option(metavar="N", help="Cubes for each player, in place of 3.")]
Reroll = Annotated[bool, Option("--reroll", help="With a cube in reserve, roll again if there is no move.")]
AnyEntrance = Annotated[bool, Option("--any-entrance", help="Let cubes enter on any side.")]
Seed = Annotated[int | None, Option(metavar="S", help="Make the games repeatable.")]


def chosen_seed(seed: int | None) -> int:
    """The given one, or a random one that is short enough to type again."""
    return secrets.randbelow(10**9) if seed is None else seed
