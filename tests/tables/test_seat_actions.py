import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omba.game import Move, Position, Seat, Turn
from omba.tables import actions, seating
from omba.tables.actions import Resign, Roll, Undo, act, can_undo, with_turn
from omba.tables.refusals import RefusalError
from omba.tables.rows import from_row, to_row
from omba.tables.seat_actions import Free, Leave, Return, SeatBot, StandIn
from omba.tables.table import Dice, Kind, Player
from tests.support.playing import ENDLESS, SHUFFLE
from tests.tables.test_actions import BLOCKED, PLAYERS, do, played, refused, table_of

S, W, N, E = Seat
TURNS = [f"1:{move}" for move in SHUFFLE]


def at(now, table, action, by="host"):
    return act(table, by, table.version, action, min, now)


def code_of(attempt, *arguments):
    with pytest.raises(RefusalError) as caught:
        attempt(*arguments)
    return caught.value.code


def finished(kinds, **options):
    """The last seat has won."""
    table = table_of(kinds, **options)
    return played(table, *(f"resign:{seat}" for seat in table.position.seats[:-1]))


def next_game(table, lineup=None):
    return seating.rematch(table, "next", 0, lineup)[1]


def test_a_freed_seat_waits_with_its_turns_and_roll_for_whoever_comes():
    rolled = do(played(table_of("hg", ENDLESS), TURNS[0]), Roll(), by="N")
    freed = do(rolled, Free(N))
    assert (freed.status, freed.roll, freed.record, freed.seating) == ("waiting", 1, rolled.record, rolled.seating + 1)
    assert refused(freed, actions.Move(Move.parse("c3-b3")), by="N") == "bad_token"
    assert refused(freed, actions.Move(Move.parse("c3-b3"))) == "not_your_turn"
    assert do(seating.join(freed, "new", "Cy", 0), actions.Move(Move.parse("c3-b3")), by="new").turns_text == " ".join(
        TURNS[:2]
    )


def test_a_bot_takes_an_open_seat_only():
    table = do(do(table_of("hg"), Leave(), by="N"), SeatBot(N, "beginner"))
    assert (table.status, table.players[N]) == ("playing", Player(Kind.BOT, "Beginner bot", "beginner"))
    assert refused(table, SeatBot(N)) == refused(table, SeatBot(S)) == "wrong_phase"


def test_the_hosts_jobs_are_refused_to_a_guest_after_the_version_and_before_the_phase():
    table = table_of("hg")
    assert refused(table, SeatBot(N), by="N") == refused(table, Free(S), by="N") == "not_host"
    assert code_of(act, table, "N", 1, Free(S), min, 0) == "stale_version"
    assert code_of(act, table, "N", 1, Free(E), min, 0) == "invalid"
    assert code_of(seating.reissue, table, "N", S, "new", 0) == "not_host"
    assert refused(table, Leave()) == "not_your_turn"


def test_a_host_leaves_a_seat_by_naming_it_and_nobody_leaves_anothers():
    table = table_of("hhg")
    left = do(table, Leave(W))
    assert [player.kind for player in left.players.values()] == [Kind.HERE, Kind.OPEN, Kind.GUEST]
    assert (left.status, left.host) == ("waiting", table.host)
    assert do(table, Leave(N), by="N") == do(table, Leave(), by="N")
    assert refused(table, Leave(N)) == refused(table, Leave(S), by="N") == refused(left, Leave(W)) == "not_your_turn"


def test_a_seat_that_is_out_or_open_cannot_be_freed():
    table = played(table_of("hgg"), "resign:W")
    assert refused(table, Free(W)) == refused(do(table, Free(N)), Free(N)) == "wrong_phase"


def test_a_guest_who_is_out_leaves_without_stopping_the_game():
    left = do(played(table_of("hgg"), "resign:W"), Leave(), by="W")
    assert left.status == "playing"
    assert next_game(played(left, "resign:S")).players[W] == Player(Kind.OPEN)


