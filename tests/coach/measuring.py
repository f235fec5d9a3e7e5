"""Bots as players, measured as people are."""

from statistics import fmean

from omba import Seat, engine
from omba.coach import measure
from omba.coach.counting import counted_turns
from omba.coach.progress import figure
from omba.coach.review import ReviewedTurn
from tests.support.games import played

OPPONENT = "bruno"


def lightly_judged(step):
    """A turn's loss, without the luck and the reasons, which take most of the time."""
    rolled = engine.analyse(step.position, step.chosen.roll)
    after = next(rated.chances for rated in rolled.moves if rated.move == step.chosen.move)
    reviewed = ReviewedTurn(Seat.S, step.chosen, rolled.chances, rolled.chances, after, rolled.exact, rolled.moves)
    return measure.Judged(step, reviewed, None)


def tally_of(name, seed):
    record = played(name, OPPONENT, seed=seed, first="SN"[seed % 2])
    chosen = [step for step in measure.steps(record, counted_turns(record), Seat.S) if step.counts]
    return measure.judged_tally([lightly_judged(step) for step in chosen], Seat.S)


def coverage(runs, total):
    """The figure of all games, and the share of runs whose interval holds it. A run with no figure misses."""
    true = figure(total)
    return true, fmean(bool(it) and it["low"] <= true["mean"] <= it["high"] for it in map(figure, runs))
