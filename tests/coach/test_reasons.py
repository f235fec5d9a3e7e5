"""Each claim is checked afresh from the rules, in the words that a player reads."""

from collections import Counter
from itertools import product
from random import Random
from typing import get_args

import pytest

from omba import Position, Seat, Square, engine
from omba.coach.reasons import Reason, ReasonCode, reasons
from omba.engine.analysis import rank, searched_rating
from tests.engine.matches import positions

FACES = range(1, 7)


def tops(position, seat):
    return {square for square in Square if position.stacks[square][-1:] == (seat,)}


def with_turn(position, seat):
    return Position(position.stacks, position.seats, seat, position.cubes, position.reroll, position.any_entrance)


def playable(position, seat):
    return sum(bool(with_turn(position, seat).moves(face)) for face in FACES)


def could_go_out(position, seat):
    theirs = with_turn(position, seat)
    return any(not theirs.moves(face) for face in theirs.rolls())


def threats(position, seat):
    return len({face for face in FACES for move in position.moves(face) if move.end in tops(position, seat)})


def dangers(position, seat):
    return len({f for f in FACES for move in position.moves(f) if could_go_out(position.play(f, move), seat)})


def options(position, seat):
    return len([move for face in FACES for move in with_turn(position, seat).moves(face)])


def strikes(position, _me):
    """Over the rival's faces, the faces that cover them after their most careful move."""

    def is_open(after, face):
        return any(move.end in tops(after, position.turn) for move in after.moves(face))

    replies = [[position.play(face, move) for move in position.moves(face)] for face in FACES]
    return sum(min(sum(is_open(after, face) for face in FACES) for after in each) for each in replies if each)


def holds(reason, before, move, after):
    """Whether the sentence would be true of this move, or, where it counts faces, whether the move does as well."""
    me, seat, square, count = before.turn, reason.seat, reason.square, reason.count
    return {
        "no_safe_face": lambda: playable(after, seat) == 0,
        "covers_last_free": lambda: (
            tops(before, seat) == {move.end} and not tops(after, seat) and not after.reserve(seat)
        ),
        "blocks_entrance": lambda: (
            move.end is seat.entrance
            and after.reserve(seat) > 0
            and not after.any_entrance
            and playable(after, seat) < playable(before, seat)
            and could_go_out(after, seat)
        ),
        "fewer_faces": lambda: playable(after, seat) <= count and could_go_out(after, seat),
        "covers": lambda: move.end is square and square in tops(before, seat),
        "safer": lambda: playable(after, me) >= count or not could_go_out(after, me),
        "frees_own": lambda: move.origin is square and square in tops(after, me),
        "spares_own": lambda: move.end not in tops(before, me),
        "keeps_covered": lambda: before.stacks[square][-2:] == (seat, me) and square in tops(after, me),
        "out_of_reach": lambda: after.turn is seat and threats(after, me) <= count,
        "keeps_blocking": lambda: (
            seat.entrance in tops(before, me) & tops(after, me)
            and move.origin is not seat.entrance
            and after.reserve(seat) > 0
            and not after.any_entrance
        ),
        "less_danger": lambda: after.turn is seat and dangers(after, me) <= count,
        "takes_aim": lambda: threats(with_turn(after, me), seat) >= count,
        "more_moves": lambda: options(after, me) >= count,
        "strikes_next": lambda: set(after.seats) == {me, seat} and strikes(after, me) >= count,
    }[reason.code]()


def check(position, roll, analysis):
    found, me = reasons(position, roll, analysis), position.turn
    gap = 0.01 if analysis.exact else 0.02
    after = {rated.move: position.play(roll, rated.move) for rated in analysis.moves}
    worse = [rated.move for rated in analysis.moves if rated.chances[me] <= analysis.chances[me] - gap]
    if not worse:
        assert found == {0: (), 1: (Reason("only_move"),)}.get(len(after), (Reason("all_equal"),))
        return found
    if found == (Reason("no_plain_reason"),):
        return found
    assert len({reason.code for reason in found}) == len(found) in {1, 2}
    best, explained = analysis.moves[0].move, set()
    for reason in found:
        assert reason.seat is None or reason.seat in set(position.seats) - {me}
        assert holds(reason, position, best, after[best])
        beaten = [move for move in worse if not holds(reason, position, move, after[move])]
        assert beaten
        explained.update(beaten)
        if reason.code == "fewer_faces":
            assert 0 < reason.count == playable(after[best], reason.seat)
        counts = {"safer": playable, "out_of_reach": threats, "less_danger": dangers, "more_moves": options}
        counts["strikes_next"] = strikes
        counts["takes_aim"] = lambda position, me, seat=reason.seat: threats(with_turn(position, me), seat)
        if counted := counts.get(reason.code):
            assert (reason.count, reason.other) == (counted(after[best], me), counted(after[beaten[0]], me))
    assert found[0].code == "no_safe_face" or 2 * len(explained) >= len(worse)
    return found


@pytest.mark.slow
def test_every_reason_is_true_and_sets_the_best_move_apart_with_any_players_and_options():
    random, seen = Random(1), Counter()
    for players, cubes, reroll, any_entrance in product((2, 3, 4), (1, 2, 3, 4), (False, True), (False, True)):
        if players * cubes > 12:
            continue
        start = Position.start(players, cubes, reroll, any_entrance)
        for _ in range(2):
            for position in list(positions(start, ["beginner"] * players, random.getrandbits(32)))[:40]:
                if position.winner:
                    continue
                # A claim must be true whatever the ranking, so the quickest one will do.
                rate = searched_rating(position, moves=1)
                for roll in position.rolls():
                    analysis = rank(position, roll, rate, exact=random.random() < 0.5)
                    seen.update(reason.code for reason in check(position, roll, analysis))
    assert set(seen) == set(get_args(ReasonCode))
    assert min(seen.values()) >= 10


@pytest.mark.parametrize(
    ("text", "roll", "expected"),
    [
        (".,.,./.,.,./.,.,. SN S 3", 1, [Reason("only_move")]),
        (".,.,./.,.,./.,.,. SN S 3", 3, [Reason("blocks_entrance", Seat.N), Reason("fewer_faces", Seat.N, count=4)]),
        (".,.,./NNS,N,./.,S,. SN S 3", 2, [Reason("no_safe_face", Seat.N), Reason("covers_last_free", Seat.N)]),
        (".,.,./.,NS,SN/.,.,. SN S 2", 1, []),
    ],
)
def test_plain_cases_get_the_reasons_that_a_teacher_would_give(text, roll, expected):
    position = Position.parse(text)
    assert list(check(position, roll, engine.analyse(position, roll))) == expected


def test_a_rival_who_may_roll_again_is_not_said_to_be_in_danger():
    position = Position.start(reroll=True)
    for roll in FACES:
        codes = {reason.code for reason in reasons(position, roll, engine.analyse(position, roll))}
        assert not codes & {"blocks_entrance", "fewer_faces", "safer"}
