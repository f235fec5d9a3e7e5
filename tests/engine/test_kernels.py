from random import Random

import numpy as np
import pytest

from omba import Position
from omba.engine.kernels import skyline, state
from omba.engine.kernels.packing import pack
from omba.engine.kernels.skyline import REACHES
from omba.engine.numbering import action_number

GAMES = [(players, cubes) for players in (2, 3, 4) for cubes in range(1, 12 // players + 1)]


@pytest.mark.parametrize("any_entrance", [False, True])
@pytest.mark.parametrize("reroll", [False, True])
@pytest.mark.parametrize(("players", "cubes"), GAMES)
def test_the_kernels_agree_with_the_plain_rules_on_random_games(players, cubes, reroll, any_entrance):
    random = Random(players * cubes)
    by_origin, actions = np.zeros(state.ORIGINS, np.int64), np.zeros(state.MOST_MOVES, np.int64)
    for _ in range(10):
        position = Position.start(players, cubes, reroll, any_entrance)
        while not position.winner:
            board, status = pack(position)
            union = state.mover_reaches(REACHES, board, status, by_origin)
            assert state.standing_faces(status, union) == sum(1 << roll - 1 for roll in position.rolls())
            assert skyline.face_count(union) == len(position.safe_faces(position.turn))
            for roll in range(1, 7):
                count = state.list_actions(by_origin, roll, actions)
                assert list(actions[:count]) == sorted(map(action_number, position.moves(roll)))
            roll = random.choice(position.rolls())
            move = random.choice(position.moves(roll) or [None])
            position = position.play(roll, move)
            after = state.play(board, status, action_number(move)) if move else (board, state.go_out(status))
            assert after == pack(position)


def test_every_skyline_has_a_row_of_its_own():
    skylines = [(0, 0)]
    for square in range(9):
        skylines = [(word | n << 4 * square, cubes + n) for word, cubes in skylines for n in range(13 - cubes)]
    rows = sorted(skyline.skyline_row(word) for word, _ in skylines)
    assert rows == list(range(0, len(REACHES), skyline.STARTS))
