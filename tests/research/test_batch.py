import copy
import tracemalloc
from collections import Counter
from itertools import product

import numpy as np
import pytest

from omba import IllegalMoveError, OmbaError, Position
from omba.game import TURN_LIMIT
from omba.research.batch import BatchEnv
from omba.research.encoding import OUT, action_mask, action_of, move_of, observe

OPTIONS = [*product((2, 3, 4), [3], (False, True), (False, True)), (2, 6, False, False), (4, 1, True, False)]


def follow(options, games, steps, choose=lambda position, roll, action: action):
    """Check every step against the plain rules. Count the games' endings, by whether one won and how many were in."""
    env, start = BatchEnv(games, *options, seed=1), Position.start(*options)
    batch, positions, turns, endings = env.reset(), [start] * games, [0] * games, Counter()
    stake = 1 / (len(start.seats) - 1)
    for _ in range(steps):
        rolls, actions = [], env.random_actions()
        for game, position in enumerate(positions):
            shown, roll = env.decision(game)
            assert (shown, env.seats[batch.players[game]]) == (position, position.turn)
            assert roll in position.rolls()
            assert batch.observations[game].tolist() == observe(position, roll, position.turn).tolist()
            assert batch.masks[game].tolist() == action_mask(position, roll).tolist()
            actions[game] = choose(position, roll, actions[game])
            rolls.append(roll)
        batch = env.step(actions)
        for game, before in enumerate(positions):
            after = positions[game] = before.play(rolls[game], move_of(actions[game]))
            turns[game] += 1
            won, stopped = bool(after.winner), not after.winner and turns[game] == TURN_LIMIT
            rewards = {before.turn: -stake} if actions[game] == OUT else {}
            if won or stopped:
                rewards |= dict.fromkeys(after.seats, stake * (len(start.seats) / len(after.seats) - 1))
                endings[won, len(after.seats)] += 1
                positions[game], turns[game] = start, 0
            assert (batch.terminated[game], batch.truncated[game]) == (won, stopped)
            assert batch.rewards[game].tolist() == pytest.approx([rewards.get(seat, 0) for seat in start.seats])
    return endings


def peaceful(position, roll, _action):
    def safety(move):
        after = position.play(roll, move)
        return sum(len(after.safe_faces(seat)) for seat in after.seats), -max(after.heights), move.origin is not None

    return action_of(max(position.moves(roll), key=safety, default=None))


def same(one, other):
    return all(np.array_equal(a, b) for a, b in zip(one, other, strict=True))


def played(env, steps=30):
    return [env.step(env.random_actions()) for _ in range(steps)][-1]


@pytest.mark.parametrize("options", OPTIONS, ids=str)
def test_whole_games_agree_with_the_plain_rules(options):
    assert follow(options, games=8, steps=120)[True, 1] >= 8


def test_a_game_stops_at_the_turn_limit_with_no_reward():
    assert follow((2, 2), 2, TURN_LIMIT + 5, peaceful)[False, 2]


def test_at_the_limit_those_still_in_share_what_the_others_lost():
    def once_one_is_out(position, roll, action):
        return peaceful(position, roll, action) if len(position.seats) == 2 else action

    assert follow((3, 2), 6, TURN_LIMIT + 100, once_one_is_out)[False, 2]


@pytest.mark.parametrize("reroll", [False, True])
def test_the_faces_that_can_stand_are_equally_likely_and_so_are_random_actions(reroll):
    env = BatchEnv(30_000, reroll=reroll, any_entrance=False, seed=2)
    masks, actions = env.reset().masks, env.random_actions()
    assert actions.mean() == pytest.approx((masks @ np.arange(91) / masks.sum(axis=1)).mean(), abs=0.05)
    on_norths_entrance = np.flatnonzero(actions == action_of("@b3"))
    env.step(actions)
    decisions = [env.decision(game) for game in on_norths_entrance]
    faces = decisions[0][0].rolls()
    assert (len(faces) < 6) == reroll
    even = dict.fromkeys(faces, len(decisions) / len(faces))
    assert Counter(roll for _, roll in decisions) == pytest.approx(even, rel=0.2)


