import json
from pathlib import Path

import pytest

from omba import OmbaError, Position, Record, engine
from omba.coach.hints import hint
from omba.coach.review import ReviewedTurn, check_length, review_turn, standing, stood_in
from omba.coach.summary import ReviewTotals
from omba.engine import Analysis, RatedMove
from omba.game import Move, Seat, Turn
from tests.support.games import played, shuffling

DUELS = json.loads((Path(__file__).parents[1] / "data" / "chances-two.json").read_text())


def reviewed(record):
    totals, turns = ReviewTotals(record.start, standing(record.start)), []
    for index, turn in enumerate(record.turns):
        turns.append(review_turn(totals.position, turn, index in stood_in(record)))
        totals.enter(turns[-1])
    summary = totals.summary()
    for seat in summary.seats:
        swings = seat.dice + seat.own + seat.others + seat.resignations + seat.estimate
        assert seat.start + swings == pytest.approx(seat.end, abs=1e-9)
        own = [turn for turn in turns if turn.seat == seat.seat]
        assert (
            seat.given_away
            == pytest.approx(sum(turn.loss for turn in own if not turn.stand_in))
            == pytest.approx(-seat.own)
        )
        assert seat.rolls == [sum(turn.turn.roll == face for turn in own) for face in range(1, 7)]
        if record.winner:
            assert seat.end == (seat.seat == record.winner)
    assert sum(seat.end for seat in summary.seats) == pytest.approx(1, abs=1e-5)
    return turns, summary


def headlines(summary):
    return [seat.headline for seat in summary.seats]


@pytest.mark.slow
def test_luck_and_loss_in_duels_match_the_separately_computed_chances():
    for case in DUELS:
        position, best = Position.parse(case["position"]), max(case["moves"].values())
        for move, chance in case["moves"].items():
            turn = review_turn(position, Turn(case["roll"], move))
            assert turn.exact
            assert turn.luck == pytest.approx(best - case["chances"][position.turn], abs=1e-4)
            assert turn.loss == pytest.approx(best - chance, abs=1e-4)
            assert case["moves"][str(turn.best)] == pytest.approx(best, abs=1e-4)


@pytest.mark.parametrize("options", [{}, {"reroll": True}, {"any_entrance": True}], ids=str)
def test_a_duels_books_balance_on_dice_and_moves_alone(options):
    turns, summary = reviewed(played("casual", "beginner", seed=3, **options))
    assert summary.exact
    assert [seat.estimate for seat in summary.seats] == pytest.approx([0, 0], abs=1e-4)
    assert [turns[index].loss for index in summary.mistakes] == sorted(
        (turn.loss for turn in turns if turn.loss >= 0.02), reverse=True
    )


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.slow
def test_the_step_from_estimated_to_exact_is_booked_apart_and_no_best_move_loses(players):
    record = played(*["master"] * players, seed=1, cubes=2)
    turns, summary = reviewed(record)
    assert (turns[0].exact, turns[-1].exact, summary.exact, summary.mistakes) == (False, True, False, ())
    assert max(turn.loss for turn in turns) < 1e-6
    assert max(abs(seat.estimate) for seat in summary.seats) > 1e-3
    for position, turn in zip(record.positions, turns, strict=False):
        assert turn.before == engine.analyse(position).chances
        assert set(turn.after) == set(position.after(turn.turn).seats)
        if turn.moves:
            advice = hint(position, turn.turn.roll)
            assert (advice.move, advice.chance, advice.reasons) == (turn.best, turn.rolled[turn.seat], turn.reasons)


def test_a_resignation_in_or_out_of_turn_is_neither_luck_nor_loss():
    record = Record.begin(Position.start(3)).then("1:@b1").then("resign:N").then("resign:W")
    turns, summary = reviewed(record)
    assert [(turn.seat, turn.luck, turn.loss, turn.best) for turn in turns[1:]] == [(s, 0, 0, None) for s in "NW"]
    assert headlines(summary) == ["won_by_resignation", "resigned", "resigned"]
    assert summary.seats[2].resignations == -turns[1].before["N"]


def test_games_that_are_unfinished_or_have_no_turns_have_books_too():
    _, empty = reviewed(Record.begin(Position.start()))
    assert [seat.end for seat in empty.seats] == pytest.approx([0.580956, 0.419044], abs=1e-5)
    turns, begun = reviewed(Record.parse("2:@b2"))
    assert begun.seats[0].end == turns[0].after["S"]
    assert headlines(empty) == headlines(begun) == ["unfinished"] * 2
    assert reviewed(Record.begin(Position.start().resign("N")))[1].seats[0].end == 1


def judged(seat, turn, before, rolled, after, exact=True):
    """A turn of a duel, from South's three chances."""
    before, rolled, after = ({Seat.S: chance, Seat.N: 1 - chance} for chance in (before, rolled, after))
    moves = (RatedMove(Move.parse("@b2"), rolled),)
    return ReviewedTurn(Seat(seat), Turn.parse(turn), before, rolled, after, exact, moves)


@pytest.mark.parametrize(
    ("loss", "exact", "mistake"),
    [(0.019, True, False), (0.021, True, True), (0.025, False, False), (0.035, False, True), (0.041, False, True)],
)
def test_an_estimated_loss_within_the_engines_error_is_no_mistake(loss, exact, mistake):
    assert judged("S", "1:@b1", 0.5, 0.5, 0.5 - loss, exact).mistake is mistake


