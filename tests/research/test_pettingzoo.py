import copy
import pickle
from collections import Counter
from random import Random

import numpy as np
import pytest

from omba import IllegalMoveError, OmbaError, Position, engine
from omba.game.drawing import draw
from omba.research.encoding import decode
from tests.research.adapters import AT_THE_LIMIT, EVERY_GAME, WRONG_OPTIONS, Stalling, legal, options_of

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, render_test, seed_test

from omba.research.pettingzoo import OmbaBot, env


def begun(seed=1, position=None, **options):
    table = env(**options)
    table.reset(seed, {"position": position})
    return table


def play_on(table):
    """All that the agents see from here to the end, if each takes its lowest action."""
    seen = []
    for agent in table.agent_iter():
        observation, reward, terminated, truncated, _ = table.last()
        seen.append((agent, observation["observation"].tobytes(), reward))
        table.step(None if terminated or truncated else observation["action_mask"].argmax())
    return seen


def play_beside_the_rules(position, random):
    """The last position, and each seat's reward, termination and truncation."""
    table = begun(random.getrandbits(32), position, **options_of(position))
    seats, turns, endings, paid = dict(zip(table.agents, position.seats, strict=True)), 0, {}, Counter()
    for agent in table.agent_iter():
        observation, reward, terminated, truncated, _ = table.last()
        seat, roll, over = seats[agent], table.roll, position.winner or turns == 1000
        assert decode(observation["observation"]) == (position, roll, seat)
        owed = [other for other in seats.values() if other not in endings and (over or other not in position.seats)]
        if owed:
            assert seat in owed
            assert not observation["action_mask"].any()
            endings[seat] = (reward, terminated, truncated)
            table.step(None)
            assert agent not in table.agents
        else:
            assert (seat, reward, terminated, truncated) == (position.turn, 0, False, False)
            assert set(observation["action_mask"].nonzero()[0]) == set(legal(position, roll))
            action = random.choice(list(legal(position, roll)))
            table.step(np.int64(action))
            position, turns = position.play(roll, legal(position, roll)[action]), turns + 1
        paid.update({seats[other]: amount for other, amount in table.rewards.items()})
    assert position.winner or turns == 1000
    assert dict(paid) == {seat: endings[seat][0] for seat in seats.values()}
    return position, endings


@EVERY_GAME
# An agent that is done has no legal action.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_it_passes_pettingzoos_own_tests(options):
    api_test(env(**options))
    seed_test(lambda: env(**options))


@EVERY_GAME
def test_whole_games_follow_the_rules_with_one_last_step_and_one_reward_each(options):
    for seed in range(4):
        position, endings = play_beside_the_rules(Position.start(**options), Random(seed))
        assert endings.pop(position.winner) == (1, True, False)
        assert set(endings.values()) == {(-1 / (options["players"] - 1), True, False)}


@AT_THE_LIMIT
def test_the_turn_limit_truncates_those_still_in(start, rewards, monkeypatch):
    monkeypatch.setattr("omba.research.pettingzoo.Random", Stalling)
    position, endings = play_beside_the_rules(Position.parse(start), Stalling())
    assert not position.winner
    assert endings == {seat: (pytest.approx(reward), seat == "W", seat != "W") for seat, reward in rewards.items()}


def test_an_agent_that_goes_out_early_is_paid_at_once_and_the_next_seat_moves():
    table = begun(position=".,.,./.,WN,./.,.,. SWNE W 1", players=4, cubes=1)
    table.step(90)
    assert (table.agent_selection, *table.last()[1:4]) == ("player_1", -1 / 3, True, False)
    with pytest.raises(IllegalMoveError, match="Action 90 is illegal: player_1 is done"):
        table.step(90)
    table.step(None)
    assert (table.agent_selection, table.agents) == ("player_2", ["player_0", "player_2", "player_3"])
    assert not any(table.rewards.values())


def test_a_seed_gives_the_same_whole_games_whatever_came_before():
    fresh, used = begun(7, players=4), begun(position=".,.,./.,WN,./.,.,. SWNE W 3", players=4)
    while not used.terminations[used.agent_selection]:
        used.step(used.last()[0]["action_mask"].argmax())
    used.reset(seed=np.int64(7))
    first = play_on(fresh)
    assert play_on(used) == first != play_on(begun(8, players=4))
    fresh.reset()
    used.reset()
    assert play_on(used) == play_on(fresh) != first


def test_the_die_is_fair():
    table, rolls = begun(), Counter()
    for _ in range(6000):
        table.reset()
        rolls[table.roll] += 1
    assert all(880 < rolls[face] < 1120 for face in range(1, 7))