def test_a_seed_repeats_the_games():
    env, other = BatchEnv(50, seed=3), BatchEnv(50, seed=4)
    first = env.reset()
    assert not same(first, other.reset())
    played(other)
    assert same(first, other.reset(seed=3))
    assert same(played(env), played(other))
    assert not same(first, env.reset())


def test_random_actions_leave_the_dice_alone():
    env, other = BatchEnv(50, seed=3), BatchEnv(50, seed=3)
    env.reset()
    other.reset()
    actions = env.random_actions()
    assert same(env.step(actions), other.step(actions.tolist()))


def test_arrays_belong_to_the_caller():
    env = BatchEnv(50, seed=5)
    env.reset()
    batch = played(env)
    kept, twin = copy.deepcopy((batch, env))
    later = played(env)
    assert same(batch, kept)
    for array in later:
        array[:] = 0
    played(twin)
    assert same(played(env), played(twin))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (
            lambda actions: [*actions[:3], OUT],
            r"game 3: Action 90 \(out\) is illegal: South.* '.* SN S 3', with a roll of \d",
        ),
        (lambda actions: [actions[0], 1, 1, 1], "game 1: Action 1 .a1-b1. is illegal: .*a1"),
        (lambda actions: [*actions[:3], -1], "game 3: .* from 0 to 90, not -1"),
        (lambda actions: actions + 256, r"game 0: .* from 0 to 90, not 3\d\d"),
        (lambda actions: np.full(4, 2**64 - 1, np.uint64), f"game 0: .* not {2**64 - 1}"),
        (lambda actions: actions[:3], r"shape \(4,\), one for each game, not \(3,\)"),
        (lambda actions: actions[:, None], r"not \(4, 1\)"),
        (lambda actions: [[1], 2, 3, 4], r"shape \(4,\)"),
        (lambda actions: None, r"shape \(4,\)"),
        (lambda actions: actions.astype(float), "integer dtype, not float64"),
        (lambda actions: actions > 0, "integer dtype, not bool"),
    ],
)
def test_bad_actions_are_named_and_change_nothing(spoil, cause):
    env = BatchEnv(4, seed=6)
    env.reset()
    actions, twin = env.random_actions(), copy.deepcopy(env)
    with pytest.raises(OmbaError, match=cause):
        env.step(spoil(actions))
    assert same(env.step(actions.astype(np.uint8)), twin.step(actions))
    assert same(played(env), played(twin))


def test_an_illegal_action_carries_its_game_and_its_rule():
    env = BatchEnv(2, seed=6)
    env.reset()
    with pytest.raises(IllegalMoveError) as caught:
        env.step([env.random_actions()[0], 1])
    assert (caught.value.code, caught.value.facts) == ("empty_square", {"square": "a1", "action": 1, "game": 1})


@pytest.mark.parametrize(
    ("name", "value"),
    [("games", 0), ("games", 2.0), ("players", 5), ("cubes", 7), ("reroll", "no"), ("any_entrance", 2), ("seed", -1)],
)
def test_a_wrong_parameter_is_named(name, value):
    with pytest.raises(OmbaError, match=name):
        BatchEnv(**{"games": 4, name: value})


def test_a_wrong_seed_or_game_changes_nothing():
    env = BatchEnv(4, seed=7)
    env.reset()
    played(env)
    twin = copy.deepcopy(env)
    with pytest.raises(OmbaError, match=r"seed .* not '7'"):
        env.reset(seed="7")
    with pytest.raises(OmbaError, match="from 0 to 3, not 4"):
        env.decision(4)
    assert same(played(env), played(twin))


def test_play_needs_a_reset_first():
    env = BatchEnv(1)
    for call in (lambda: env.step([82]), env.random_actions, lambda: env.decision(0)):
        with pytest.raises(OmbaError, match=r"reset\(\) first"):
            call()


def test_memory_grows_with_the_batch_and_not_with_the_steps():
    def peak(games, steps):
        tracemalloc.start()
        env = BatchEnv(games, seed=8)
        env.reset()
        for _ in range(steps):
            env.step(env.random_actions())
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1, 1)  # Loads the kernels.
    assert peak(10_000, 50) < 10.5 * peak(1000, 2)