@pytest.mark.parametrize(
    ("south_loses", "north_loses", "expected"),
    [
        (0, 0, ["lost_by_dice", "won_by_dice"]),
        (0.1, 0, ["lost_by_dice", "won_by_dice"]),
        (0.2, 0, ["lost_by_both", "won_by_dice"]),
        (0.45, 0, ["lost_by_moves", "won_by_gifts"]),
        (0.6, 0.2, ["lost_by_moves", "won_by_gifts"]),
    ],
)
def test_the_headline_names_what_cost_the_most(south_loses, north_loses, expected):
    start = Position.parse(".,.,./.,.,./.,.,. SN N 1")
    totals, left = (
        ReviewTotals(start, Analysis({Seat.S: 0.5, Seat.N: 0.5}, exact=True)),
        0.5 + north_loses - south_loses,
    )
    totals.enter(judged("N", "1:@b3", 0.5, 0.5, 0.5 + north_loses))
    totals.enter(judged("S", "1:@b1", 0.5 + north_loses, 0.5 + north_loses, left))
    totals.enter(judged("N", "3:b3-b1", left, 0, 0))
    totals.enter(judged("S", "1:out", 0, 0, 0))
    assert headlines(totals.summary()) == expected


def assert_headline_agrees(seat, turns):
    shares, own = seat.shares, [turn for turn in turns if turn.seat == seat.seat]
    dice, moves, others = (shares.get(cause, 0) for cause in ("dice", "own", "others"))
    most, errors = max(shares.values()), [turn.loss for turn in own if turn.mistake]
    assert sum(shares.values()) == pytest.approx(1)
    assert all(0 < share <= 1 for share in shares.values())
    assert 0 <= seat.lowest <= seat.start <= seat.highest <= 1 + 1e-6
    assert seat.real_decisions - seat.good_moves == len(errors)
    assert seat.headline.startswith("won") == (seat.end == 1)
    assert {
        "won_by_dice": dice == most and seat.dice > 0,
        "won_by_gifts": others == most and seat.others > 0,
        "won_by_play": seat.good_moves >= 3 * len(errors) and seat.good_moves > 0 and sum(errors) <= 0.1,
        "won_from_start": shares.get("start") == most,
        "lost_by_dice": dice == most and seat.dice < 0,
        "lost_by_moves": moves == most and errors,
        "lost_by_slips": moves == most and not errors,
        "lost_by_both": most in (dice, moves) and min(dice, moves) > most / 2,
        "lost_by_others": others == most and seat.others < 0,
        "lost_from_start": shares.get("start") == most,
    }[seat.headline]
    if seat.end == 1 and seat.real_decisions and not errors:
        assert seat.headline == "won_by_play"


@pytest.mark.slow
def test_over_seeded_games_every_figure_is_within_100_points_and_the_headline_agrees():
    levels, seen, widest = ["random", "beginner", "casual", "master"], set(), 0
    games = [played(levels[seed % 4], levels[seed // 4 % 4], seed=seed) for seed in range(96)]
    games += [Record.parse(f'[Start "{game.positions[-3]}"] {game.turns[-2]} {game.turns[-1]}') for game in games[:48]]
    games += [played(*levels[: 3 + seed % 2], seed=seed, cubes=1) for seed in range(4)]
    for game in games:
        turns, summary = reviewed(game)
        for seat in summary.seats:
            assert_headline_agrees(seat, turns)
            seen.add(seat.headline)
            widest = max(widest, -seat.own)
    assert len(seen) >= 8
    assert widest > 1


def test_a_win_from_a_certain_position_owes_nothing_to_the_dice():
    _, summary = reviewed(Record.parse('[Start ".,NS,./.,.,./.,.,. SN N 1"] 1:out'))
    assert headlines(summary) == ["won_from_start", "lost_from_start"]
    assert [seat.shares for seat in summary.seats] == [{"start": 1}] * 2


def test_a_stand_ins_turns_are_neither_charged_nor_credited():
    record = played("random", "master", seed=1)
    _, charged = reviewed(record)
    numbers = " ".join(map(str, range(1, len(record.turns) + 1, 2)))
    turns, summary = reviewed(record.tagged(StandIn=f"{numbers} 0 9999 ² soon"))
    south = summary.seats[0]
    assert [turn.stand_in for turn in turns] == [turn.seat == "S" for turn in turns]
    assert (charged.seats[0].headline, south.headline) == ("lost_by_moves", "lost_by_stand_in")
    assert (south.decisions, south.real_decisions, south.best_turn, summary.mistakes) == (0, 0, None, ())
    assert summary.seats[1] == charged.seats[1]


def test_each_move_as_good_as_the_best_has_reasons_of_its_own():
    differing = 0
    for seed in range(20):
        for turn in reviewed(played("random", "random", seed=seed))[0]:
            good = [rated.move for rated, loss in zip(turn.moves, turn.shortfalls, strict=True) if loss < 0.005]
            assert list(turn.answers) == (good if turn.mistake else [])
            for move, why in turn.answers.items():
                assert all(reason.square is move.end for reason in why if reason.code == "covers")
                differing += why != turn.reasons
    assert differing


def test_any_game_that_a_table_can_play_can_be_reviewed_and_no_longer_one():
    check_length(Record.parse(shuffling(1000)))
    with pytest.raises(OmbaError, match="1,001 turns, and a review takes 1,000 at most") as refused:
        check_length(Record.parse(shuffling(1001)))
    assert (refused.value.code, refused.value.facts) == ("too_long_to_review", {"count": 1001, "limit": 1000})