def test_a_row_from_the_first_release_says_who_left():
    row = to_row(do(table_of("hg"), Leave(), by="N"))
    del row["players"][0]["departed"]
    row["players"][1]["past"] |= {"guests": ["freed", "N"], "wins": 2}
    assert seating.sit_down(from_row(row), "N", "", 0, returning=True).wins(N) == 2
    assert code_of(lambda: seating.sit_down(from_row(row), "freed", "", 0, returning=True)) == "bad_token"


def test_no_guest_comes_to_a_table_with_a_real_die():
    table = table_of("hh", dice=Dice.ENTERED)
    assert refused(table, Free(N)) == code_of(seating.reissue, table, "host", N, "new", 0) == "invalid"
    assert code_of(next_game, finished("hh", dice=Dice.ENTERED), [S, PLAYERS["g"]]) == "invalid"


def test_a_newcomer_never_undoes_a_predecessors_move():
    moved = played(table_of("gh", ENDLESS), TURNS[0])
    assert can_undo(moved, "S")
    for table in seating.join(do(moved, Free(S)), "new", "", 0), seating.reissue(moved, "host", S, "new", 0):
        assert not can_undo(table, "new")
        assert refused(table, Undo(), by="new") == "wrong_phase"
        assert do(played(table, *TURNS[1:3]), Undo(), by="new").turns_text == " ".join(TURNS[:2])


def test_a_host_cannot_take_back_what_was_played_against_a_freed_guest():
    freed = do(played(table_of("hg", ENDLESS), *TURNS[:2]), Free(N))
    alone = do(freed, SeatBot(N))
    assert refused(freed, Undo()) == refused(alone, Undo()) == "wrong_phase"
    taken_back = do(played(alone, *TURNS[2:]), Undo())
    assert (taken_back.turns_text, refused(taken_back, Undo())) == (" ".join(TURNS[:2]), "wrong_phase")


def test_a_reissued_seat_keeps_its_name_and_wins_and_leaves_the_hosts_hands():
    first = seating.new_table("id", "host", Position.start(), [Player(Kind.HERE, "Ana")] * 2, Dice.DRAWN, 0)
    table = seating.reissue(next_game(played(first, "resign:S")), "host", N, "new", 0)
    assert table.players[N] == Player(Kind.GUEST, "Ana", holder="new", earlier_wins=1, earlier_score=1)
    assert refused(table, Roll()) == "not_your_turn"
    assert code_of(seating.reissue, table_of("hb"), "host", N, "new", 0) == "wrong_phase"


def test_a_bot_stands_in_only_for_a_person_who_has_kept_the_table_waiting():
    table = table_of("ggb")
    assert code_of(at, 59.9, table, StandIn(S), "W") == code_of(at, 99, table, StandIn(W), "S") == "too_soon"
    assert code_of(at, 60, table, StandIn(S), "S") == "not_your_turn"
    assert code_of(at, 60, table, StandIn(N)) == code_of(at, 60, do(table, Free(N)), StandIn(S)) == "wrong_phase"
    for asker in "W", "host":
        helped = at(60, table, StandIn(S), asker)
        assert (helped.due_bot, helped.mover.kind, helped.seating) == ("casual", "guest", table.seating)


def test_only_a_change_in_what_is_awaited_restarts_the_wait():
    rolled = at(10, table_of("hggg"), Roll())
    others = seating.reissue(at(20, rolled, Resign(), "W"), "host", N, "new", 30)
    helped = at(70, others, StandIn(S), "E")
    assert [table.waiting_since for table in (rolled, others, at(80, helped, Return()))] == [10, 10, 80]
    assert seating.join(at(40, others, Free(E)), "late", "", 500).waiting_since == 500


def test_any_action_of_its_player_ends_a_stand_in_and_so_does_reissuing():
    helped = at(60, table_of("ghh"), StandIn(S))
    ends = [do(helped, action, by="S") for action in (Return(), Roll(), Resign())]
    for table in *ends, seating.reissue(helped, "host", S, "new", 0):
        assert (table.players[S].stand_in, table.due_bot) == (False, None)
    assert refused(helped, Return()) == "wrong_phase"


