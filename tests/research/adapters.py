"""What the tests of both adapters share. Actions are numbered here afresh, as the interface defines them."""

from random import Random

import pytest

EVERY_GAME = pytest.mark.parametrize(
    "options",
    [
        {"players": players, **option}
        for players in (2, 3, 4)
        for option in (
            {},
            {"cubes": 1},
            {"reroll": True},
            {"any_entrance": True},
            {"cubes": 12 // players, "reroll": True, "any_entrance": True},
        )
    ],
    ids=lambda options: ",".join(f"{name}={value}" for name, value in options.items()),
)
WRONG_OPTIONS = pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"players": 1}, "players, not 1"),
        ({"players": 5}, "players, not 5"),
        ({"cubes": 0}, "cubes, not 0"),
        ({"players": 4, "cubes": 4}, "16 cubes"),
        ({"players": "two"}, "players"),
        ({"reroll": "yes"}, "reroll"),
        ({"any_entrance": 2}, "any_entrance"),
        ({"colour": 1}, "colour"),
    ],
)
# With rolls of 1, West can't enter and goes out at once. The others can go on for ever.
AT_THE_LIMIT = pytest.mark.parametrize(
    ("start", "rewards"),
    [
        (".,.,N/S,.,./.,.,. SN S 1", {"S": 0, "N": 0}),
        (".,.,N/S,.,./.,.,. SWN W 1", {"S": 1 / 4, "W": -1 / 2, "N": 1 / 4}),
        (".,.,N/S,.,./.,.,E SWNE W 1", {"S": 1 / 9, "W": -1 / 3, "N": 1 / 9, "E": 1 / 9}),
    ],
)


def legal(position, roll):
    """The moves by their actions."""
    moves = position.moves(roll)
    return {9 * (9 if move.origin is None else move.origin) + move.end: move for move in moves} or {90: None}


def options_of(position):
    return {"players": len(position.seats)} | {
        name: getattr(position, name) for name in ("cubes", "reroll", "any_entrance")
    }


class Stalling(Random):
    """Always takes the first choice: as a die it rolls 1s, and as a player it keeps out of trouble with those."""

    def choice(self, choices):
        return choices[0]
