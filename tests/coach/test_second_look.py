import pytest

from omba import Move, OmbaError, Position, Record, Seat, engine
from omba.coach.hints import hint
from omba.coach.ideas import IDEAS, idea_missed
from omba.coach.second_look import verdict
from omba.coach.stars import choices
from tests.engine.matches import positions

START = Position.start()


def duel_decisions(games):
    for seed in range(games):
        for position in positions(START, ["beginner"] * 2, seed):
            if not position.winner:
                yield from ((position, roll) for roll in position.rolls() if len(position.moves(roll)) > 1)


def test_only_a_serious_mistake_gets_a_second_look():
    assert verdict(START, 3, Move.parse("@b3"))["loss"] == 0
    serious, slight = verdict(START, 3, Move.parse("@a2")), verdict(START, 2, Move.parse("@a1"))
    assert (round(serious["loss"], 2), serious["idea"]) == (0.22, "trap")
    assert (round(slight["loss"], 2), slight["idea"]) == (0.02, None)
    with pytest.raises(OmbaError):
        verdict(START, 3, Move.parse("@b1"))


@pytest.mark.parametrize(("first", "counted"), [("@a2", "3:@a2"), ("@b1", "3:@b3")])
def test_the_move_first_chosen_counts_if_it_could_be_played(first, counted):
    found = choices([Record.parse("3:@b3")], Seat.S, [], [{"0": first}])
    assert [str(choice.turn) for choice in found] == [counted]


def test_every_idea_is_missed_by_some_mistake_and_covering_your_own_cube_comes_first():
    seen = set()
    for position, roll in duel_decisions(8):
        analysis = engine.analyse(position, roll)
        best, worst = analysis.moves[0].move, analysis.moves[-1].move
        seen.add(idea := idea_missed(position, roll, analysis, worst))
        if [position.stacks[move.end][-1:] == (position.turn,) for move in (best, worst)] == [False, True]:
            assert idea == "own_cube"
    assert seen == set(IDEAS)


def test_few_hints_lack_a_reason_and_those_show_a_reply_that_punishes():
    hints = [(position, roll, hint(position, roll)) for position, roll in duel_decisions(12)]
    mattering = [each for each in hints if each[2].reasons[0].code != "all_equal"]
    unexplained = [each for each in mattering if each[2].reasons[0].code == "no_plain_reason"]
    assert len(unexplained) < 0.03 * len(mattering)
    refuted = [each for each in hints if each[2].refutation]
    deep = [each for each in hints if {reason.code for reason in each[2].reasons} & {"no_plain_reason", "strikes_next"}]
    assert set(refuted) <= set(deep)
    assert len(refuted) > 0.9 * len(deep) > 0
    for position, roll, found in refuted:
        shown = found.refutation
        tempted = position.play(roll, shown.tempting)
        assert engine.analyse(tempted).chances[position.turn] < found.chance - 0.009
        left = engine.analyse(tempted.play(shown.roll, shown.reply)).chances[position.turn]
        assert shown.chance == pytest.approx(left, abs=1e-4)
        assert shown.chance < found.chance
