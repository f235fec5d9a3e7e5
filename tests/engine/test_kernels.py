from random import Random

import numpy as np
import pytest

from omba import Position
from omba.engine.kernels import action_sets, height_maps, state
from omba.engine.kernels.height_maps import REACHES
from omba.engine.kernels.packing import pack
from omba.engine.numbering import ACTIONS, OUT, action_number

GAMES = [(players, cubes) for players in (2, 3, 4) for cubes in range(1, 12 // players + 1)]


def check_actions(position, board, status):
    allowing = {}
    for roll in range(1, 7):
        legal = sorted(map(action_number, position.moves(roll))) or [OUT] * (roll in position.rolls())
        low, high, union = state.legal_actions(REACHES, board, status, roll)
        assert [action_sets.nth_action(low, high, n) for n in range(action_sets.action_count(low, high))] == legal
        assert height_maps.face_count(union) == len(position.safe_faces(position.turn))
        assert state.standing_faces(status, union) == sum(1 << face - 1 for face in position.rolls())
        for action in legal:
            allowing[action] = allowing.get(action, 0) | 1 << roll - 1
    actions, faces = np.full((2, ACTIONS), -1, np.int64)
    count = state.list_actions(REACHES, board, status, actions, faces)
    assert list(zip(actions[:count], faces[:count], strict=True)) == sorted(allowing.items())


@pytest.mark.parametrize("any_entrance", [False, True])
@pytest.mark.parametrize("reroll", [False, True])
@pytest.mark.parametrize(("players", "cubes"), GAMES)
def test_the_kernels_agree_with_the_plain_rules_on_random_games(players, cubes, reroll, any_entrance):
    random = Random(players * cubes)
    for _ in range(10):
        position = Position.start(players, cubes, reroll, any_entrance)
        while not position.winner:
            board, status = pack(position)
            check_actions(position, board, status)
            roll = random.choice(position.rolls())
            move = random.choice(position.moves(roll) or [None])
            position = position.play(roll, move)
            assert state.play(board, status, action_number(move)) == pack(position)


def test_every_height_map_has_a_row_of_its_own():
    words = [(0, 0)]
    for square in range(9):
        words = [(word | n << 4 * square, cubes + n) for word, cubes in words for n in range(13 - cubes)]
    rows = sorted(height_maps.reach_row(word) for word, _ in words)
    assert rows == list(range(0, len(REACHES), height_maps.STARTS))
