from math import sqrt

import numpy as np
import pytest

from omba import OmbaError, Position, engine
from omba.game import TURN_LIMIT
from tests.engine.matches import random_games

GAMES = 200_000
SIGMAS = 4


def exact_random_play(start):
    """Each seat's chance and the mean length of random games, from the whole Markov chain of the plain rules."""
    positions, places, steps = [start], {start: 0}, []
    for position in positions:
        for roll in position.rolls():
            moves = position.moves(roll) or [None]
            for move in moves:
                after = position.play(roll, move)
                if places.setdefault(after, len(positions)) == len(positions):
                    positions.append(after)
                steps.append((places[position], places[after], 1 / len(position.rolls()) / len(moves)))
    origins, ends, chances = map(np.array, zip(*steps, strict=True))
    finished = np.array([position.winner is not None for position in positions])
    spread, length = np.eye(1, len(positions))[0], 0
    for _ in range(TURN_LIMIT):
        length += spread[~finished].sum()
        spread = spread * finished + np.bincount(ends, spread[origins] * chances, len(positions))
    return {seat: spread[[position.winner is seat for position in positions]].sum() for seat in start.seats}, length


@pytest.mark.parametrize(
    "options", [{}, {"reroll": True}, {"any_entrance": True, "first": "N"}, {"players": 3, "reroll": True}]
)
def test_small_games_match_the_exact_chances_of_random_play(options):
    start = Position.start(cubes=1, **options)
    chances, length = exact_random_play(start)
    played = engine.playouts(start, GAMES, seed=1)
    shares = {seat: wins / GAMES for seat, wins in played.wins.items()}
    assert shares == pytest.approx(chances, abs=SIGMAS * 0.5 / sqrt(GAMES))
    assert played.turns / GAMES == pytest.approx(length, rel=SIGMAS / sqrt(GAMES))


@pytest.mark.parametrize(
    "start",
    [
        Position.start(),
        pytest.param(Position.start(players=4, reroll=True), marks=pytest.mark.slow),
        pytest.param(Position.start(players=3, any_entrance=True, first="W"), marks=pytest.mark.slow),
        pytest.param(Position.start(cubes=6), marks=pytest.mark.slow),
        Position.parse("WW,.,N/.,SNW,./S,.,. SN N 3"),
    ],
    ids=str,
)
def test_larger_games_match_games_by_the_plain_rules(start):
    games = 1000
    plain, compiled = random_games(start, games, seed=1), engine.playouts(start, GAMES, seed=1)
    shares = {seat: wins / GAMES for seat, wins in compiled.wins.items()}
    assert {seat: wins / games for seat, wins in plain.wins.items()} == pytest.approx(shares, abs=2 / sqrt(games))
    assert plain.turns / games == pytest.approx(compiled.turns / GAMES, rel=SIGMAS / sqrt(games))


def test_a_seed_repeats_the_games_and_another_changes_them():
    first, again, other = (engine.playouts(Position.start(), 1000, seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("games", [1, 7, 100_001])
def test_every_game_is_played_and_going_out_is_a_turn(games):
    played = engine.playouts(Position.parse(".,.,./.,SN,./.,.,. SN S 1"), games)
    assert (played.wins, played.turns) == ({"S": 0, "N": games}, games)


def test_a_game_is_stopped_at_the_turn_limit(monkeypatch):
    from omba.engine.random_games import playing

    # No position is endless under random play, so the limit is lowered, in the kernel's own Python source.
    monkeypatch.setattr(playing, "TURN_LIMIT", 2)
    monkeypatch.setattr(playing, "play_games", playing.play_games.py_func)
    with np.errstate(over="ignore"):
        played = engine.playouts(Position.start(reroll=True), 20, seed=1)
    assert (played.wins, played.turns) == ({"S": 0, "N": 0}, 40)


@pytest.mark.parametrize("games", [0, -1, 2.5, "9", True, 10**30])
def test_a_number_of_games_that_makes_no_sense_is_refused(games):
    with pytest.raises(OmbaError, match="number of games"):
        engine.playouts(Position.start(), games)


def test_a_finished_position_is_refused():
    with pytest.raises(OmbaError, match="over"):
        engine.playouts(Position.start().resign("S"))
