import pytest

from omba import Position, Record, Seat, engine
from omba.coach.stars import FEWEST_DECISIONS, MOST_JUDGED, STAR_LIMITS, choices
from omba.game import Turn
from tests.coach.judging import judged
from tests.support.games import played, shuffling

SOUTH = Seat("S")
TRAP = Position.parse(".,.,./.,N,./.,S,. SN S 1")


def one_turn(start, roll, move):
    (move,) = (it for it in start.moves(roll) if str(it) == str(move))
    return Record.begin(start).then(Turn(roll, move))


FOUND = one_turn(TRAP, 2, "b1-b2")


def test_the_limits_tighten_from_star_to_star_and_from_rival_to_rival():
    assert tuple(STAR_LIMITS) == engine.RIVALS
    assert all(second < first for first, second in STAR_LIMITS.values())
    assert all(list(limits) == sorted(limits, reverse=True) for limits in zip(*STAR_LIMITS.values(), strict=True))


def test_a_trap_that_was_found_is_the_best_move_and_one_that_was_missed_is_not():
    missed = one_turn(TRAP, 2, engine.analyse(TRAP, 2).moves[-1].move)
    rating = judged([missed, FOUND], SOUTH, "pip")
    assert (rating.best.game, rating.best.index, rating.reasons[0].code) == (1, 0, "no_safe_face")
    assert judged([missed], SOUTH, "pip").best is None


def test_too_few_decisions_earn_nothing():
    assert judged([FOUND] * (FEWEST_DECISIONS - 1), SOUTH, "pip").stars == (False, False)
    assert judged([FOUND] * FEWEST_DECISIONS, SOUTH, "mora").stars == (True, True)


@pytest.mark.parametrize(
    ("record", "seat", "aided"),
    [
        (FOUND, "S", [[0]]),
        (FOUND, "N", []),
        (Record.parse("1:@b1"), "S", []),
        (Record.parse("resign:S"), "S", []),
    ],
)
def test_aided_and_forced_moves_and_the_others_count_for_nothing(record, seat, aided):
    rating = judged([record], Seat(seat), "pip", aided)
    assert (rating.best, rating.decisions, rating.given_away) == (None, 0, None)


def test_a_choice_between_equal_moves_is_no_decision():
    equal = [
        one_turn(position, roll, rated[0].move)
        for seed in range(10)
        for position in played("casual", "casual", seed=seed).positions[:-1]
        for roll in position.rolls()
        if position.turn == SOUTH and len(rated := engine.analyse(position, roll).moves) > 1
        if rated[0].chances[SOUTH] - rated[-1].chances[SOUTH] < 0.01
    ]
    rating = judged(equal, SOUTH, "pip")
    assert len(equal) >= FEWEST_DECISIONS
    assert (rating.best, rating.decisions, rating.stars) == (None, 0, (False, False))


def test_stars_follow_the_play_and_not_the_result():
    def games(player, winner):
        return [it for seed in range(30) if (it := played(player, "bruno", seed=seed)).winner == winner]

    assert judged(games("master", "N"), SOUTH, "mora").stars == (True, True)
    assert judged(games("random", "S"), SOUTH, "bruno").stars == (False, False)


def test_the_same_play_earns_more_against_an_easier_rival():
    records = [played("child", "pip", seed=seed) for seed in range(30)]
    assert [judged(records, SOUTH, rival).stars for rival in ("pip", "mora")] == [(True, False), (False, False)]


def test_only_the_latest_choices_of_a_very_long_match_are_judged():
    found = choices([Record.parse(shuffling(1000))] * 2, SOUTH)
    assert (len(found), found[0].game) == (MOST_JUDGED, 1)
