import asyncio
import math
from random import Random

import pytest

from omba import OmbaError, Position, Record
from omba.app.coach.service import Coaching
from omba.coach.measure import added, decision_sums
from omba.coach.progress import RIVAL_FIGURES, figure, progress
from omba.coach.review import review_turn
from omba.tables.refusals import RefusalError
from tests.coach.judging import judged
from tests.coach.measuring import coverage, tally_of
from tests.support.games import played

WON = '[North "Casual bot"]\n3:@b3 1:out'


class Here:
    async def read(self, call):
        return call()

    ask = review = read


def assess(record, **more):
    return asyncio.run(Coaching(Here()).assess({"record": str(record), "seat": "S", **more}))


def game(decisions, loss):
    sums = {"games": 1, "decisions": decisions, "loss": loss}
    sums |= {"decisions2": decisions**2, "loss2": loss**2, "product": decisions * loss}
    return {f"exact.{name}": value for name, value in sums.items()}


def results(tally):
    return {name for name in tally if name.startswith(("played", "won", "helped"))}


@pytest.fixture(scope="module")
def careless():
    return next(it for seed in range(99) if len(assess(it := played("random", "bruno", seed=seed))["mistakes"]) > 1)


def test_the_measure_and_the_stars_count_the_same_decisions(careless):
    tally, rating = assess(careless)["tally"], judged([careless], careless.start.turn, "pip")
    assert tally["exact.decisions"] == rating.decisions
    assert tally["exact.loss"] == pytest.approx(rating.given_away * rating.decisions)
    assert not any("estimated" in name for name in tally)


def test_luck_and_both_sides_losses_explain_the_result(careless):
    turns = list(map(review_turn, careless.positions, careless.turns))
    moves = sum(-turn.loss if turn.seat == "S" else turn.loss for turn in turns)
    explained = turns[0].before["S"] + assess(careless)["tally"]["luck.exact.sum"] + moves
    assert explained == pytest.approx(float(careless.winner == "S"), abs=0.001)


def test_a_stand_ins_move_is_not_the_players():
    assert assess('[StandIn "1"]\n' + WON) == assess(WON, aided=[0])


def test_an_aided_move_is_left_out_unless_a_first_choice_stands_for_it(careless):
    whole = assess(careless)
    first, *rest = whole["mistakes"]
    aided = assess(careless, aided=[first["turn"]])
    assert (aided["mistakes"], aided["tally"]["exact.decisions"]) == (rest, whole["tally"]["exact.decisions"] - 1)
    assert assess(careless, aided=[first["turn"]], first_choices={str(first["turn"]): first["played"]}) == whole


def test_the_move_first_chosen_counts_if_it_could_be_played():
    assert assess(WON)["tally"]["exact.loss"] == 0
    (mistake,) = assess(WON, first_choices={"0": "@a2"})["mistakes"]
    assert (mistake["played"], mistake["exact"]) == ("@a2", True)
    assert assess(WON, first_choices={"0": "@a3"}) == assess(WON)
    with pytest.raises(OmbaError):
        assess(WON, first_choices={"0": "no move"})


def test_a_game_played_by_hint_has_no_decisions_and_is_no_win():
    assert results(assess(WON)["tally"]) == {"played.bruno", "won.bruno"}
    hinted = assess(WON, aided=[0])["tally"]
    assert (results(hinted), hinted.get("exact.games")) == ({"played.bruno", "helped.bruno"}, None)


def test_a_set_up_game_counts_for_nothing():
    won = Record.begin(Position.start().play(3, "@b3"), {"North": "Master bot"}).then("1:out")
    assert assess(won) == {"tally": {}, "mistakes": []}


def test_going_out_is_a_loss_though_the_bots_never_finish():
    start = Position.start(3)
    record = Record.begin(start, {"West": "Beginner bot", "North": "Strong bot"}).then("1:@b1")
    assert results(assess(record)["tally"]) == set()
    tally = assess(record.then("resign:S"))["tally"]
    assert results(tally) == {"played.inka"}
    assert (tally["luck.estimated.rolls"], tally.get("luck.exact.rolls")) == (1, None)


