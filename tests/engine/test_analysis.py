import json
from itertools import product
from pathlib import Path
from statistics import fmean

import numpy as np
import pytest

from omba import IllegalMoveError, OmbaError, Position, engine
from omba.engine import analysis
from omba.engine.kernels.height_maps import REACHES
from omba.engine.kernels.packing import pack
from omba.engine.network.layers import forward, network_over, new_activity
from omba.engine.network.train import train
from omba.engine.network.weights import SHIPPED, shipped_network
from tests.engine.matches import positions

DATA = Path(__file__).parents[1] / "data"
THREE = Position.parse(".,.,S/.,N,./.,.,W SWN W 3")


def cases(name):
    return json.loads((DATA / f"chances-{name}.json").read_text())


@pytest.mark.parametrize("name", ["two", "two-reroll", "endgames"])
def test_a_solved_duel_is_analysed_exactly_and_played_perfectly(name):
    for case in cases(name)[:40]:
        position = Position.parse(case["position"])
        before, after = engine.analyse(position), engine.analyse(position, case["roll"])
        assert before.exact
        assert before.chances == pytest.approx(case["chances"], abs=1e-4)
        moves = {str(rated.move): rated.chances[position.turn] for rated in after.moves}
        assert moves == pytest.approx(case["moves"], abs=1e-4)
        chosen = engine.bot("master", seed=1).choose(position, case["roll"])
        assert case["moves"].get(str(chosen), 0) == pytest.approx(max(case["moves"].values(), default=0), abs=1e-5)


@pytest.mark.parametrize(
    ("name", "allowed"),
    [
        ("three", 0.0035),
        ("four-two", 0.002),
        ("two-six", 0.0012),
    ],
)
@pytest.mark.slow
def test_even_a_small_search_gives_little_away(name, allowed):
    losses = []
    for case in cases(name)[:400]:
        position = Position.parse(case["position"])
        best = analysis.rank(position, case["roll"], analysis.searched_rating(position, 5000)).moves[0]
        losses.append(max(case["moves"].values()) - case["moves"][str(best.move)])
    assert fmean(losses) < allowed


@pytest.mark.parametrize(("reroll", "any_entrance"), list(product([False, True], repeat=2)))
@pytest.mark.parametrize(("players", "cubes"), [(n, cubes) for n in (2, 3, 4) for cubes in range(1, 12 // n + 1)])
def test_the_search_rates_every_move_of_any_game(players, cubes, reroll, any_entrance):
    start = Position.start(players, cubes, reroll, any_entrance)
    for position in positions(start, ["random"] * players, seed=cubes)[:-1][:30]:
        rate = analysis.searched_rating(position, 100)
        for roll in position.rolls():
            for move in position.moves(roll) or [None]:
                chances = rate(roll, move)
                assert sum(chances.values()) == pytest.approx(1, abs=1e-4)
                assert min(chances.values()) >= 0
                assert move or chances[position.turn] == 0


@pytest.mark.parametrize(("reroll", "any_entrance"), list(product([False, True], repeat=2)))
@pytest.mark.parametrize("cubes", [1, 2, 3])
def test_the_search_is_close_to_the_solver_under_every_option(cubes, reroll, any_entrance):
    errors = []
    for seed in range(4):
        for position in positions(Position.start(2, cubes, reroll, any_entrance), ["casual"] * 2, seed)[:-1][:10]:
            roll = position.rolls()[-1]
            estimate = analysis.rank(position, roll, analysis.searched_rating(position, 5000))
            errors.append(abs(estimate.chances["S"] - engine.analyse(position, roll).chances["S"]))
    assert fmean(errors) < 0.025


def test_a_game_that_fits_in_the_search_is_all_but_solved_despite_its_cycles():
    start = Position.start(cubes=2)
    for roll in start.rolls():
        estimate = analysis.rank(start, roll, analysis.searched_rating(start, analysis.MASTER_MOVES))
        assert estimate.chances["S"] == pytest.approx(engine.analyse(start, roll).chances["S"], abs=0.002)


def test_once_all_cubes_are_in_the_network_sees_a_turned_board_as_the_same():
    boards = ["SW,N,./.,E,./WS,NE,.", "WS,.,SW/NE,E,N/.,.,.", ".,NE,WS/.,E,./.,N,SW", ".,.,./N,E,NE/SW,.,WS"]
    activity, seen = new_activity(), []
    for board in boards:
        forward(REACHES, shipped_network(), activity, *pack(Position.parse(f"{board} SWNE S 2")))
        seen.append(activity.output.copy())
    assert np.ptp(seen, axis=0).max() < 1e-5


def test_the_chances_before_the_roll_are_the_mean_of_those_after_it():
    before = engine.analyse(THREE)
    assert not before.exact
    assert before.moves == ()
    for seat in "SWN":
        assert before.chances[seat] == pytest.approx(fmean(engine.analyse(THREE, r).chances[seat] for r in range(1, 7)))


def test_moves_come_best_first_and_the_master_plays_the_first():
    moves = engine.analyse(THREE, roll=5).moves
    assert {rated.move for rated in moves} == set(THREE.moves(5))
    assert [rated.chances["W"] for rated in moves] == sorted((rated.chances["W"] for rated in moves), reverse=True)
    assert engine.bot("master").choose(THREE, 5) == moves[0].move


def test_changing_an_answer_does_not_change_the_next():
    engine.analyse(THREE, roll=5).chances.clear()
    assert set(engine.analyse(THREE, roll=5).chances) == set("SWN")


def test_a_roll_without_a_move_leaves_no_chance():
    after = engine.analyse(Position.parse(".,.,./.,SSN,./NNS,.,. SN S 3"), roll=2)
    assert (after.chances, after.moves) == ({"S": 0, "N": 1}, ())


@pytest.mark.parametrize(
    ("text", "roll", "error", "reason"),
    [
        (".,.,./.,SN,./.,.,. N N 1", None, IllegalMoveError, "the game is over"),
        (".,.,./.,.,./.,NN,. SN S 3 reroll", 1, IllegalMoveError, "only 3 or 6 can stand"),
        (".,.,./.,.,./.,.,. SN S 3", 7, OmbaError, "1 to 6"),
    ],
)
def test_there_is_no_analysis_of_what_cannot_happen(text, roll, error, reason):
    with pytest.raises(error, match=reason):
        engine.analyse(Position.parse(text), roll)


@pytest.mark.slow
def test_training_repeats_for_a_seed():
    (*_, (first, _)), (*_, (again, _)), (*_, (other, _)) = (train(rounds=3, seed=seed) for seed in (3, 3, 4))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.slow
def test_training_brings_the_network_closer_to_the_solver():
    def error(weights):
        activity, errors = new_activity(), []
        for case in cases("two"):
            position = Position.parse(case["position"])
            forward(REACHES, network_over(weights), activity, *pack(position))
            errors.append(abs(activity.output[0] - case["chances"][position.turn]))
        return fmean(errors)

    first, last = (error(weights) for number, (weights, _) in enumerate(train(150, seed=1)) if number in {0, 149})
    assert last < 0.8 * first


@pytest.mark.slow
def test_refining_goes_on_from_the_weights_that_it_is_given():
    ((weights, _),) = train(1, seed=1, earlier=np.load(SHIPPED))
    assert 0 < np.abs(weights - np.load(SHIPPED)).max() < 0.001


def test_the_shipped_weights_are_under_a_megabyte():
    assert SHIPPED.stat().st_size < 1_000_000
