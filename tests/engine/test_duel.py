import json
import random
from concurrent.futures import ThreadPoolExecutor
from math import inf

import numpy as np
import pytest
from hypothesis import assume, given, settings

from omba import Position
from omba.engine import duel
from omba.engine.duel import cache, solver
from omba.engine.duel.layout import CERTAIN, Layout
from omba.engine.duel.lookup import duel_of
from tests.game.strategies import DATA, positions

AWKWARD = [
    ".,.,./.,.,./.,.,. SW W 3",
    ".,.,./.,S,./.,.,. NE E 2 reroll",
    ".,.,./.,.,./.,WWWEEE,. SN S 3 reroll",
    ".,WW,./WS,N,./.,EEE,. SN N 3 reroll",
    ".,.,./.,SSSWWW,./.,.,. SN S 3",
    ".,.,./.,SSNNW,./.,.,. SN S 2",
    ".,.,./.,SSSSW,./.,.,. SN N 5 any-entrance",
    ".,.,./SN,.,./.,.,. WE E 3",
]


@pytest.fixture(autouse=True)
def _nothing_solved_yet():
    cache._solved.cache_clear()


def chance_after(solution, position, roll, move):
    return 1 - solution.chance(position.play(roll, move))


def assert_best_play_agrees(position, turns):
    """Along a random game, each chance is the mean of what the best move of each roll leads to, by the plain rules."""
    solution, dice = duel.solution(position), random.Random(1)
    for _ in range(turns):
        best = [
            max((chance_after(solution, position, roll, move) for move in position.moves(roll)), default=0)
            for roll in position.rolls()
        ]
        assert solution.chance(position) == pytest.approx(np.mean(best), abs=1e-6), position
        choices = [(roll, move) for roll in position.rolls() for move in position.moves(roll)]
        if not choices:
            return
        position = position.play(*dice.choice(choices))


@pytest.mark.parametrize("name", ["two", "two-reroll", "endgames"])
def test_chances_match_those_computed_apart(name):
    for case in json.loads((DATA / f"chances-{name}.json").read_text(encoding="utf-8")):
        position = Position.parse(case["position"])
        solution = duel.solution(position)
        assert solution.chance(position) == pytest.approx(case["chances"][position.turn], abs=1e-5)
        for move, chance in case["moves"].items():
            assert chance_after(solution, position, case["roll"], move) == pytest.approx(chance, abs=1e-5)


@pytest.mark.parametrize(("any_entrance", "chance"), [(False, 0.580956), (True, 0.458743)])
@pytest.mark.parametrize("seats", ["SN S", "SN N", "WE W", "WE E"])
def test_starting_is_worth_the_same_to_any_opposite_seat(seats, any_entrance, chance):
    start = Position.parse(f".,.,./.,.,./.,.,. {seats} 3" + " any-entrance" * any_entrance)
    assert duel.solution(start).chance(start) == pytest.approx(chance, abs=2e-6)


@pytest.mark.parametrize("text", AWKWARD)
def test_symmetric_terrain_walled_entrances_and_frozen_seats_follow_the_rules(text):
    assert_best_play_agrees(Position.parse(text), turns=40)


@settings(max_examples=50)
@given(positions())
def test_any_small_duel_follows_the_rules(position):
    while len(position.seats) > 2:
        position = position.resign(position.seats[-1])
    assume(sum(duel_of(position).cubes) <= cache.MOST_CUBES_ON_DEMAND)
    assert_best_play_agrees(position, turns=12)


@pytest.mark.parametrize("text", [*AWKWARD[1:4], ".,.,./.,.,./.,.,. SN S 1 reroll"])
def test_sweeping_on_until_nothing_moves_changes_next_to_nothing(text):
    layout = Layout(duel_of(Position.parse(text)))
    assert np.abs(solver.solve(layout, cache.AIM) - solver.solve(layout, 1e-12)).max() / CERTAIN < 1e-6


def test_small_changes_that_shrink_slowly_are_not_taken_for_the_end():
    assert solver.remaining_error([800, 400, 200, 100]) == 100
    assert solver.remaining_error([103, 102, 101, 100]) > 10_000
    assert solver.remaining_error([800, 400, 400, 100]) == inf


def test_a_duel_that_does_not_settle_is_not_called_solved(monkeypatch):
    monkeypatch.setattr(solver, "MOST_SWEEPS", 3)
    assert duel.solution(Position.start(cubes=2)) is None
    cache._solved.cache_clear()


@pytest.mark.parametrize("position", [Position.start(3), Position.start(cubes=4), Position.start().resign("N")])
def test_only_small_duels_are_solved_on_demand(position):
    assert duel.solution(position) is None


def test_threads_that_ask_at_once_share_one_solve():
    with ThreadPoolExecutor(4) as threads:
        first, *others = threads.map(duel.solution, [Position.start()] * 4)
    assert all(other is first for other in others)


def test_the_cache_is_bounded_by_bytes():
    start = Position.start()
    size = duel.solution(start).size
    assert size > 4 * Layout(duel_of(start)).states
    assert size < cache._solved.cache.currsize < 2 * size
    assert cache._solved.cache.maxsize == cache.CACHE_BYTES
