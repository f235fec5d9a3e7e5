import copy
import pickle
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest

from omba import IllegalMoveError, OmbaError, Position, engine
from omba.research.encoding import FIELDS, decode
from tests.research.adapters import AT_THE_LIMIT, EVERY_GAME, WRONG_OPTIONS, Stalling, legal, options_of

pyspiel = pytest.importorskip("pyspiel")

from open_spiel.python.algorithms.evaluate_bots import evaluate_bots  # noqa: E402
from open_spiel.python.observation import make_observation  # noqa: E402

from omba.research.openspiel import OmbaBot, OmbaGame  # noqa: E402


def load(**options):
    return pyspiel.load_game("python_omba", options)


def after(*actions, **options):
    state = load(**options).new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def check_node(state, seats, position, roll):
    assert (state.position, state.roll) == (position, roll)
    assert str(state).splitlines()[0] == str(position)
    # What C++ sees is what Python sees.
    assert pyspiel.State.legal_actions(state) == state.legal_actions()
    assert pyspiel.State.is_chance_node(state) == state.is_chance_node()
    player = state.move_number() % len(seats)
    assert decode(state.observation_tensor(player)) == (position, roll, seats[player])


def play_beside_the_rules(position, random):
    state = load(**options_of(position)).new_initial_state(position)
    seats, turns = position.seats, 0
    while not position.winner and turns < 1000:
        check_node(state, seats, position, None)
        faces = position.rolls()
        assert state.chance_outcomes() == [(face - 1, 1 / len(faces)) for face in faces]
        roll = random.choice(faces)
        state.apply_action(roll - 1)
        check_node(state, seats, position, roll)
        assert state.current_player() == seats.index(position.turn)
        assert state.legal_actions() == sorted(legal(position, roll))
        assert state.returns() == [0] * len(seats)
        action = random.choice(list(legal(position, roll)))
        state.apply_action(action)
        position, turns = position.play(roll, legal(position, roll)[action]), turns + 1
    check_node(state, seats, position, None)
    assert state.is_terminal()
    assert state.legal_actions() == state.chance_outcomes() == []
    return state, dict(zip(seats, state.returns(), strict=True))


@EVERY_GAME
def test_it_passes_openspiels_own_test(options):
    pyspiel.random_sim_test(load(**options), num_sims=3, serialize=True, verbose=False)


@EVERY_GAME
def test_whole_games_follow_the_rules(options):
    for seed in range(4):
        state, returns = play_beside_the_rules(Position.start(**options), Random(seed))
        assert returns.pop(state.position.winner) == 1
        assert set(returns.values()) == {-1 / (options["players"] - 1)}


@AT_THE_LIMIT
def test_at_the_turn_limit_those_still_in_share_what_the_others_lost(start, rewards):
    state, returns = play_beside_the_rules(Position.parse(start), Stalling())
    assert len(state.history()) == 2000 == state.get_game().max_history_length()
    assert returns == pytest.approx(rewards)
    assert "Stopped after 1,000 turns" in str(state)
    with pytest.raises(IllegalMoveError, match="Action 0 is illegal: the game is over"):
        state.apply_action(0)


def test_a_face_that_is_rolled_again_is_no_chance_outcome():
    state = load(reroll=True).new_initial_state(".,.,./.,.,./.,NNN,. SN S 3 reroll")
    assert state.chance_outcomes() == [(3, 1)]
    with pytest.raises(IllegalMoveError, match=r"Chance outcome 0 is illegal: it must be one of \[3\]"):
        state.apply_action(0)


def test_the_lists_that_it_returns_may_be_changed():
    for state in (after(), after(1)):
        before = state.legal_actions(), state.chance_outcomes()
        state.legal_actions().clear()
        state.chance_outcomes().clear()
        assert before[0]
        assert (state.legal_actions(), state.chance_outcomes()) == before


@pytest.mark.parametrize(
    ("history", "action", "named"),
    [
        ((), 6, "outcome 6"),
        ((), -2, "outcome -2"),
        ((1,), 82, r"Action 82 \(@b1\)"),
        ((1,), 1, r"Action 1 \(a1-b1\)"),
        ((1,), 90, r"Action 90 \(out\)"),
        ((1,), 91, "not 91"),
        ((1,), -2, "not -2"),
    ],
)
def test_an_illegal_action_is_named_and_changes_nothing(history, action, named):
    state = after(*history)
    with pytest.raises(IllegalMoveError, match=named):
        state.apply_action(action)
    assert state.serialize() == after(*history).serialize()


