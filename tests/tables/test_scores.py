"""Places, scores, and a rematch's `reroll`."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omba.game import Seat, Turn
from omba.game.record import place_of
from omba.tables import seating
from omba.tables.actions import with_turn
from omba.tables.rows import from_row, to_row
from omba.tables.seat_actions import Free, Sit
from tests.tables.test_actions import do, played, table_of
from tests.tables.test_seat_actions import code_of, finished, next_game


def scores(table):
    return [table.score(seat) for seat in table.players]


@settings(max_examples=30)
@given(st.integers(2, 4), st.sampled_from([None, 2]), st.randoms(use_true_random=True))
def test_places_and_scores_follow_the_order_of_going_out(players, match, chance):
    table = replace(table_of("h" * players), match=match)
    expected = dict.fromkeys(table.players, 0)
    for _ in range(4):
        gone = []
        while not table.finished:
            assert scores(table) == list(expected.values())
            assert [place_of(table.record, seat) for seat in gone] == list(range(players, 0, -1))[: len(gone)]
            before = table.position
            assert {place_of(table.record, seat) for seat in before.seats} == {None}
            roll = chance.choice(before.rolls())
            turn = Turn(roll, chance.choice(before.moves(roll) or [None]))
            if chance.random() < 0.1:
                turn = Turn.parse(f"resign:{chance.choice(before.seats)}")
            table = with_turn(table, turn, 0)
            gone += set(before.seats) - set(table.position.seats)
        for outlasted, seat in enumerate([*gone, table.record.winner]):
            assert place_of(table.record, seat) == players - outlasted
            expected[seat] += outlasted
        assert scores(table) == list(expected.values())
        if table.match_winner:
            expected = dict.fromkeys(expected, 0)
        table = from_row(to_row(next_game(table)))


def test_a_game_without_a_winner_scores_those_who_were_outlasted():
    assert scores(replace(played(table_of("hhhh"), "resign:W", "resign:S"), cut_off=True)) == [1, 0, 2, 2]


def test_a_row_without_scores_counts_each_win_as_outlasting_everyone():
    row = to_row(next_game(finished("hhhh")))
    for player in row["players"]:
        del player["earlier_score"]
    assert scores(from_row(row)) == [0, 0, 0, 3]


def test_a_score_stays_with_its_player_when_a_seat_changes_hands():
    table = next_game(finished("hhh"))
    freed = from_row(to_row(do(table, Free(Seat("W")))))
    assert scores(freed) == scores(do(freed, Sit(Seat("W"), "Someone else"))) == [0, 0, 2]
    assert scores(do(freed, Sit(Seat("W"), table.players["W"].name))) == [0, 1, 2]


@pytest.mark.parametrize(("lineup", "kept"), [(None, [0, 1, 2]), ([Seat("N"), Seat("W")], [2, 1])])
def test_the_host_sets_reroll_for_a_rematch_and_the_score_goes_on(lineup, kept):
    over = finished("hgg")
    assert code_of(seating.admit_to_rematch, over, "N", None, True) == "not_host"
    seating.admit_to_rematch(over, "host", lineup, True)
    table = seating.rematch(over, "next", 0, lineup, True)[1]
    assert (table.position.reroll, scores(table)) == (True, kept)
    over = played(table, *(f"resign:{seat}" for seat in table.position.seats[1:]))
    assert next_game(over).position.reroll
    assert not seating.rematch(over, "last", 0, None, False)[1].position.reroll
