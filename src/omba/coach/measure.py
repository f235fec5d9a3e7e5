"""What one game adds to a player's training record: named numbers that add up across games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from omba.coach.counting import CountedTurn
from omba.coach.ideas import idea_missed
from omba.coach.review import ReviewedTurn, chance_gained, is_real, review_turn
from omba.engine.analysis import Analysis
from omba.engine.bot_tag import bot_levels
from omba.engine.bots import RIVALS, rival_of
from omba.game import Record, Seat
from omba.game.limits import FACES

Tally = Mapping[str, float]
"""A name that is missing stands for 0. Browsers keep these, so a name never changes its meaning."""


@dataclass(frozen=True, slots=True)
class Judged:
    step: CountedTurn
    reviewed: ReviewedTurn
    idea: str | None
    """What was missed, if the player made a mistake."""


def is_set_up(record: Record) -> bool:
    return any(record.start.stacks)


def steps(record: Record, turns: Sequence[CountedTurn], seat: Seat) -> list[CountedTurn]:
    """The rolls made while the seat was in. Only its own can count."""
    rolls = [it for it in turns if it.played.roll and seat in it.position.seats and not is_set_up(record)]
    return [it if it.position.turn is seat else replace(it, counts=False) for it in rolls]


def judge(step: CountedTurn) -> Judged:
    reviewed, turn = review_turn(step.position, step.chosen), step.chosen
    if not (step.counts and reviewed.mistake and turn.roll and turn.move):
        return Judged(step, reviewed, None)
    analysis = Analysis(reviewed.rolled, reviewed.exact, reviewed.moves)
    return Judged(step, reviewed, idea_missed(step.position, turn.roll, analysis, turn.move))


def rolls_tally(record: Record, seat: Seat) -> Tally:
    """The player's faces and the bots'. Where some face would be rolled again, the others come up too often."""
    whose = dict.fromkeys(bot_levels(record), "bots") | {seat: "own"}
    return Counter(
        f"rolls.{whose[position.turn]}.{turn.roll}"
        for position, turn in zip(record.positions, record.turns, strict=False)
        if turn.roll and position.turn in whose and position.rolls() == FACES and not is_set_up(record)
    )


def result_tally(record: Record, seat: Seat, helped: bool) -> Tally:
    """A game alone against bots counts against the strongest, as soon as the player is out."""
    bots = bot_levels(record)
    rivals = [rival for level in bots.values() if (rival := rival_of(level))]
    alone = set(record.start.seats) - set(bots) == {seat}
    over = record.finished or seat not in record.position.seats
    if is_set_up(record) or not (alone and rivals and over):
        return {}
    names = ["played", "helped" if helped else "won"] if record.winner is seat else ["played"]
    return {f"{name}.{max(rivals, key=RIVALS.index)}": 1 for name in names}


def judged_tally(judged: Sequence[Judged], seat: Seat) -> Tally:
    """Decisions, luck and the cost of each idea, with what is exact apart from what is estimated."""
    tally: dict[str, float] = defaultdict(float)
    for kind in ("exact", "estimated"):
        turns = [it for it in judged if it.reviewed.exact == (kind == "exact")]
        if losses := [it.reviewed.loss for it in turns if it.step.counts and is_real(it.reviewed)]:
            tally.update(decision_sums(losses, kind))
        for it in turns:
            luck = chance_gained(seat, it.reviewed.before, it.reviewed.rolled)
            tally[f"luck.{kind}.rolls"] += 1
            tally[f"luck.{kind}.sum"] += luck
            tally[f"luck.{kind}.squares"] += luck**2
            if it.idea:
                tally[f"cost.{kind}.{it.idea}"] += it.reviewed.loss
                tally[f"missed.{kind}.{it.idea}"] += 1
    return dict(tally)


def decision_sums(losses: Sequence[float], kind: str) -> Tally:
    """The squares are of one game's sums, since its decisions are not independent."""
    count, loss = len(losses), sum(losses)
    sums = {"games": 1, "decisions": count, "loss": loss}
    sums |= {"decisions2": count**2, "loss2": loss**2, "product": count * loss}
    return {f"{kind}.{name}": value for name, value in sums.items()}


def added(tallies: Iterable[Tally]) -> Tally:
    total: dict[str, float] = defaultdict(float)
    for tally in tallies:
        for name, value in tally.items():
            total[name] += value
    return dict(total)
