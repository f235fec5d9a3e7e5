"""Moves as numbers, for the kernels and for research.

An **action** is 9 * origin + end, with a1 = 0 ... c3 = 8 and the reserve as origin 9. Action 90 is going out.
"""

from omba.game import Move
from omba.game.board import SQUARES
from omba.game.move import MOVES

_ENDS = _RESERVE = len(SQUARES)

MOVES_BY_ACTION = (*(move for origin in (*SQUARES, None) for move in MOVES[origin]), None)
ACTIONS = len(MOVES_BY_ACTION)
OUT = ACTIONS - 1


def action_number(move: Move | None) -> int:
    if move is None:
        return OUT
    return _ENDS * (_RESERVE if move.origin is None else move.origin) + move.end
