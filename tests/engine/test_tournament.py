import itertools

import pytest

from omba import Position
from omba.engine import arena
from omba.engine.tournament import Tournament


def failing_in(*games):
    """A bot that fails to start these games. Its class is called once on loading, and once for each game."""
    numbers = itertools.count()

    class Failing:
        is_loaded = False

        def __init__(self):
            Failing.is_loaded = not Failing.is_loaded or next(numbers) not in games
            assert Failing.is_loaded

        def choose(self, position, roll):
            return position.moves(roll)[0]

    return Failing


def played(*bots, reroll=False, seed=1):
    contest, games, counted = Tournament(Position.start(reroll=reroll), bots, 10, seed, 20), [], []
    contest.run(1, lambda _pairing, game: games.append(game), counted.append)
    assert sum(counted) == contest.all_games
    return contest, games


@pytest.mark.parametrize(
    ("first", "second", "begun", "forfeits"),
    [
        ((0, 1, 3, 4, 6), (), 10, [5, 0]),
        ((2, 3, 4), (), 5, [8, 0]),
        ((0, 1, 3), (2, 4, 5), 4, [9, 1]),
        ((0, 1, 4), (2, 5, 6), 10, [3, 3]),
        ((0, 1, 2), (0, 1, 2), 3, [10, 10]),
        ((0, 1, 2), (1, 2), 3, [10, 2]),
    ],
)
def test_a_failure_costs_its_game_and_three_in_a_row_the_rest(first, second, begun, forfeits):
    contest, games = played(failing_in(*first), failing_in(*second))
    standings = sorted(contest.standings(), key=lambda it: it.bot)
    assert (len(games), [it.forfeits for it in standings], contest.unfinished) == (begun, forfeits, 0)
    assert sum(it.wins for it in standings) == 10 - (10 if first == second else len({*first} & {*second}))
    assert all(it.wins + it.forfeits <= it.games == 10 for it in standings)
    assert len(contest.first_failures()) == bool(first) + bool(second)


def nonsense(position, roll):
    return "nonsense"


def test_a_game_lost_before_the_first_move_does_not_end_the_failures_in_a_row():
    def blocker(position, roll):
        return min(position.moves(roll), key=lambda move: len(position.play(roll, move).safe_faces("N")))

    unasked = 0
    for seed in range(12):
        contest, games = played(nonsense, blocker, seed=seed)
        assert sum(bool(game.failures) for game in games) == 3
        assert contest.wins() == {(0, 1): 0, (1, 0): 10}
        unasked += len(games) - 3
    assert unasked


def test_two_bots_that_always_fail_get_the_same_score_after_three_failures_each():
    contest, games = played(nonsense, nonsense)
    assert (len(games), [(it.wins, it.games, it.forfeits) for it in contest.standings()]) == (6, [(3, 10, 7)] * 2)


def test_failures_in_a_row_are_counted_across_batches_but_not_across_pairings(monkeypatch):
    monkeypatch.setattr(arena, "_LEAST_OWN_BATCH", 2)
    _, games = played(nonsense, "random", "greedy")
    assert [game.number for game in games if game.failures] == [0, 1, 2] * 2


def test_nobody_wins_or_forfeits_a_game_stopped_at_the_turn_limit(monkeypatch):
    monkeypatch.setattr(arena, "TURN_LIMIT", 2)
    contest, _ = played("random", "random", reroll=True)
    assert [(it.wins, it.games, it.forfeits) for it in contest.standings()] == [(0, 10, 0)] * 2
    assert (contest.unfinished, contest.is_partial) == (10, False)
