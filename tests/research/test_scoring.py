import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from omba import IllegalMoveError, OmbaError, Position, engine
from omba.research.batch import BatchEnv
from omba.research.duel_graph import graph_of
from omba.research.encoding import OUT, action_of, decode
from omba.research.scoring import score

BEST_FIRST = 0.580956
EXAMPLES = Path(__file__).parents[2] / "examples"


def uniform(_observations, masks):
    return masks / masks.sum(axis=1, keepdims=True, dtype=np.float32)


def lowest(_observations, masks):
    return masks.argmax(axis=1)


def test_the_perfect_policy_scores_the_value_of_the_game_and_gives_nothing_away():
    graph = graph_of(Position.start())
    counts = np.diff(graph.bounds)
    best = np.flatnonzero(graph.losses == 0)
    answers, asked = graph.actions[best[np.searchsorted(best, graph.bounds[:-1][counts > 1])]], 0

    def perfect(observations, _masks):
        """Reads its answers off in the order of asking, and has `analyse` vouch for some of each batch."""
        nonlocal asked
        actions, asked = answers[asked : asked + len(observations)], asked + len(observations)
        for observation, action in zip(observations[::500], actions[::500], strict=True):
            position, roll, seat = decode(observation)
            chances = {action_of(rated.move): rated.chances[seat] for rated in engine.analyse(position, roll).moves}
            assert chances[action] == pytest.approx(max(chances.values()), abs=1e-6)
        return actions

    found = score(perfect)
    assert (found.first, found.second) == pytest.approx((BEST_FIRST, 1 - BEST_FIRST), abs=1e-6)
    assert found.given_away == 0


def test_what_a_policy_gives_away_is_all_that_keeps_it_from_winning_half_of_the_games():
    found = score(uniform, cubes=2)
    assert found.given_away > 0
    assert (found.first + found.second) / 2 + found.given_away * found.decisions == pytest.approx(0.5, abs=1e-6)


@pytest.mark.slow
def test_a_random_policy_scores_what_it_wins_and_gives_away_in_played_games():
    found, master = score(uniform), engine.bot("master", seed=1)
    assert (found.first + found.second) / 2 + found.given_away * found.decisions == pytest.approx(0.5, abs=1e-6)
    for player, chance in enumerate((found.first, found.second)):
        env, wins, choices = BatchEnv(1500, seed=player), 0, 0
        batch, going = env.reset(), np.ones(env.games, bool)
        while going.any():
            actions, own = env.random_actions(), batch.players == player
            for game in np.flatnonzero(going & ~own):
                actions[game] = action_of(master.choose(*env.decision(game)))
            choices += (going & own & (batch.masks.sum(axis=1) > 1)).sum()
            batch = env.step(actions)
            wins += (going & (batch.rewards[:, player] > 0)).sum()
            going &= ~batch.terminated
        assert wins / env.games == pytest.approx(chance, abs=3 * (chance * (1 - chance) / env.games) ** 0.5)
        assert choices / env.games == pytest.approx(found.decisions, rel=0.15)


@pytest.mark.slow
def test_the_example_learner_improves(tmp_path):
    # Where the cores are busy, BLAS threads spend longer waiting for each other than working.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(EXAMPLES)}
    command = [sys.executable, "-c", "import learner; learner.main(rounds=30, every=30)"]
    printed = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
    (first, second, given_away), after = np.array(re.findall(r"([\d.]+)%", printed), float).reshape(2, 3)
    assert after[0] > first + 3
    assert after[1] > second + 3
    assert after[2] < 0.8 * given_away


def test_the_master_bot_is_perfect_under_the_options_too(monkeypatch):
    monkeypatch.setattr("omba.research.scoring._GAMES_OF_ASKING", 100)  # Each of its answers is perfect.
    found = score(engine.bot("master", seed=1), 1, reroll=True, any_entrance=True)
    best = engine.analyse(Position.start(2, 1, reroll=True, any_entrance=True)).chances
    assert (found.first, found.second, found.given_away) == pytest.approx((best["S"], best["N"], 0), abs=1e-5)


def test_a_bot_scores_as_the_same_batch_policy_does():
    bot = SimpleNamespace(choose=lambda position, roll: min(position.moves(roll), key=action_of))
    assert score(bot, cubes=2, reroll=True) == score(lowest, cubes=2, reroll=True)


def test_a_bot_may_be_a_function_a_class_or_an_object():
    def choose(position, roll):
        return position.moves(roll)[0]

    def by_text(position, roll):
        return str(choose(Position.parse(str(position)), roll))

    class First:
        def choose(self, position, roll):
            return choose(position, roll)

    assert score(choose, cubes=1) == score(by_text, cubes=1) == score(First, cubes=1) == score(First(), cubes=1)
    with pytest.raises(IndexError):
        score(lambda position, roll: position.moves(roll)[99], cubes=1)


def test_a_bot_that_chooses_at_random_scores_near_its_probabilities():
    asked, exact = score(engine.bot("random", seed=1), cubes=2), score(uniform, cubes=2)
    assert (asked.first, asked.second) == pytest.approx((exact.first, exact.second), abs=0.005)


@pytest.mark.parametrize(
    ("policy", "error", "cause"),
    [
        (lambda _, masks: np.full(len(masks), OUT), IllegalMoveError, "Action 90 .* illegal.*, with a roll of"),
        (lambda _, masks: np.full(len(masks), -1), IllegalMoveError, "from 0 to 90, not -1"),
        (lambda _, masks: np.full(masks.shape, 1 / 91), IllegalMoveError, "Action 0 .* is illegal"),
        (lambda _, masks: masks.fill(True) or np.zeros(len(masks), int), IllegalMoveError, "Action 0 .* is illegal"),
        (lambda _, masks: masks, OmbaError, "must sum to 1.* they sum to [2-9]"),
        (lambda _, masks: np.full(masks.shape, np.nan), OmbaError, "sum to nan"),
        (lambda _, masks: 92 * uniform(_, masks) - 1, OmbaError, "the least is -1"),
        (lambda _, masks: masks[:, :90], OmbaError, r"shape \(\d+, 91\), not bool of shape \(\d+, 90\)"),
        (lambda _, masks: masks.argmax(axis=1) * 1.0, OmbaError, "whole numbers .* not float64"),
        (lambda _, masks: None, OmbaError, r"not object of shape \(\)"),
        (lambda _, masks: [[1], 2], OmbaError, "must return whole numbers"),
        (SimpleNamespace(choose=lambda position, roll: "a1-b1"), IllegalMoveError, "Action 1 .* is illegal"),
        (SimpleNamespace(choose=lambda position, roll: 85), OmbaError, "85"),
        ("master", OmbaError, "function or have a `choose` method, not 'master'"),
    ],
)
def test_a_wrong_answer_is_named(policy, error, cause):
    with pytest.raises(error, match=cause):
        score(policy, cubes=1)


def test_a_duel_too_large_to_walk_is_refused():
    with pytest.raises(OmbaError, match="1 to 3 cubes, not 4"):
        score(uniform, cubes=4)
