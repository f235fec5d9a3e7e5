import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from omba import Record, Seat, engine
from omba.app.coach.service import Coaching
from omba.coach.class_stats import share_of
from tests.coach.test_measure import WON, Here, assess
from tests.support.games import played


def review(record, **marks):
    async def read():
        return [part async for part in await Coaching(Here()).review({"record": str(record), **marks})]

    *turns, last = asyncio.run(read())
    return [part["turn"] for part in turns], last["summary"]["seats"][0]


@settings(max_examples=30)
@given(st.integers(0, 20), st.data())
def test_stars_progress_practice_the_review_and_the_class_count_the_same_turns(seed, data):
    record = played("random", "bruno", seed=seed)
    indexes = st.sets(st.integers(0, len(record.turns)), max_size=4).map(sorted)
    aided, away = data.draw(indexes), data.draw(indexes)
    moves = [
        str(move) for it, turn in zip(record.positions, record.turns, strict=False) for move in it.moves(turn.roll)
    ]
    firsts = {str(index): data.draw(st.sampled_from(moves)) for index in data.draw(indexes)}
    record = record.tagged(StandIn=" ".join(str(index + 1) for index in away) or "0")

    turns, south = review(record, aided=aided, first_choices=firsts)
    assessed = assess(record, aided=aided, first_choices=firsts)
    match = {"records": [str(record)], "seat": "S", "aided": [aided], "first_choices": [firsts]}
    rating, tally = asyncio.run(Coaching(Here()).stars(match)), assessed["tally"]

    assert south["real_decisions"] == rating["decisions"] == tally.get("exact.decisions", 0)
    assert tally.get("exact.loss", 0) == pytest.approx((rating["given_away"] or 0) * rating["decisions"])
    own = {index: turn for index, turn in enumerate(turns) if turn["seat"] == "S"}
    mistakes = [index for index, turn in own.items() if turn["mistake"]]
    assert mistakes == [it["turn"] for it in assessed["mistakes"]]
    assert south["good_moves"] == south["real_decisions"] - len(mistakes)
    found = {index for index, turn in own.items() if turn["found"]}
    assert not any(own[index]["helped"] or index in away for index in found)
    assert rating["best"]["turn"] in found if found else (rating["best"], south["best_turn"]) == (None, None)
    assert share_of(record).play[Seat.S]["decisions"] == review(record)[1]["real_decisions"]


def test_a_hinted_move_is_marked_and_not_praised():
    (alone, _), praised = review(WON)
    assert (alone["found"], alone["helped"], praised["headline"]) == (True, False, "won_by_play")
    (turn, _), south = review(WON, aided=[0])
    assert (turn["found"], turn["helped"], turn["first_choice"]) == (False, True, None)
    assert (south["real_decisions"], south["best_turn"], south["headline"]) == (0, None, "won_by_dice")


def test_a_changed_blunder_is_the_mistake_and_the_chances_follow_the_move_played():
    (turn, _), south = review(WON, first_choices={"0": "@a2"})
    assert (turn["mistake"], turn["found"], turn["loss"], turn["first_choice"]["move"]) == (True, False, 0, "@a2")
    assert turn["first_choice"]["loss"] == pytest.approx(0.22, abs=0.01)
    assert str(engine.analyse(Record.parse(WON).start, 3).moves[0].move) in turn["answers"]
    assert (south["good_moves"], south["real_decisions"], south["own"]) == (0, 1, 0)
