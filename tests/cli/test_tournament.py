import csv
import json
import os
import shlex
import signal
from itertools import combinations
from pathlib import Path

import pytest

from omba import Record
from omba.engine.bots import BASELINES
from tests.cli.test_own_bots import started
from tests.support.own_bots import FIRST_MOVE, LEAVING_A_DAEMON, left_in, program, python_bot
from tests.support.serving import wait_until

QUICK = ["--seed", 1, "--workers", 1]


def sheet(file):
    return list(csv.reader(Path(file).read_text(encoding="utf-8-sig").splitlines()))


def saved(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(Path(folder).iterdir())}


def repeating(run):
    return [shlex.split(line)[4:] for line in run.err.splitlines() if line.startswith("To repeat it: omba ")]


def test_every_pair_plays_what_the_arena_plays(omba):
    bots = ["random", "casual", "greedy"]
    run = omba("tournament", *bots, *QUICK, "--cubes", 2, "--reroll", "--json", "--csv", "table.csv")
    found = json.loads(run.out)
    assert (run.code, found["partial"], run.err.splitlines()[-1]) == (0, False, "120 of 120 games")
    header, *rows = sheet("table.csv")
    table = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    for seed, (pair, (one, other)) in enumerate(zip(found["pairs"], combinations(bots, 2), strict=True), 1):
        arena = omba("arena", one, other, "--games", 40, "--seed", seed, "--cubes", 2, "--reroll", "--json")
        assert pair["bots"] == [one, other]
        assert pair["wins"] == [it["wins"] for it in json.loads(arena.out)["results"]]
        assert pair["wins"] == [int(table[one][other]), int(table[other][one])]
    wins = [it["wins"] for it in found["standings"]]
    assert (wins, sum(wins)) == (sorted(wins, reverse=True), 120)
    assert [it["bot"] for it in found["standings"]] == header[1:4] == list(table)


@pytest.mark.parametrize(("count", "tables"), [(8, 1), pytest.param(64, 4, marks=pytest.mark.slow)])
def test_the_cross_table_fits_the_terminal(omba, count, tables):
    run = omba("tournament", *BASELINES * (count // 2), *QUICK, "--games", 1, "--cubes", 1)
    lines = run.out.splitlines()
    headings = [line.split()[1:] for line in lines[1:] if line.startswith("bot")]
    assert (len(headings), [int(it) for line in headings for it in line]) == (tables, list(range(1, count + 1)))
    assert max(map(len, lines)) <= 80
    assert "…" not in run.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["random"], "2 to 64 bots, not 1"),
        (["random"] * 65, "2 to 64 bots, not 65"),
        ([*BASELINES, "--games", 0], "number of games"),
        ([*BASELINES, "--csv", "absent/table.csv"], "absent"),
        ([*BASELINES, "--csv", "."], "directory"),
        ([*BASELINES, "--csv", "-", "--json"], "both use standard output"),
        ([*BASELINES, "--save", "kept.csv"], "kept.csv is a file"),
        ([*BASELINES, "--csv", "game.omba"], "would replace a record"),
        (["random", "nobody", "--csv", "kept.csv"], "no bot called"),
    ],
)
def test_bad_input_is_refused_before_play(omba, arguments, words):
    Path("kept.csv").write_text("kept")
    Path("game.omba").write_text("kept")
    run = omba("tournament", *arguments)
    assert (run.code, run.out, run.err.count("\n"), words in run.err) == (2, "", 1, True)
    assert Path("kept.csv").read_text() == Path("game.omba").read_text() == "kept"


def test_a_failure_is_reported_once_with_a_command_that_repeats_it(omba):
    bot = program("input(); print('Giving up', file=sys.stderr); sys.exit(3)")
    run = omba("tournament", bot, "random", *QUICK, "--cubes", 4, "--any-entrance", "--json", "--save", "games")
    last = json.loads(run.out)["standings"][-1]
    assert (run.code, last["wins"], last["games"], last["forfeits"]) == (0, 0, 40, 40)
    [message] = [line for line in run.err.splitlines() if "exited with code 3" in line]
    assert (run.err.count("Giving up"), f"{message}\nGiving up\n" in run.err, "--debug" in run.err) == (1, True, True)
    [command] = repeating(run)
    again = omba(*command)
    assert (again.code, message in again.err) == (2, True)
    records = [Record.parse(text) for text in saved("games").values()]
    assert ["Failure" in record.tags for record in records] == [True] * 3


