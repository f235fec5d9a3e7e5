from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omba.game import TURN_LIMIT, Move, Position, Record, Seat, Turn
from omba.game.record import seat_of_turn
from omba.tables import actions, seating
from omba.tables.actions import Correct, Resign, Roll, Undo, act, can_undo, entered_face, with_turn
from omba.tables.refusals import RefusalError
from omba.tables.table import Dice, Kind, Player
from tests.support.playing import ENDLESS, SHUFFLE

PLAYERS = {"h": Player(Kind.HERE), "b": Player(Kind.BOT, level="casual"), "g": Player(Kind.OPEN)}
BLOCKED = ".,.,./.,.,./.,W,. SWN S 3"
"""South's entrance is taken, so a 1 has no move."""


def table_of(kinds, start=None, dice=Dice.DRAWN):
    """A letter for each seat: here, bot or guest. The tokens are "host", and each guest's seat."""
    position = Position.parse(start) if start else Position.start(len(kinds))
    table = seating.new_table("id", "host", position, [PLAYERS[kind] for kind in kinds], dice, 0)
    while seat := table.open_seat:
        table = seating.join(table, seat, "", 0)
    return table


def do(table, action, by="host", face=1):
    return act(table, by, table.version, action, lambda faces: face, 0)


def played(table, *turns):
    for turn in turns:
        table = with_turn(table, Turn.parse(turn), 0)
    return table


def refused(table, action, by="host"):
    with pytest.raises(RefusalError) as caught:
        do(table, action, by)
    return caught.value.code


def test_a_roll_and_a_move_are_a_version_each():
    rolled = do(table_of("hh"), Roll(), face=3)
    moved = do(rolled, actions.Move(Move.parse("@c2")))
    assert (rolled.version, rolled.roll, rolled.turns_text) == (2, 3, "")
    assert (moved.version, moved.roll, moved.turns_text, moved.position.turn) == (3, None, "3:@c2", "N")


def test_a_roll_with_no_move_puts_the_seat_out_at_once():
    table = do(table_of("hhh", BLOCKED), Roll())
    assert (table.version, table.turns_text, table.roll, table.position.turn) == (2, "1:out", None, "W")


def test_the_die_is_offered_only_the_faces_that_can_stand():
    table = table_of("hhh", f"{BLOCKED} reroll")
    assert act(table, "host", 1, Roll(), min, 0).roll == 2


def test_an_entered_face_must_be_able_to_stand():
    table = table_of("hhh", f"{BLOCKED} reroll", Dice.ENTERED)
    assert [refused(table, Roll(1)), refused(table, Roll())] == ["roll_again", "invalid"]
    assert do(table, Roll(4)).roll == 4


def test_nobody_chooses_a_drawn_die():
    assert refused(table_of("hh"), Roll(6)) == "invalid"


def test_resigning_out_of_turn_leaves_the_mover_and_the_roll():
    table = do(do(table_of("hgg"), Roll(), face=3), Resign(), by="W")
    assert (table.position.turn, table.roll, seat_of_turn(table.record, 0)) == ("S", 3, "W")
    assert do(table, actions.Move(Move.parse("@c2"))).position.turn == "N"


def test_a_resigning_mover_takes_the_roll_along():
    table = do(do(table_of("hgg"), Roll()), Resign())
    assert (table.position.turn, table.roll) == ("W", None)


def test_a_resignation_that_ends_the_game_leaves_no_roll():
    table = do(do(table_of("hg"), Roll()), Resign(), by="N")
    assert (table.status, table.record.winner, table.roll) == ("finished", "S", None)


def test_a_resignation_names_a_seat_of_ones_own_that_is_in():
    table = played(table_of("hhgg"), "resign:W")
    codes = [refused(table, Resign(seat)) for seat in (None, Seat.N, Seat.W)]
    assert codes == ["invalid", "not_your_turn", "wrong_phase"]


def test_a_host_without_a_seat_can_only_watch():
    assert {refused(table_of("gg"), action) for action in (Roll(), Undo(), Resign())} == {"not_your_turn"}


def test_a_prompt_undo_keeps_the_roll_and_is_no_takeback():
    table = do(played(table_of("hg"), "3:@c2"), Undo())
    assert (table.record.turns, table.turns_text, table.roll, table.takebacks) == ((), "", 3, 0)


@pytest.mark.parametrize(
    "table",
    [
        pytest.param(do(played(table_of("hg"), "3:@c2"), Roll(), by="N"), id="a guest has rolled"),
        pytest.param(played(table_of("hg"), "3:@c2", "1:@b3"), id="a guest has moved"),
        pytest.param(played(table_of("hbg"), "3:@c2"), id="a bot is next at a table with a guest"),
        pytest.param(played(table_of("hgg"), "3:@c2", "resign:N"), id="a guest has resigned"),
        pytest.param(played(table_of("hhh"), "2:@a1", "resign:N"), id="someone here has resigned"),
        pytest.param(played(table_of("hhh"), "3:@a2", "1:out"), id="someone here has gone out"),
        pytest.param(played(table_of("hb"), "3:@b3", "1:out"), id="the game is over"),
    ],
)
def test_a_late_undo_is_refused(table):
    assert refused(table, Undo()) == "too_late"
    assert not can_undo(table, "host")


