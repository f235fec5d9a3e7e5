from random import Random

import numpy as np
import pytest

from omba import IllegalMoveError, OmbaError, Position, Seat
from omba.research.encoding import (
    ACTIONS,
    FIELDS,
    OBSERVATION_SIZE,
    OUT,
    action_mask,
    action_of,
    decode,
    move_of,
    observe,
)

TOWER = Position.parse(".,N,./W,SSWN,./.,.,S SN N 3 reroll")


def test_actions_have_their_fixed_numbers():
    assert [action_of(move) for move in ("a1-b1", "b1-a1", "c3-b3", "@a1", "@c3", "out")] == [1, 9, 79, 81, 89, 90]
    assert [action_of(move_of(action)) for action in np.arange(ACTIONS)] == list(range(91))


@pytest.mark.parametrize("action", [-1, 91, 3.0, True, "3", None])
def test_anything_else_is_no_action(action):
    with pytest.raises(IllegalMoveError, match="from 0 to 90, not"):
        move_of(action)


def test_an_observation_names_seats_from_the_observers_side():
    seen = observe(TOWER, 3, "N")
    parts = {name: seen[place].tolist() for name, place in FIELDS.items()}
    assert (seen.dtype, seen.shape) == (np.int8, (116,))
    assert np.argwhere(np.reshape(parts.pop("tops"), (4, 9))).tolist() == [[0, 4], [0, 7], [2, 2], [3, 3]]
    assert np.argwhere(np.reshape(parts.pop("seconds"), (4, 9))).tolist() == [[3, 4]]
    assert parts == {
        "heights": [0, 0, 1, 1, 4, 0, 0, 1, 0],
        "deeper": [3, 3, 0, 0, 0, 0, 0, 0, 0, 0],
        "reserves": [1, 0, 0, 0],
        "in": [1, 0, 1, 0],
        "turn": [1, 0, 0, 0],
        "seat": [0, 0, 1, 0],
        "roll": [0, 0, 1, 0, 0, 0],
        "cubes": [3],
        "reroll": [1],
        "any_entrance": [0],
    }


def test_an_observation_loses_nothing():
    random = Random(1)
    for _ in range(1000):
        owners = random.sample(list(Seat), random.randint(1, 4))
        cubes = random.randint(1, 12 // len(owners))
        squares, stacks = random.sample(range(9), random.randint(1, 9)), [[] for _ in range(9)]
        for owner in random.sample(owners * cubes, random.randint(0, len(owners) * cubes)):
            stacks[random.choice(squares)].append(owner)
        seats = owners[: random.randint(1, len(owners))]
        position = Position(stacks, seats, seats[0], cubes, random.random() < 0.5, random.random() < 0.5)
        given = position, random.choice([None, *range(1, 7)]), random.choice(list(Seat))
        assert decode(observe(*given).astype(np.float32)) == given


def test_the_highest_stack_fits():
    position = Position.parse(".,.,./.,.,./.,.,SWNEENWSSNWE SWNE W 3")
    assert decode(observe(position, 6, "E")) == (position, 6, Seat.E)


@pytest.mark.parametrize(
    ("observation", "cause"),
    [
        (np.zeros(5), r"shape \(116,\), not \(5,\)"),
        ("board", "array of numbers"),
        (np.full(OBSERVATION_SIZE, np.nan), "whole numbers"),
        (np.zeros(OBSERVATION_SIZE), "not the observation of any position"),
        (observe(TOWER, 3, "N") | observe(TOWER, 4, "N"), "not the observation of any position"),
    ],
)
def test_what_no_position_gives_is_refused(observation, cause):
    with pytest.raises(OmbaError, match=cause):
        decode(observation)


def test_going_out_is_legal_only_on_a_standing_roll_with_no_move():
    blocked = ".,.,./.,.,./.,NN,. SN S 3"
    assert np.flatnonzero(action_mask(Position.parse(blocked), 1)).tolist() == [OUT]
    assert np.flatnonzero(action_mask(Position.parse(blocked), 3)).tolist() == [action_of("@b1")]
    assert not action_mask(Position.parse(blocked + " reroll"), 1).any()
    assert not action_mask(Position.parse(blocked).resign("N"), 1).any()