def test_only_the_mover_has_legal_actions():
    table = begun(players=3)
    assert [table.observe(agent)["action_mask"].any() for agent in table.agents] == [True, False, False]
    assert decode(table.state()) == (table.position, table.roll, "S")
    assert table.state_space.contains(table.state())


@pytest.mark.parametrize(
    ("action", "named"),
    [
        (1, r"Action 1 \(a1-b1\)"),
        (90, r"Action 90 \(out\)"),
        (91, "not 91"),
        (-1, "not -1"),
        (None, "not None"),
        (85.0, "not 85.0"),
        ("@b2", "not '@b2'"),
        (np.array([85, 81]), "not .*85"),
    ],
)
def test_an_illegal_action_is_named_and_changes_nothing(action, named):
    table = begun()
    with pytest.raises(IllegalMoveError, match=named):
        table.step(action)
    assert play_on(table) == play_on(begun())


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda table: table.reset(seed=-1), "seed .* not -1"),
        (lambda table: table.reset(seed=1.5), "seed .* not 1.5"),
        (lambda table: table.reset(2, {"position": Position.start(cubes=4)}), "differs in cubes"),
        (lambda table: table.reset(2, {"position": "nonsense"}), "'nonsense' is not a position"),
        (lambda table: table.reset(2, "nonsense"), "options must be"),
        (lambda table: table.observe("player_2"), "no agent 'player_2'"),
        (lambda table: table.action_space(0), "no agent 0"),
        (lambda _: env(render_mode="svg"), "no render_mode 'svg'"),
    ],
)
def test_a_wrong_argument_is_named_and_changes_nothing(call, named):
    table = begun()
    with pytest.raises(OmbaError, match=named):
        call(table)
    assert play_on(table) == play_on(begun())


@WRONG_OPTIONS
def test_a_wrong_option_is_named(options, named):
    with pytest.raises((OmbaError, TypeError), match=named):
        env(**options)


def test_it_asks_for_a_reset_before_the_game_and_after_it():
    table = env(render_mode="ansi")
    for call in (table.last, table.render, table.state, lambda: table.step(0), lambda: list(table.agent_iter())):
        with pytest.raises(AttributeError, match=r"call reset\(\) first"):
            call()
    table.reset(seed=1)
    play_on(table)
    with pytest.raises(IllegalMoveError, match=r"Call reset\(\)"):
        table.step(None)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_plays_on_by_itself_with_the_same_dice(duplicate):
    table = begun(players=3)
    assert play_on(duplicate(table)) == play_on(table) == play_on(begun(players=3))


def test_a_bot_chooses_as_it_does_in_the_engine_and_knows_when_it_is_done():
    table, ours, engines = begun(players=4), OmbaBot("beginner", 3), engine.bot("beginner", 3)
    for agent in table.agent_iter():
        action = ours(table.observe(agent))
        if table.terminations[agent]:
            assert action is None
        else:
            assert legal(table.position, table.roll)[action] == engines.choose(table.position, table.roll)
        table.step(action)
    with pytest.raises(OmbaError, match="whole observation"):
        ours(table.state())


def test_it_passes_pettingzoos_test_of_rendering():
    render_test(env)


def test_text_shows_the_board_and_the_roll(capsys):
    table = begun(render_mode="ansi")
    text = table.render()
    assert text == f"{draw(table.position)}\nSouth has rolled {table.roll}. In reserve: South 3, North 3."
    begun(render_mode="human")
    assert capsys.readouterr().out == f"{text}\n"


def test_a_picture_shows_each_cube_on_its_square_and_the_roll():
    options = {"position": ".,.,N/.,W,./S,.,. SN S 3", "render_mode": "rgb_array"}
    picture = begun(**options).render()
    assert (picture.shape, picture.dtype) == ((832, 672, 3), np.uint8)
    tops = {"a1": (570, 100), "b2": (362, 296), "c3": (154, 492), "c1": (570, 492)}
    colours = {square: picture[place].tobytes().hex() for square, place in tops.items()}
    assert colours == {"a1": "f2683c", "b2": "b4b0a6", "c3": "4c9bf0", "c1": "efe6d2"}
    by_roll = {table.roll: table for table in (begun(seed, **options) for seed in range(40))}
    pips = {roll: (table.render()[732:812, 38:118] == 255).all(axis=2).sum() for roll, table in by_roll.items()}
    assert {roll: round(area / pips[1]) for roll, area in pips.items()} == {face: face for face in range(1, 7)}


def test_the_last_picture_of_a_game_has_no_die():
    table = begun(render_mode="rgb_array")
    play_on(table)
    assert len(np.unique(table.render()[732:812, 38:118].reshape(-1, 3), axis=0)) == 1