@WRONG_OPTIONS
def test_a_wrong_parameter_is_named(options, named):
    with pytest.raises((OmbaError, pyspiel.SpielError), match=named):
        load(**options)
    with pytest.raises(OmbaError, match=named):
        OmbaGame(options)


def test_a_start_from_another_game_is_refused():
    with pytest.raises(OmbaError, match="differs in seats"):
        load().new_initial_state(Position.start(3))
    with pytest.raises(OmbaError, match="differs in reroll"):
        load().new_initial_state(Position.start(reroll=True))


@pytest.mark.parametrize(
    "duplicate",
    [
        copy.copy,
        copy.deepcopy,
        lambda state: state.clone(),
        lambda state: pickle.loads(pickle.dumps(state)),
        lambda state: state.get_game().deserialize_state(state.serialize()),
    ],
)
def test_a_copy_plays_on_by_itself(duplicate):
    state = after(1, 85, 0, players=3, reroll=True)
    twin = duplicate(state)
    assert (str(twin), twin.history()) == (str(state), [1, 85, 0])
    twin = twin.child(84)
    assert decode(twin.observation_tensor(0))[0] == state.position.play(1, "@a2")
    assert state.roll == 1


def test_a_pickle_opens_in_a_process_that_has_not_imported_the_game():
    game = load(players=4, cubes=2)
    code = (
        "import pickle, sys; game, state = pickle.load(sys.stdin.buffer)\n"
        "print(game.new_initial_state().position); print(state.clone().child(85).position)"
    )
    data = pickle.dumps((game, game.new_initial_state().child(1)))
    printed = subprocess.check_output([sys.executable, "-c", code], input=data, timeout=60)
    assert printed.decode().splitlines() == [".,.,./.,.,./.,.,. SWNE S 2", ".,.,./.,S,./.,.,. SWNE W 2"]


def test_the_information_state_recalls_what_the_observation_forgets():
    one, other = after(1, 85, 0, 88), after(3, 85, 0, 88)
    assert one.observation_string(0) == other.observation_string(0) == str(one)
    assert (one.information_state_string(0), other.information_state_string(0)) == ("1, 85, 0, 88", "3, 85, 0, 88")


def test_an_observation_has_its_fields_by_name():
    observation = make_observation(load())
    observation.set_from(after(2), 1)
    assert list(observation.dict) == list(FIELDS)
    assert observation.dict["roll"].tolist() == [0, 0, 1, 0, 0, 0]
    assert load().make_observer({}) is not None
    with pytest.raises(OmbaError, match="not -1"):
        observation.set_from(after(2), -1)
    with pytest.raises(OmbaError, match="colour"):
        make_observation(load(), params={"colour": True})


def test_a_bot_chooses_as_it_does_in_the_engine():
    state = after(1, 85, 4)
    for seed in range(10):
        move = engine.bot("beginner", seed).choose(state.position, 5)
        assert state.action_to_string(OmbaBot("beginner", seed).step(state)) == str(move)
    with pytest.raises(OmbaError, match="chance node"):
        OmbaBot("casual").step(after())


@pytest.mark.parametrize("evaluate", [evaluate_bots, pyspiel.evaluate_bots])
def test_bots_play_whole_games_in_both_of_openspiels_loops(evaluate):
    bots = [OmbaBot(name, 1) for name in ("casual", "greedy", "random")]
    dice = np.random.RandomState(1) if evaluate is evaluate_bots else 1
    assert sorted(evaluate(after(players=3), bots, dice)) == [-0.5, -0.5, 1]


@pytest.mark.slow
def test_the_mcts_example_meets_every_level():
    example = Path(__file__).parents[2] / "examples/mcts.py"
    command = [sys.executable, example, "--games", "2", "--simulations", "5"]
    printed = subprocess.check_output(command, text=True, timeout=300)
    assert re.findall(r"MCTS won [012] of 2 against (\w+): ", printed) == list(engine.LEVELS)
