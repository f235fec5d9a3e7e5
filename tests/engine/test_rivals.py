"""The ladder of rivals, and the habits that the page tells of."""

from itertools import pairwise

import pytest

from omba import Position, engine
from omba.coach.puzzles import puzzle
from omba.engine.bots import COMPILED_LEVELS, rival_of
from tests.engine.matches import positions, share

LEVELS = {"pip": "beginner", "bruno": "casual", "inka": "strong", "mora": "master"}


def decisions(name, players, games=20):
    """What the bot chose, and among which moves, for every roll in some games of its own."""
    bot = engine.bot(name, seed=1)
    for seed in range(games):
        for position in positions(Position.start(players), [name] * players, seed)[:-1][:30]:
            for roll in position.rolls():
                if len(position.moves(roll)) > 1:
                    yield position, roll, bot.choose(position, roll)


def losses(name):
    for position, roll, move in decisions(name, 2):
        chances = {rated.move: rated.chances[position.turn] for rated in engine.analyse(position, roll).moves}
        yield max(chances.values()) - chances[move]


def test_the_rivals_come_weakest_first():
    assert engine.RIVALS == ("pip", "gilda", "otto", "bruno", "inka", "mora")
    assert [rival_of(name) for name in ("otto", "greedy")] == ["otto", None]


@pytest.mark.parametrize(("rival", "level"), LEVELS.items())
def test_four_rivals_are_the_levels(rival, level):
    assert positions(Position.start(), [rival] * 2, seed=3) == positions(Position.start(), [level] * 2, seed=3)
    assert (engine.bot(rival).name, rival_of(level)) == (rival, rival)
    assert (rival in COMPILED_LEVELS) == (level in COMPILED_LEVELS)


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(engine.RIVALS)))
@pytest.mark.slow
def test_each_step_of_the_ladder_is_felt_and_none_is_a_cliff(weaker, stronger):
    assert 0.54 <= share(stronger, weaker, 2, games=1000) <= 0.70


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(engine.RIVALS[:4])))
@pytest.mark.slow
def test_the_lower_steps_hold_with_more_players(weaker, stronger, players):
    assert share(stronger, weaker, players, games=400) > 1 / players


@pytest.mark.parametrize("players", [2, 4])
def test_gilda_sits_on_top_whenever_she_can_and_on_another_player_first(players):
    on_her_own = 0
    for position, roll, move in decisions("gilda", players):
        tops = {it: stack[-1] for it in position.moves(roll) if (stack := position.stacks[it.end])}
        covering = [it for it, top in tops.items() if top in position.seats and top != position.turn]
        assert move in (covering or tops or position.moves(roll))
        on_her_own += tops.get(move) == position.turn
    assert on_her_own


@pytest.mark.parametrize("players", [2, 4])
def test_otto_leaves_the_others_the_fewest_safe_faces_and_overlooks_his_own(players):
    reckless = 0
    for position, roll, move in decisions("otto", players):
        after = {it: position.play(roll, it) for it in position.moves(roll)}
        others = [seat for seat in position.seats if seat != position.turn]
        theirs = {it: sum(len(after[it].safe_faces(seat)) for seat in others) for it in after}
        own = {it: len(after[it].safe_faces(position.turn)) for it in after}
        assert theirs[move] == min(theirs.values())
        reckless += any(theirs[it] == theirs[move] and own[it] > own[move] for it in after)
    assert reckless


@pytest.mark.parametrize(("grade", "solves"), [("easy", True), ("medium", False)])
def test_bruno_finds_what_a_look_at_every_move_shows_but_not_what_takes_a_plan(grade, solves):
    for made in (puzzle(grade, seed) for seed in range(5)):
        assert (engine.bot("bruno", seed=1).choose(made.position, made.roll) in made.answers) == solves


@pytest.mark.parametrize(("name", "least", "most"), [("pip", 0.25, 1), ("inka", 0.001, 0.1), ("mora", 0, 0)])
def test_pip_often_walks_into_trouble_inka_seldom_and_mora_never(name, least, most):
    slips = [loss > 0.05 for loss in losses(name)]
    assert least <= sum(slips) / len(slips) <= most


@pytest.mark.slow
def test_inka_is_clearly_better_than_bruno_with_four_players():
    """Enough games to tell this from 27%. benchmarks.levels plays 12,000."""
    assert share("inka", "bruno", 4, games=4000) >= 0.29
