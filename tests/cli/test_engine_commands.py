import json
import subprocess
import sys

import pytest

from omba import Position, engine
from omba.engine.arena import Arena

DUEL = ".,.,./.,S,./.,.,. SN N 3"
OVER = str(Position.start().resign("S"))


def test_results_go_to_standard_output_and_progress_to_standard_error(omba):
    rules = ["--cubes", 2, "--reroll", "--any-entrance"]
    run = omba("arena", "casual", "bot:random", "Random", "--games", 30, "--seed", 4, *rules, "--json")
    start = Position.start(players=3, cubes=2, reroll=True, any_entrance=True)
    expected = Arena(start, ["casual", "random", "random"], 30, 4).run()
    assert json.loads(run.out)["results"] == [
        {"bot": it.bot, "wins": it.wins, "share": it.wins / 30, "low": it.low, "high": it.high} for it in expected
    ]
    assert run.err == "30 of 30 games\n"


def test_namesakes_are_numbered_and_the_seed_that_was_drawn_repeats_the_match(omba):
    first = omba("arena", "random", "random", "--games", 20).out
    assert [line[:8] for line in first.splitlines()[1:3]] == ["random 1", "random 2"]
    assert (
        omba("arena", "random", "random", "--games", 20, "--seed", first.split("Seed: ")[1].split(".")[0]).out == first
    )


def test_an_analysis_shows_the_board_the_chances_and_the_moves_in_order(omba):
    analysis = engine.analyse(Position.parse(DUEL), 3)
    shown = omba("analyse", DUEL, "--roll", 3).out
    assert f"Exact chances:  [S] {analysis.chances['S']:.1%}" in shown
    ranked = [line.split()[1] for line in shown.splitlines()[-len(analysis.moves) :]]
    assert ranked == [str(rated.move) for rated in analysis.moves]
    printed = json.loads(omba("analyse", *DUEL.split(), "--roll", 3, "--json").out)
    assert (printed["chances"], printed["exact"]) == (analysis.chances, True)
    assert printed["moves"] == [{"move": str(rated.move), "chances": rated.chances} for rated in analysis.moves]


def test_an_analysis_says_when_it_is_an_estimate_and_when_a_roll_has_no_move(omba):
    assert "Estimated chances" in omba("analyse", Position.start(players=3)).out
    assert "has no move, and goes out" in omba("analyse", ".,.,./.,SN,./.,.,. SN S 1", "--roll", 2).out


def test_a_bot_says_once_that_it_is_warming_up(omba):
    run = omba("play", "bot:master", "bot:strong", "--seed", 1)
    assert (run.code, run.err.count("is warming up")) == (0, 1)
    assert "warming" not in omba("play", "bot:casual", "bot:beginner", "--seed", 1).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["arena", "master", "wizard"], "no bot called 'wizard'"),
        (["arena", "master"], "two to four bots"),
        (["arena", "master", "strong", "--games", "0"], "number of games"),
        (["arena", "master", "strong", "--cubes", "9"], "cubes"),
        (["analyse", OVER], "over"),
        (["analyse", DUEL, "--roll", "7"], "7"),
        (["analyse", ".,.,./.,.,./.,NN,. SN S 3 reroll", "--roll", "1"], "again"),
        (["play", "bot:master", "bot:wizard"], "wizard"),
    ],
)
def test_bad_input_gets_one_message_before_numba_is_imported(arguments, cause):
    code = "import sys; sys.modules['numba'] = None; from omba.cli import main; main()"
    run = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, check=False)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert cause in run.stderr


def test_a_position_may_begin_with_a_dash_and_a_misspelt_flag_is_still_named(omba):
    dashes = "-,-,-/-,S,-/-,-,- SN N 1"
    assert json.loads(omba("analyse", dashes, "--json").out)["position"] == ".,.,./.,S,./.,.,. SN N 1"
    refused = omba("analyse", dashes, "--rol", 1)
    assert refused.code == 2
    assert "No such option: --rol" in refused.err
