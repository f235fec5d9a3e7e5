"""Positions and records for property tests, and the cases on disk."""

import json
from pathlib import Path

from hypothesis import strategies as st

from omba import Position, Record, Seat, Turn

DATA = Path(__file__).parents[1] / "data"


def cases(name):
    return [json.loads(line) for line in (DATA / name).read_text(encoding="utf-8").splitlines()]


def legal_turns(position):
    return [Turn(roll, move) for roll in position.rolls() for move in position.moves(roll) or [None]]


@st.composite
def positions(draw):
    """Any position that the notation allows, whether or not play could reach it."""
    owners = draw(st.lists(st.sampled_from(Seat), min_size=2, max_size=4, unique=True))
    cubes = draw(st.integers(1, 12 // len(owners)))
    stacks = [[] for _ in range(9)]
    for owner in draw(st.permutations(owners * cubes)):
        square = draw(st.integers(-2, 8))
        if square >= 0:
            stacks[square].append(owner)
    seats = owners[: draw(st.integers(2, len(owners)))]
    return Position(stacks, seats, seats[0], cubes, draw(st.booleans()), draw(st.booleans()))


awkward_text = st.text(st.sampled_from("\"\\[]{}“”«»'\n\r\x1b\u2028\ud800\ufeff @:1aZë") | st.characters(), max_size=20)
tag_names = st.sampled_from(["South", "West", "North", "East", "Dice", "Event", "event", "Где", "x-1"])


@st.composite
def records(draw, tags=None):
    record = Record.begin(draw(positions()), draw(st.dictionaries(tag_names, awkward_text)) if tags is None else tags)
    for _ in range(draw(st.integers(0, 12))):
        if not record.finished:
            resignations = [Turn(resigner=seat) for seat in record.position.seats]
            record = record.then(draw(st.sampled_from(legal_turns(record.position) + resignations)))
    return record
