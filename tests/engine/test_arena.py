from collections import Counter
from itertools import permutations

import pytest

from omba import Position
from omba.engine import arena
from omba.engine.arena import Arena, seating, wilson


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_round_gives_everyone_every_seat_and_24_games_every_seating(players):
    seatings = [seating(players, game) for game in range(24)]
    for first in range(0, 24, players):
        assert all(len(set(sitters)) == players for sitters in zip(*seatings[first : first + players], strict=True))
    assert set(seatings) == set(permutations(range(players)))
    assert len(set(Counter(seatings).values())) == 1


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))]
)
def test_intervals_are_wilsons(wins, games, interval):
    assert wilson(wins, games) == pytest.approx(interval, abs=1e-4)


def test_workers_change_nothing_and_every_game_is_reported_in_order():
    match, heard = Arena(Position.start(players=3), ["random", "beginner", "random"], 130, seed=1), []
    results = match.run(workers=2, on_game=heard.append)
    assert results == match.run()
    assert [result.bot for result in results] == ["random", "beginner", "random"]
    assert [game.number for game in heard] == list(range(130))
    assert sum(result.wins for result in results) == 130


def test_a_win_follows_its_bot_round_the_table():
    doomed = Position.parse(".,.,./.,SN,./.,.,. SN S 1")
    assert [result.wins for result in Arena(doomed, ["casual", "random"], 5, seed=1).run()] == [2, 3]


def test_nobody_wins_a_game_stopped_at_the_turn_limit(monkeypatch):
    monkeypatch.setattr(arena, "TURN_LIMIT", 2)
    match = Arena(Position.start(reroll=True), ["random", "random"], 4, seed=1)
    assert len(match.positions(0)) == 3
    assert [result.wins for result in match.run()] == [0, 0]