def test_a_folder_that_goes_away_stops_play_and_the_earlier_sheet_is_kept(omba):
    Path("table.csv").write_text("earlier")
    bot = program("input(); os.rmdir('games')")
    run = omba("tournament", bot, "random", *QUICK, "--save", "games", "--csv", "table.csv")
    assert (run.code, "partial" in run.out, Path("table.csv").read_text()) == (2, True, "earlier")


def test_the_sheet_can_go_to_standard_output(omba):
    omba("tournament", *BASELINES, *QUICK, "--csv", "table.csv")
    assert omba("tournament", *BASELINES, *QUICK, "--csv", "-").out == Path("table.csv").read_bytes().decode()


def test_what_bots_print_is_left_out():
    bot = python_bot(f"print('Hmm'); {FIRST_MOVE}")
    with started("tournament", bot, "random", "--games", "2") as process:
        assert process.communicate(timeout=60)[1] == "1 of 2 games\n2 of 2 games\n"


def test_names_in_the_sheet_are_no_formulas(omba):
    Path("table.csv").write_text("earlier")
    omba("tournament", "=1+1.py:choose", "random", "--games", 1, "--csv", "table.csv")
    header, _, last = sheet("table.csv")
    assert header[2] == last[0] == "'=1+1.py:choose"


@pytest.mark.slow
def test_a_class_gets_the_same_results_with_any_workers_and_each_command_repeats_its_failure(omba):
    for pupil in ("ana", "ben", "cem"):
        Path(pupil).mkdir()
    memory = "import itertools, random\nasked = itertools.count(random.randrange(3))"
    tiring = "1 / (next(asked) < 11); return random.choice(position.moves(roll))"
    bots = [
        python_bot(tiring, memory, "ana/bot.py"),
        python_bot("return (", file="ben/bot.py"),
        python_bot(tiring, memory, "cem/bot.py"),
    ]
    options = ["--games", 4, "--seed", 5, "--reroll", "--move-time", 30]
    one, two = (omba("tournament", *bots, *options, "--workers", count, "--save", count) for count in (1, 2))
    reports = [run.err[run.err.index("The bot") :].strip().split("\n\n")[:-1] for run in (one, two)]
    assert (one.out, reports[0], saved("1")) == (two.out, reports[1], saved("2"))
    commands = repeating(one)
    assert sorted(command[0] for command in commands) == ["arena", "arena", "tournament"]
    for report, command in zip(reports[0], commands, strict=True):
        assert report.splitlines()[0] in omba(*command).err


@pytest.mark.slow
@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_keeps_the_games_so_far_and_leaves_no_process(tmp_path, workers):
    stalling = f"if next(asked) == 30: open('thinking', 'w'); time.sleep(60)\n    {FIRST_MOVE}"
    bot = python_bot(stalling, f"{LEAVING_A_DAEMON}\nimport itertools\nasked = itertools.count()")
    # With this seed, the bot's first game against each opponent ends long before it stalls.
    options = ["--seed", "11", "--workers", workers, "--json", "--csv", "table.csv"]
    with started("tournament", bot, *BASELINES, *options) as process:
        try:
            wait_until(Path("thinking").exists)
        finally:
            os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=30)
    found = json.loads(out)
    assert (process.returncode, found["partial"], left_in(tmp_path), "failed" in err) == (130, True, [], False)
    assert [it["forfeits"] for it in found["standings"]] == [0, 0, 0]
    assert 0 < sum(pair["games"] for pair in found["pairs"][:2]) < 80
    assert sheet("table.csv")[0][0] == "bot (partial)"
