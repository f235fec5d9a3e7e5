import json
import os
import shlex
import subprocess
import sys

import pytest

from omba import Position, engine
from omba.research import rating
from omba.research.encoding import action_of
from omba.research.scoring import score
from tests.support.own_bots import EXAMPLES, FIRST_MOVE, left_in, python_bot
from tests.support.playing import BOT, OPEN, Visitor, client
from tests.support.serving import serve


@pytest.fixture(autouse=True)
def _few_games(monkeypatch):
    monkeypatch.setattr(rating, "GAMES", {2: 300, 3: 6, 4: 8})


def rated(omba, *arguments):
    run = omba("rate", "--seconds", 3600, *arguments, "--json")
    assert run.code == 0, run.err
    return json.loads(run.out)


@pytest.mark.slow
def test_the_interval_holds_the_exact_figure_and_a_seed_repeats(omba):
    def last_move(_observations, masks):
        return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)

    bot = python_bot("return max(position.moves(roll), key=action_of)", f"from {action_of.__module__} import action_of")
    found = rated(omba, bot, "--seed", 1)
    assert found["low"] < score(last_move).given_away < found["high"] < 1.4 * found["low"]
    assert found == rated(omba, bot, "--seed", 1)
    assert [(it["players"], it["games"]) for it in found["results"]] == [(2, 300), (3, 6), (4, 8)]

    losses = [it["loss"] for it in found["costliest"]]
    assert (len(losses), losses) == (5, sorted(losses, reverse=True))
    for it in found["costliest"]:
        position = Position.parse(it["position"])
        chances = {str(move.move): move.chances[position.turn] for move in engine.analyse(position, it["roll"]).moves}
        assert it["loss"] == pytest.approx(max(chances.values()) - chances[it["move"]])


@pytest.mark.parametrize(
    "rival", ["pip", *(pytest.param(rival, marks=pytest.mark.slow) for rival in engine.RIVALS[1:])]
)
def test_a_rival_is_placed_level_with_itself(omba, rival):
    found = rated(omba, rival, "--seed", 1)
    assert {it["rival"]: it["is"] for it in found["rivals"]}[rival] == "level"
    assert (found["costliest"] == []) == (found["given_away"] < 1e-6) == (rival == "mora")


def test_a_costly_decision_comes_as_a_command_that_runs(omba):
    command = next(line for line in omba("rate", "pip", "--seed", 1).out.splitlines() if "omba analyse" in line)
    assert omba(*shlex.split(command)[1:]).code == 0


def test_a_slow_bot_plays_fewer_games_and_is_told(omba):
    found = rated(omba, python_bot(FIRST_MOVE), "--seconds", 1e-9)
    assert not found["whole"]
    assert found["decisions"] >= 30
    assert [it["games"] for it in found["results"][1:]] == [3, 4]


def test_a_bot_that_hangs_gets_one_message(omba, tmp_path):
    run = omba("rate", python_bot("sum(range(10**11))"), "--move-time", 0.2)
    assert (run.code, run.out, run.err.count("omba: "), left_in(tmp_path)) == (2, "", 1, [])
    assert "no answer within" in run.err


@pytest.mark.slow
def test_the_learner_saves_its_agent_which_is_rated_and_seated(omba, tmp_path):
    # Where the cores are busy, BLAS threads spend longer waiting for each other than working.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(EXAMPLES)}
    subprocess.run([sys.executable, "-c", "import learner; learner.main(100, 1000)"], env=environment, check=True)
    agent = f"{EXAMPLES / 'learner.py'}:choose"
    assert rated(omba, agent, "--seed", 1)["high"] < rating.RIVAL_FIGURES["pip"]
    with serve(tmp_path) as served, client(served.url) as http:
        host = Visitor.host(http, OPEN, BOT)
        assert omba("join", f"{served.url}/#/table/{host.table['id']}", agent, "--games", 1).code == 0
        assert host.look()["winner"]