def test_a_stand_ins_move_is_not_its_players_to_take_back():
    for kinds, holder in ("gh", "S"), ("hh", "host"):
        table = played(at(60, played(table_of(kinds, ENDLESS), *TURNS[:2]), StandIn(S)), TURNS[2])
        assert not can_undo(table, holder)
        assert refused(do(table, Return(), by=holder), Undo(), by=holder) == "wrong_phase"


def test_a_stand_in_gives_the_others_no_takebacks_and_rolls_at_once():
    table = played(at(60, table_of("gh", ENDLESS), StandIn(S)), *TURNS[:2])
    assert refused(table, Undo()) == refused(played(table, TURNS[2]), Undo()) == "too_late"


def test_a_stand_in_ends_when_its_seat_is_out_or_its_game_is_over():
    assert not played(at(60, table_of("ghh", BLOCKED), StandIn(S)), "1:out").players[S].stand_in
    over = do(at(60, table_of("gh"), StandIn(S)), Resign())
    assert over.players[S].level is next_game(over).players[S].level is None


def test_leaving_a_finished_table_opens_the_seat_in_the_rematch_only():
    over = finished("hbg")
    left = do(do(over, Leave(), by="N"), Free(W))
    assert (left.tagged_record(), left.status, left.seating) == (over.tagged_record(), "finished", over.seating)
    linked, following = seating.rematch(left, "next", 0)
    assert list(following.players.values())[1:] == [Player(Kind.OPEN)] * 2
    assert refused(linked, Free(S)) == code_of(seating.reissue, linked, "host", S, "new", 0) == "too_late"


def test_a_rematch_can_have_other_players_and_then_fewer_cubes():
    over = finished("hg", start=".,.,./.,.,./S,.,. SN S 6 reroll")
    table = next_game(over, [N, PLAYERS["b"], S, PLAYERS["g"]])
    assert table.position == Position.start(4, 3, reroll=True, first="W")
    assert [(player.holder, player.earlier_wins) for player in table.players.values()] == [
        ("N", 1),
        (None, 0),
        ("host", 0),
        (None, 0),
    ]


def test_only_the_host_picks_a_lineup_and_nobody_sits_twice():
    over = finished("hg")
    assert code_of(seating.admit_to_rematch, over, "N", [S, N]) == "not_host"
    for lineup in [N, N], [S, E]:
        assert code_of(seating.admit_to_rematch, over, "host", lineup) == "invalid"


@settings(max_examples=40)
@given(st.sampled_from(["hg", "hhg", "gbgh"]), st.randoms(use_true_random=True))
def test_whatever_happens_a_token_undoes_only_its_own_moves_and_the_table_reads_back(kinds, random):
    table, makers = table_of(kinds), []
    for now in range(0, 12_000, 60):
        actor = random.choice(["host", *(player.holder or "host" for player in table.players.values())])
        seat = random.choice(list(table.players))
        moves = [*map(actions.Move, table.position.moves(table.roll))] if table.roll else [Roll()]
        action = random.choice([*[moves[0]] * 6, Undo(), Undo(), Free(seat), SeatBot(seat), StandIn(seat), Return()])
        before = table
        with contextlib.suppress(RefusalError):
            if table.due_bot and random.random() < 0.5:
                actor, roll = None, table.roll or random.randint(1, 6)
                table = with_turn(table, Turn(roll, next(iter(table.position.moves(roll)), None)), now)
            elif random.random() < 0.1:
                actor = None
                table = seating.join(table, str(now), "", now)
            else:
                table = act(table, actor, table.version, action, random.choice, now)
        if actor and action == Undo():
            assert (table is not before) == can_undo(before, actor)
        count = len(table.record.turns)
        assert makers[count : count + 1] in ([], [actor])
        makers = [*makers, actor][:count]
    assert from_row(to_row(table)) == table
