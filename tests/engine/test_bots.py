import subprocess
import sys

import pytest

from omba import OmbaError, Position, engine
from tests.engine.matches import positions, share

NAMES = (*engine.LEVELS, *engine.BASELINES, "gilda", "otto")


def test_only_levels_that_exist_are_offered():
    assert engine.LEVELS == ("beginner", "casual", "strong", "master")
    assert engine.BASELINES == ("random", "greedy")


def test_an_unknown_name_is_refused_with_the_choices():
    with pytest.raises(OmbaError, match=r"'wizard'.*beginner, casual, strong, master, random, greedy"):
        engine.bot("wizard")


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "options", [{}, {"players": 3, "reroll": True}, {"players": 4, "any_entrance": True}, {"cubes": 1}, {"cubes": 6}]
)
def test_a_seed_gives_the_same_legal_game(name, options):
    start = Position.start(**options)
    names = [name] * len(start.seats)
    assert positions(start, names, seed=1) == positions(start, names, seed=1)


@pytest.mark.parametrize("name", NAMES)
def test_seeds_vary_the_choice_among_equal_moves(name):
    assert len({engine.bot(name, seed).choose(Position.parse(".,.,./.,N,./.,S,. SN S 1"), 1) for seed in range(30)}) > 1


@pytest.mark.parametrize("name", NAMES)
def test_a_roll_without_a_move_gives_none(name):
    assert engine.bot(name).choose(Position.parse(".,.,./.,SN,./.,.,. SN S 1"), 3) is None


@pytest.mark.parametrize("roll", [0, 7])
def test_a_roll_that_no_die_shows_is_refused(roll):
    with pytest.raises(OmbaError):
        engine.bot("casual").choose(Position.start(), roll)


@pytest.mark.parametrize("name", ["greedy", "gilda", "otto", "casual", "strong", "master"])
def test_covering_the_last_free_cube_is_never_missed(name):
    position = Position.parse(".,.,./.,N,./.,S,. SN S 1")
    assert {str(engine.bot(name, seed).choose(position, 2)) for seed in range(20)} == {"b1-b2"}


def test_a_beginner_sometimes_overlooks_a_win():
    position = Position.parse(".,.,./.,N,./.,S,. SN S 1")
    choices = {str(engine.bot("beginner", seed).choose(position, 2)) for seed in range(20)}
    assert choices > {"b1-b2"}


@pytest.mark.parametrize(
    "players", [2, pytest.param(3, marks=pytest.mark.slow), pytest.param(4, marks=pytest.mark.slow)]
)
@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [("beginner", "random"), ("casual", "beginner"), ("strong", "casual"), ("child", "beginner")],
)
def test_the_stronger_player_wins_more_than_a_fair_share(stronger, weaker, players):
    assert share(stronger, weaker, players, games=300) > 1 / players


def test_importing_the_engine_loads_nothing_heavy():
    code = "import sys; from omba import engine; print(*{'numpy', 'numba', 'fastapi', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: engine.bot(["casual"]), "no bot called"),
        (lambda: engine.bot("casual", seed="a"), "seed must be of type int"),
        (lambda: engine.playouts(Position.start(), seed=1.5), "seed must be of type int"),
        (lambda: engine.bot("casual").choose(str(Position.start()), 2), "position must be of type Position"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, cause):
    with pytest.raises(OmbaError, match=cause):
        call()