@pytest.mark.parametrize(
    "table",
    [
        pytest.param(played(table_of("hb"), "3:@a2"), id="a bot is next"),
        pytest.param(played(table_of("hb"), "3:@a2", "1:@b3"), id="a bot has moved"),
        pytest.param(played(table_of("hbb"), "3:@a2", "1:out"), id="a bot has gone out"),
        pytest.param(do(played(table_of("hh"), "3:@a2"), Roll()), id="someone here has rolled"),
    ],
)
def test_the_only_people_at_a_table_may_take_a_move_back(table):
    table = do(table, Undo())
    assert (table.position, table.roll, table.takebacks) == (table.record.start, 3, 1)
    assert table.tagged_record().tags["Takebacks"] == "1"


def test_there_is_nothing_to_undo_at_the_start():
    assert refused(table_of("hh"), Undo()) == "wrong_phase"


def test_a_table_stops_at_the_turn_limit_with_no_winner():
    table = played(table_of("hb", ENDLESS), *(f"1:{SHUFFLE[index % 4]}" for index in range(TURN_LIMIT)))
    assert (table.status, table.due_bot, table.tagged_record().tags["Result"]) == ("finished", None, "-")
    assert [refused(table, Roll()), refused(table, Resign())] == ["wrong_phase", "wrong_phase"]


def test_a_rematch_passes_the_first_turn_on_and_keeps_the_score():
    table, firsts = table_of("hgb"), []
    for _ in range(3):
        linked, table = seating.rematch(played(table, "resign:S", "resign:N"), "next", 0)
        firsts.append(table.position.turn)
    assert firsts == ["W", "N", "S"]
    assert (linked.rematch, table.game, [table.wins(seat) for seat in table.players]) == ("next", 4, [0, 3, 0])


@settings(max_examples=60)
@given(st.text("hbg", min_size=2, max_size=4), st.randoms(use_true_random=True))
def test_any_actions_leave_a_legal_record_and_an_honest_undo_flag(kinds, random):
    table = table_of(kinds)
    for _ in range(80):
        actor = random.choice([table.mover.holder or "host", *(p.holder for p in table.players.values() if p.holder)])
        face = random.randint(1, 6)
        moves = table.position.moves(table.roll or face)
        action = random.choices(
            [Roll(), *map(actions.Move, moves[:1]), Undo(), Resign()], [30, *[30] * len(moves[:1]), 15, 1]
        )[0]
        if table.due_bot and action != Undo():
            table = with_turn(table, Turn(face, moves[0] if moves else None), 0)
            continue
        try:
            after = do(table, action, actor, face)
        except RefusalError:
            after = table
        if action == Undo():
            assert can_undo(table, actor) == (after.version > table.version)
        table = after
        assert Record.parse(f'[Start "{table.record.start}"]\n\n{table.turns_text}') == table.record
        assert table.roll is None or table.position.moves(table.roll)


def test_a_face_is_corrected_before_its_move():
    table = do(do(table_of("hh", dice=Dice.ENTERED), Roll(1)), Correct(2))
    assert (table.version, table.roll, entered_face(table), table.takebacks) == (3, 2, 2, 0)


def test_a_correction_takes_back_the_move_and_the_bots_turns_since():
    table = played(table_of("hb", dice=Dice.ENTERED), "3:@c2", "1:@b3")
    assert entered_face(table) == 3
    table = do(table, Correct(2))
    assert (table.roll, table.turns_text, table.record.turns, table.takebacks) == (2, "", (), 1)


def test_a_correction_brings_back_a_game_that_a_slip_ended_until_there_is_a_rematch():
    ended = do(table_of("hh", ".,.,./.,.,./.,N,. SN S 3", Dice.ENTERED), Roll(1))
    assert (ended.record.winner, entered_face(ended), refused(ended, Undo())) == ("N", 1, "too_late")
    table = do(ended, Correct(2))
    assert (table.status, table.roll, table.wins(Seat("N")), table.takebacks) == ("playing", 2, 0, 0)
    assert do(table, Correct(1)).record == ended.record
    assert refused(replace(ended, rematch="next"), Correct(2)) == "too_late"


def test_only_the_last_face_of_a_real_die_is_corrected():
    fresh = table_of("hhh", dice=Dice.ENTERED)
    table = do(do(played(fresh, "3:@c2"), Roll(1)), Correct(2))
    assert (table.turns_text, table.roll) == ("3:@c2", 2)
    assert refused(fresh, Correct(2)) == refused(played(fresh, "3:@c2", "resign:N"), Correct(2)) == "wrong_phase"
    drawn = do(table_of("hh"), Roll())
    assert (entered_face(drawn), refused(drawn, Correct(2))) == (None, "invalid")
