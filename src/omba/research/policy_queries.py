"""Asking a policy or a bot what it would do in a duel's decisions, and checking the answers."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from omba.engine.kernels.compiling import Ints
from omba.engine.kernels.height_maps import FACES
from omba.engine.kernels.packing import unpack
from omba.game import Move, OmbaError, Position
from omba.game.checks import shown
from omba.research.batch_kernels import Flags, Fractions
from omba.research.duel_graph import Graph
from omba.research.encoding import ACTIONS, OBSERVATION_SIZE, Bytes, action_of
from omba.research.episode import refusal
from omba.research.observing import PARTS, observe_all

BatchPolicy = Callable[[Bytes, Flags], ArrayLike]
"""From observations and masks to an action for each row, or to a probability for each row and action."""
Choose = Callable[[Position, int], Move | str | None]

_ROWS = 4096
_ROUNDING = 1e-2
"""Wide enough for the sum of half-precision numbers."""
_NEGLIGIBLE = 1e-6


@runtime_checkable
class Chooser(Protocol):
    def choose(self, position: Position, roll: int, /) -> Move | str | None: ...


def ask_policy(graph: Graph, policy: BatchPolicy, decisions: Ints) -> Fractions:
    """Each move's share of its decision. Those of the decisions not asked about are 1."""
    shares = np.ones(len(graph.actions))
    for first in range(0, len(decisions), _ROWS):
        some = decisions[first : first + _ROWS]
        counts = graph.bounds[some + 1] - graph.bounds[some]
        rows = np.arange(len(some)).repeat(counts)
        moves = (graph.bounds[some] - counts.cumsum() + counts)[rows] + np.arange(len(rows))
        masks = np.zeros((len(some), ACTIONS), np.bool_)
        masks[rows, graph.actions[moves]] = True
        given = _probabilities(graph, some, masks, policy(_observations(graph, some), masks.copy()))
        legal = given[rows, graph.actions[moves]].astype(float)
        shares[moves] = legal / np.bincount(rows, legal)[rows]
    return shares


def ask_bot(graph: Graph, choose: Choose, decisions: Ints) -> Ints:
    """The move that a bot chooses in each decision. They are ascending, and may repeat."""
    bounds, actions, chosen = graph.bounds.data, graph.actions.tobytes(), []
    index, position = 0, graph.start
    for decision in decisions.tolist():
        if decision // FACES != index:
            index, (position, _) = decision // FACES, _described(graph, decision)
        roll = 1 + decision % FACES
        action = action_of(choose(position, roll))
        move = actions.find(action, bounds[decision], bounds[decision + 1])
        if move < 0:
            raise refusal(position, roll, action)
        chosen.append(move)
    return np.array(chosen, np.int64)


def _described(graph: Graph, decision: int) -> tuple[Position, int]:
    board, status = graph.words[decision // FACES].tolist()
    return unpack(board, status, graph.start), 1 + int(decision) % FACES


def _observations(graph: Graph, decisions: Ints) -> Bytes:
    boards, statuses = graph.words[decisions // FACES].T.copy()
    parts = np.empty((PARTS, len(decisions)), np.int64)
    observations = np.empty((len(decisions), OBSERVATION_SIZE), np.int8)
    observe_all(boards, statuses, 1 + decisions % FACES, graph.start.cubes, parts, observations)
    return observations


def _probabilities(graph: Graph, decisions: Ints, masks: Flags, answer: ArrayLike) -> Fractions:
    """A policy's answer as a probability for each row and action, provided that it is a legal one."""
    expected = f"The policy must return whole numbers of shape ({len(masks)},) or probabilities of shape {masks.shape}"
    try:
        given = np.asarray(answer)
    except ValueError:
        raise OmbaError(f"{expected}, not {shown(answer)}.") from None
    if given.shape == (len(masks),) and given.dtype.kind in "iu":
        for row in np.flatnonzero((given < 0) | (given >= ACTIONS)):
            raise refusal(*_described(graph, decisions[row]), int(given[row]))
        given = np.eye(ACTIONS, dtype=np.float32)[given]
    if given.shape != masks.shape or given.dtype.kind not in "fiub":
        raise OmbaError(f"{expected}, not {given.dtype} of shape {given.shape}.")
    sums = given.sum(axis=1)
    if not (given.min() >= 0 and abs(sums - 1.0).max() <= _ROUNDING):
        row = np.argmin((given >= 0).all(axis=1) & (abs(sums - 1.0) <= _ROUNDING))
        position, roll = _described(graph, decisions[row])
        raise OmbaError(
            f"The policy's probabilities must sum to 1, with none below 0. In '{position}' with a roll of {roll}, "
            f"they sum to {sums[row]:g} and the least is {given[row].min():g}."
        )
    illegal = (given > _NEGLIGIBLE) & ~masks
    if illegal.any():
        row, action = np.argwhere(illegal)[0]
        raise refusal(*_described(graph, decisions[row]), int(action))
    return given
