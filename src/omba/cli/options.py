"""The flags that several commands share."""

from typing import Annotated

from typer import Option

Cubes = Annotated[int | None, Option(metavar="N", help="Cubes for each player, in place of 3.")]
Reroll = Annotated[bool, Option("--reroll", help="With a cube in reserve, roll again if there is no move.")]
AnyEntrance = Annotated[bool, Option("--any-entrance", help="Let cubes enter on any side.")]
Seed = Annotated[int | None, Option(metavar="S", help="Make the games repeatable.")]
