"""What a player's tallies say, and how surely."""

from collections.abc import Mapping
from math import sqrt
from typing import Literal

from omba.coach.ideas import IDEAS
from omba.coach.measure import Tally, added
from omba.coach.stars import STAR_LIMITS
from omba.engine.bots import RIVALS
from omba.game.limits import FACES
from omba.typed import TypedDict

RIVAL_FIGURES = {"pip": 0.0972, "gilda": 0.0706, "otto": 0.05, "bruno": 0.0287, "inka": 0.0112, "mora": 0.0}
"""Given away for each exact real decision, in standard duels against Bruno. From benchmarks/measure.py."""

FEWEST_DECISIONS = 30
FEWEST_GAMES = 5
RECENT_GAMES = 30
MOST_PERIODS = 12

_Z = 1.96
_UNSEEN_MISTAKE = 0.15
_UNEVEN = 15.09
"""Fair dice exceed this chi-squared, of five degrees of freedom, once in a hundred."""

Kind = Literal["exact", "estimated"]
KINDS: tuple[Kind, ...] = ("exact", "estimated")


class Figure(TypedDict):
    """Chance given away for each real decision, with its 95% interval."""

    mean: float
    low: float
    high: float
    decisions: int
    games: int


class Period(TypedDict):
    until: str
    figure: Figure


class Luck(TypedDict):
    """What the mean roll, anyone's, did to the player's chance. Fair dice stay `within` that of 0, 19 times in 20."""

    mean: float
    within: float
    rolls: int
    verdict: Literal["good", "bad", "even"]


class Measure(TypedDict):
    """`recent` is of the latest `decisions` and `games`, unless they are too few. `change` is from the rest."""

    kind: Kind
    recent: Figure | None
    decisions: int
    games: int
    change: Literal["better", "worse", "unclear"] | None
    periods: list[Period]
    like: str | None
    rivals_passed: int
    rivals: dict[str, float]
    luck: Luck | None


class Rolls(TypedDict):
    """How often each face came. `even` is null with too few rolls to tell."""

    who: Literal["own", "bots"]
    faces: list[int]
    even: bool | None


class Result(TypedDict):
    """Wins that were `helped` by a hint, an undo or a second look are not among those `won`."""

    played: int
    won: int
    helped: int


class Habit(TypedDict):
    """`share` is its part of all that the player's mistakes cost."""

    idea: str
    mistakes: int
    share: float
    exact: bool


class Progress(TypedDict):
    """`stars` has how near recent play is to each rival's two stars for good play, from 0 to 1, if that is known."""

    measures: list[Measure]
    rolls: list[Rolls]
    results: dict[str, Result]
    habit: Habit | None
    stars: dict[str, list[float]]


def progress(total: Tally, days: Mapping[str, Tally]) -> Progress:
    """Of `days`, only the names that begin with a kind are read."""
    measures = [_measure(kind, total, days) for kind in KINDS if kind == "exact" or total.get(f"luck.{kind}.rolls")]
    return {
        "measures": measures,
        "rolls": [_rolls("own", total), _rolls("bots", total)],
        "results": {rival: _result(rival, total) for rival in RIVALS},
        "habit": _habit("exact", total) or _habit("estimated", total),
        "stars": _star_nearness(recent["mean"]) if (recent := measures[0]["recent"]) else {},
    }


def _star_nearness(given_away: float) -> dict[str, list[float]]:
    return {rival: [limit / max(given_away, limit) for limit in limits] for rival, limits in STAR_LIMITS.items()}


def figure(tally: Tally, kind: Kind = "exact") -> Figure | None:
    """A ratio of sums, whose variance is taken between games.

    Most decisions cost nothing and a few cost much, so the interval is a gamma's and not a normal's. As in Fay and
    Feuer (1997), its top allows for one more mistake than was seen: a flawless week does not prove a flawless player.
    """
    if not _is_enough(tally, kind):
        return None
    games, count, loss, count2, loss2, product = (
        max(tally.get(f"{kind}.{name}", 0), 0)
        for name in ("games", "decisions", "loss", "decisions2", "loss2", "product")
    )
    mean = loss / count
    student = 1 + 1.25 / (games - 2)  # Student's t over z, to within 1% from five games on.
    variance = max(loss2 - 2 * mean * product + mean**2 * count2, 0) * games / (games - 1) * student**2
    low = _gamma_quantile(loss, variance, -_Z) if loss > 1e-9 else 0.0
    high = _gamma_quantile(loss + _UNSEEN_MISTAKE, variance + _UNSEEN_MISTAKE**2, _Z)
    return {"mean": mean, "low": low / count, "high": high / count, "decisions": round(count), "games": round(games)}