def test_a_roll_counts_only_where_every_face_could_stand():
    record = Record.begin(Position.start(reroll=True), {"North": "Casual bot"}).then("3:@b3")
    assert len(record.position.rolls()) < 6
    record = record.then(f"{(roll := record.position.rolls()[0])}:{record.position.moves(roll)[0]}")
    assert not any(name.startswith("rolls.bots") for name in assess(record)["tally"])
    assert {"rolls.own.3": 1, "rolls.bots.1": 1}.items() <= assess(WON)["tally"].items()


def test_decisions_are_pooled_and_those_that_come_together_say_less():
    assert figure(added([game(1, 0.5), *[game(11, 0)] * 9]))["mean"] == pytest.approx(0.005)
    spread, bunched = figure(added([game(10, 0.5)] * 10)), figure(added([game(10, 1), game(10, 0)] * 5))
    assert bunched["low"] < spread["low"] <= 0.05 <= spread["high"] < bunched["high"]
    assert figure(added([game(10, 0)] * 5))["high"] > 0.005


@pytest.mark.parametrize("games", [[], [game(50, 1)] * 4, [game(1, 0.1)] * 29])
def test_too_few_decisions_give_no_figure(games):
    (measure,) = progress(added(games), {"2027-01-01": added(games)})["measures"]
    assert (measure["recent"], measure["like"], measure["periods"], measure["games"]) == (None, None, [], len(games))


def test_a_player_who_improves_is_told_so_and_likened_by_recent_games():
    days = {
        f"2027-01-{day:02}": added([game(4, 4 * RIVAL_FIGURES["pip" if day < 11 else "bruno"])] * 10)
        for day in range(1, 14)
    }
    (measure,) = progress(added(days.values()), days)["measures"]
    assert (measure["like"], measure["change"], measure["games"]) == ("bruno", "better", 30)
    assert [it["until"][-2:] for it in measure["periods"]] == ["01", "03", "05", "07", "09", "11", "13"]


def test_the_habit_is_the_costliest_idea_missed_more_than_once_and_loaded_dice_are_noticed():
    total = {"cost.exact.trap": 0.5, "missed.exact.trap": 1, "cost.exact.cover": 0.3, "missed.exact.cover": 2}
    total |= {"cost.exact.hold": 0.2, "missed.exact.hold": 5, "rolls.bots.6": 30}
    found = progress(total | {f"rolls.own.{face}": 9 + face for face in range(1, 7)}, {})
    assert found["habit"] == {"idea": "cover", "mistakes": 2, "share": pytest.approx(0.3), "exact": True}
    assert [rolls["even"] for rolls in found["rolls"]] == [True, False]


@pytest.mark.parametrize("wrong", [math.nan, math.inf, 1e300])
def test_impossible_sums_are_refused(wrong):
    with pytest.raises(RefusalError, match="total"):
        asyncio.run(Coaching(Here()).progress({"total": {"exact.loss": wrong}, "days": {}}))


@pytest.mark.slow
def test_the_interval_holds_a_bots_figure():
    """The benchmark plays every run afresh. Here the runs are drawn from one pool of games."""
    pool, random = [tally_of("pip", seed) for seed in range(600)], Random(0)
    true, held = coverage([added(random.choices(pool, k=30)) for _ in range(200)], added(pool))
    assert held >= 0.9
    assert true["low"] <= RIVAL_FIGURES["pip"] <= true["high"]


@pytest.mark.parametrize(("mean", "passed", "otto"), [(0.12, 0, [0.5, 0.25]), (0.04, 3, [1, 0.75]), (0.0, 5, [1, 1])])
def test_the_place_among_the_rivals_and_the_nearness_of_stars_follow_the_figure(mean, passed, otto):
    tally = added([decision_sums([mean] * 10, "exact")] * 5)
    found = progress(tally, {"2027-01-01": tally})
    assert found["measures"][0]["rivals_passed"] == passed
    assert found["stars"]["otto"] == pytest.approx(otto)
    assert progress({}, {})["stars"] == {}
