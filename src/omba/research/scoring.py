"""How well a policy plays the duel, worked out over every position rather than from sampled games."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from omba.engine.duel.layout import Words
from omba.engine.kernels.compiling import Ints
from omba.engine.kernels.height_maps import FACES
from omba.game import TURN_LIMIT, Move, OmbaError, Position
from omba.game.checks import shown
from omba.research.batch_kernels import Fractions
from omba.research.duel_graph import MOST_CUBES, Graph, advance, graph_of
from omba.research.policy_queries import Choose, Chooser, ask_bot, ask_policy

__all__ = ["Score", "score"]

_UNFINISHED = 1e-8
"""Games are followed until the chance that one is still going is this small."""
_GAMES_OF_ASKING = 10_000


@dataclass(frozen=True, slots=True)
class Score:
    """Against perfect play, which picks evenly among equally good moves."""

    first: float
    """The chance of winning as South, who moves first."""
    second: float
    """The chance of winning as North."""
    given_away: float
    """The mean chance lost in a decision, against its best move, over the decisions that those games bring."""
    decisions: float
    """The mean number of its turns in a game that have more than one move."""


class _Outcome(NamedTuple):
    wins: list[float]
    """Moving first, and second."""
    visits: Fractions
    """By decision, how often the policy meets it in one game from each seat."""


def score(
    policy: Chooser | Callable[..., Any], cubes: int = 3, reroll: bool = False, any_entrance: bool = False
) -> Score:
    """Score a bot, or a function from a batch of observations and masks to actions or probabilities."""
    start = Position.start(2, cubes, reroll, any_entrance)
    if start.cubes > MOST_CUBES:
        raise OmbaError(f"A policy can be scored with 1 to {MOST_CUBES} cubes, not {start.cubes}.")
    if isinstance(policy, type):
        policy = policy()
    if not isinstance(policy, Chooser) and not callable(policy):
        raise OmbaError(f"The policy must be a function or have a `choose` method, not {shown(policy)}.")
    graph = graph_of(start)
    counts = np.diff(graph.bounds)
    choices = np.flatnonzero(counts > 1)
    shares = (
        _bot_shares(graph, policy.choose, choices)
        if isinstance(policy, Chooser)
        else _function_shares(graph, policy, choices)
    )
    (first, second), visits = _evaluate(graph, shares)
    lost, decisions = float((visits.repeat(counts) * shares * graph.losses).sum()), float(visits[choices].sum())
    return Score(first, second, lost / decisions, decisions / 2)


def _function_shares(graph: Graph, function: Callable[..., Any], choices: Ints) -> Fractions:
    """Both kinds of function take two arguments. One that fails on a batch is a bot if it wanted a position."""
    try:
        return ask_policy(graph, function, choices)
    except Exception as error:
        wants_position = isinstance(error, AttributeError) and hasattr(Position, error.name or "")
        if not (wants_position or _gives_a_move(function, graph.start)):
            raise
    return _bot_shares(graph, function, choices)


def _gives_a_move(function: Callable[..., Any], start: Position) -> bool:
    try:
        return isinstance(function(start, 3), Move | str)
    except Exception:  # noqa: BLE001 - then its failure on the batch is the one to show.
        return False


def _bot_shares(graph: Graph, choose: Choose, choices: Ints) -> Fractions:
    """A bot may choose at random, so after one answer to every decision, the common ones are asked many times more."""
    chosen = ask_bot(graph, choose, choices)
    repeats = (_GAMES_OF_ASKING * _evaluate(graph, _shares(graph, chosen)).visits[choices]).astype(np.int64)
    return _shares(graph, np.concatenate([chosen, ask_bot(graph, choose, choices.repeat(repeats))]))


def _shares(graph: Graph, chosen: Ints) -> Fractions:
    """How often each move was chosen in its decision, or 1 where there was nothing to ask."""
    tallies = np.bincount(chosen, minlength=len(graph.actions))
    asked = np.diff(np.append(0, tallies.cumsum())[graph.bounds]).repeat(np.diff(graph.bounds))
    return np.where(asked > 0, tallies / np.maximum(asked, 1), 1)


def _played(graph: Graph, shares: Fractions) -> tuple[Ints, Words, Fractions]:
    """The bounds by position, targets and shares of just the moves that are ever played."""
    moves = np.flatnonzero(shares > 0)
    return np.searchsorted(moves, graph.bounds[::FACES]), graph.targets[moves], shares[moves]


def _evaluate(graph: Graph, shares: Fractions) -> _Outcome:
    """Follow all games at once, as the chance of being in each position after each turn."""
    wins, visits = [0.0, 0.0], np.zeros(len(graph.words))
    own_moves, perfect_moves = _played(graph, shares), _played(graph, graph.perfect)
    for player in range(2):
        chances = np.zeros_like(visits)
        chances[0] = 1
        for turn in range(TURN_LIMIT):
            own, after = turn % 2 == player, np.zeros_like(visits)
            if own:
                visits += chances
            else:
                wins[player] += float((chances * graph.out_chances).sum())
            advance(chances, graph.face_chances, *(own_moves if own else perfect_moves), after)
            chances = after
            if chances.sum() < _UNFINISHED:
                break
    return _Outcome(wins, (visits * graph.face_chances).repeat(FACES))