def _gamma_quantile(mean: float, variance: float, z: float) -> float:
    """By Wilson and Hilferty's cube root."""
    spread = variance / mean**2 / 9
    return mean * max(1 - spread + z * sqrt(spread), 0) ** 3


def _is_enough(tally: Tally, kind: Kind) -> bool:
    return tally.get(f"{kind}.decisions", 0) >= FEWEST_DECISIONS and tally.get(f"{kind}.games", 0) >= FEWEST_GAMES


def _spans(days: Mapping[str, Tally], kind: Kind, games: float) -> list[tuple[str, Tally]]:
    """Runs of whole days with that many games and a figure, the latest first, and then what is left over."""
    spans: list[tuple[str, Tally]] = []
    until, gathered = "", added([])
    for day in sorted(days, reverse=True):
        if days[day].get(f"{kind}.games", 0) >= 1:
            until, gathered = until or day, added([gathered, days[day]])
            if gathered[f"{kind}.games"] >= games and _is_enough(gathered, kind):
                spans.append((until, gathered))
                until, gathered = "", {}
    return [*spans, (until, gathered)]


def _measure(kind: Kind, total: Tally, days: Mapping[str, Tally]) -> Measure:
    latest, *earlier = (tally for _, tally in _spans(days, kind, RECENT_GAMES))
    recent, before = figure(latest, kind), figure(added(earlier), kind)
    change: Literal["better", "worse", "unclear"] | None = None
    if recent and before:
        better, worse = recent["high"] < before["low"], recent["low"] > before["high"]
        change = "better" if better else "worse" if worse else "unclear"
    spans = _spans(days, kind, total.get(f"{kind}.games", 0) / MOST_PERIODS)
    rivals = RIVAL_FIGURES if kind == "exact" else {}
    return {
        "kind": kind,
        "recent": recent,
        "decisions": round(latest.get(f"{kind}.decisions", 0)),
        "games": round(latest.get(f"{kind}.games", 0)),
        "change": change,
        "periods": [{"until": day, "figure": it} for day, tally in reversed(spans) if (it := figure(tally, kind))],
        "like": min(rivals, key=lambda rival: abs(rivals[rival] - recent["mean"])) if recent and rivals else None,
        "rivals_passed": sum(recent["mean"] < theirs for theirs in rivals.values()) if recent else 0,
        "rivals": rivals,
        "luck": _luck(kind, total),
    }


def _luck(kind: Kind, total: Tally) -> Luck | None:
    """Each roll's luck has a mean of 0 whatever came before, so the squares add up to the variance."""
    rolls, luck, squares = (total.get(f"luck.{kind}.{name}", 0) for name in ("rolls", "sum", "squares"))
    if rolls < FEWEST_DECISIONS:
        return None
    within = _Z * sqrt(max(squares, 0))
    return {
        "mean": luck / rolls,
        "within": within / rolls,
        "rolls": round(rolls),
        "verdict": "good" if luck > within else "bad" if luck < -within else "even",
    }


def _rolls(who: Literal["own", "bots"], total: Tally) -> Rolls:
    faces = [round(total.get(f"rolls.{who}.{face}", 0)) for face in FACES]
    fair = sum(faces) / len(FACES)
    even = sum((count - fair) ** 2 / fair for count in faces) < _UNEVEN if fair >= 5 else None
    return {"who": who, "faces": faces, "even": even}


def _result(rival: str, total: Tally) -> Result:
    played, won, helped = (round(total.get(f"{name}.{rival}", 0)) for name in ("played", "won", "helped"))
    return {"played": played, "won": won, "helped": helped}


def _habit(kind: Kind, total: Tally) -> Habit | None:
    """A habit takes more than one mistake."""
    costs = {idea: cost for idea in IDEAS if (cost := total.get(f"cost.{kind}.{idea}", 0)) > 0}
    counts = {idea: count for idea in costs if (count := round(total.get(f"missed.{kind}.{idea}", 0))) > 1}
    if not counts:
        return None
    idea = max(counts, key=costs.__getitem__)
    return {
        "idea": idea,
        "mistakes": counts[idea],
        "share": costs[idea] / sum(costs.values()),
        "exact": kind == "exact",
    }
