from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from omba import Move, Position, Seat, Square
from omba.game import FACES
from tests.game.strategies import cases, legal_turns, positions


def test_rolls_and_moves_match_every_case():
    for case in cases("moves.jsonl"):
        position = Position.parse(case["position"])
        assert str(position) == case["position"]
        assert list(position.rolls()) == case["rolls"], position
        assert {str(roll): sorted(map(str, position.moves(roll))) for roll in FACES} == case["moves"], position


@pytest.mark.parametrize("case", cases("perft.jsonl"), ids=lambda case: case["position"])
def test_sequences_of_turns_are_counted_right(case):
    level = Counter([Position.parse(case["position"])])
    counts = []
    for _ in case["counts"][1:]:
        following = Counter()
        for position, ways in level.items():
            for turn in legal_turns(position):
                following[position.after(turn)] += ways
        level = following
        counts.append(level.total())
    counts.append(sum(ways * (len(p.moves(roll)) or 1) for p, ways in level.items() for roll in p.rolls()))
    assert counts == case["counts"]


@pytest.mark.parametrize(
    ("board", "roll", "move", "route"),
    [
        (".,.,./.,.,./S,.,.", 1, "a1-b1", "b1:1"),
        (".,.,./.,.,./S,NNN,.", 4, "a1-b1", "b1:4"),
        (".,.,./.,.,./NNS,.,.", 3, "a1-b1", "b1:3"),
        (".,.,./.,.,./NS,N,.", 1, "a1-b1", "b1:1"),
        (".,.,./.,.,./S,N,.", 4, "a1-c1", "b1:2 c1:2"),
        (".,.,./.,.,./.,.,.", 1, "@b1", "b1:1"),
        (".,.,./.,.,./.,NN,.", 6, "@a1", "b1:3 a1:3"),
    ],
)
def test_a_route_has_the_fewest_steps_and_each_step_its_cost(board, roll, move, route):
    steps = Position.parse(f"{board} SN S 3").route(roll, move)
    assert " ".join(f"{step.square}:{step.cost}" for step in steps) == route


@given(positions())
def test_every_route_spends_the_roll_on_fresh_neighbours(position):
    for roll in FACES:
        for move in position.moves(roll):
            route = position.route(roll, move)
            squares = [square for square in (move.origin, *(step.square for step in route)) if square is not None]
            assert sum(step.cost for step in route) == roll
            assert squares[-1] is move.end
            assert len(set(squares)) == len(squares)
            assert all(abs(a % 3 - b % 3) + abs(a // 3 - b // 3) == 1 for a, b in pairwise(squares))
            if move.origin is None:
                assert squares[0] in [seat.entrance for seat in (Seat if position.any_entrance else [position.turn])]


@given(positions())
def test_reach_and_safe_faces_agree_with_the_moves(position):
    moves = {(roll, move) for roll in FACES for move in position.moves(roll)}
    reach = position.reach()
    assert {(f, Move(origin, end)) for origin in reach for end, faces in reach[origin].items() for f in faces} == moves
    assert position.safe_faces(position.turn) == tuple(sorted({roll for roll, _ in moves}))


@given(positions(), st.data())
def test_play_gives_a_position_that_checking_would_give_too(position, data):
    played = position.after(data.draw(st.sampled_from(legal_turns(position))))
    checked = Position.parse(str(played))
    assert (played, hash(played), played.heights) == (checked, hash(checked), checked.heights)
    assert [played.reserve(seat) for seat in Seat] == [checked.reserve(seat) for seat in Seat]


QUARTER_TURN = [6, 3, 0, 7, 4, 1, 8, 5, 2], dict(zip("SWNE", "WNES", strict=True))
MIRROR = [2, 1, 0, 5, 4, 3, 8, 7, 6], dict(zip("SWNE", "SENW", strict=True))


@given(positions(), st.sampled_from([QUARTER_TURN, MIRROR]))
def test_moves_turn_and_mirror_with_the_board(position, symmetry):
    squares, seats = symmetry
    stacks = [[seats[owner] for owner in position.stacks[squares.index(square)]] for square in Square]
    options = position.cubes, position.reroll, position.any_entrance
    image = Position(stacks, [seats[seat] for seat in position.seats], seats[position.turn], *options)
    assert image.rolls() == position.rolls()
    for roll in FACES:
        moved = {Move(None if m.origin is None else squares[m.origin], squares[m.end]) for m in position.moves(roll)}
        assert set(image.moves(roll)) == moved


def test_moves_come_entries_first_then_by_origin_and_end():
    position = Position.parse(".,.,S/.,.,./S,.,. SN S 3")
    assert " ".join(map(str, position.moves(1))) == "@b1 a1-b1 a1-a2 c3-c2 c3-b3"


def test_a_seat_that_goes_out_leaves_terrain_and_no_reserve():
    position = Position.parse(".,.,./.,.,./NS,NN,. SWN S 3").play(1, "out")
    assert str(position) == ".,.,./.,.,./NS,NN,. WN W 3"
    assert (position.reserve("S"), position.safe_faces("S"), position.winner) == (0, (), None)


def test_resigning_passes_the_turn_only_if_it_was_that_seats():
    position = Position.start(4, first="E")
    assert position.resign("W").turn == "E"
    assert position.resign("S").resign("E").turn == "W"


def test_the_last_seat_in_wins_without_another_roll():
    position = Position.start().resign("S")
    assert (position.winner, position.turn) == ("N", "N")
    assert (position.rolls(), position.moves(1), position.reach()) == ((), (), {})
