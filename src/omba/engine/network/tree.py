"""A tree of positions before the roll. A node's children are its moves on any face, and perhaps going out."""

from typing import NamedTuple

import numpy as np

from omba.engine.kernels.compiling import Ints, kernel
from omba.engine.kernels.skyline import FACES, SQUARES, faces_to
from omba.engine.kernels.state import (
    MOST_MOVES,
    ORIGINS,
    SEATS,
    go_out,
    is_in,
    mover_reaches,
    play,
    seat_count,
    standing_faces,
    turn,
)
from omba.engine.network.layers import Activity, Network, forward
from omba.engine.numbering import OUT

# With three or four seats in, a tiny change in one seat's chance can decide which rival it harms. Mixing moves that are
# nearly equal keeps the rivals' chances from jumping with it. In a duel there is no such choice.
_MIXING, _DUEL_MIXING = 0.01, 0.002

_NODE = np.dtype(
    [
        ("board", np.int64),
        ("status", np.int64),
        ("chances", np.float32, SEATS),
        ("share", np.float32),  # how likely its parent is to lead here, as last spread
        ("weight", np.float32),  # how likely the search thinks it that the root leads here
        ("first", np.int32),  # its children stand together, after it
        ("children", np.int8),
        ("action", np.int8),
        ("faces", np.int8),  # those that allow the action, face 1 in the lowest bit
    ],
    align=True,
)


class Tree(NamedTuple):
    nodes: np.ndarray
    by_origin: Ints
    odds: np.ndarray
    totals: np.ndarray


def new_tree(size: int) -> Tree:
    """Room for `size` nodes, and for the children of one more."""
    nodes = np.empty(size + MOST_MOVES + 1, _NODE)
    return Tree(nodes, np.zeros(ORIGINS, np.int64), np.zeros(MOST_MOVES + 1), np.zeros(FACES))


@kernel
def expand(reaches: Ints, network: Network, activity: Activity, tree: Tree, parent: int, size: int) -> int:
    """Give a leaf its children, as the network values them. Takes the tree's size, and returns the new one."""
    nodes, node = tree.nodes, tree.nodes[parent]
    without_move = standing_faces(node.status, mover_reaches(reaches, node.board, node.status, tree.by_origin))
    node.first = size
    for origin in range(ORIGINS):
        for end in range(SQUARES if tree.by_origin[origin] else 0):
            faces = faces_to(tree.by_origin[origin], end)
            if faces:
                child = nodes[size]
                child.action, child.faces = SQUARES * origin + end, faces
                child.board, child.status = play(node.board, node.status, SQUARES * origin + end)
                without_move &= ~faces
                size += 1
    if without_move:
        child = nodes[size]
        child.action, child.faces, child.board, child.status = OUT, without_move, node.board, go_out(node.status)
        size += 1
    node.children = size - node.first

    for index in range(node.first, size):
        child = nodes[index]
        child.children = 0
        if seat_count(child.status) > 1:
            forward(reaches, network, activity, child.board, child.status)
        else:
            activity.output[0] = 1
        role = 0
        for step in range(SEATS):
            seat = turn(child.status) + step & 3
            child.chances[seat] = activity.output[role] if is_in(child.status, seat) else 0
            role += is_in(child.status, seat)
    return size


@kernel
def spread(tree: Tree, parent: int, temperature: float) -> None:
    """Set each child's share: a fair roll, then a softmax over the mover's own chance among that face's moves."""
    nodes, _, odds, totals = tree
    node = nodes[parent]
    for lane in range(FACES):
        totals[lane] = 0
    for index in range(node.children):
        child = nodes[node.first + index]
        odds[index] = np.exp((child.chances[turn(node.status)] - 0.5) / temperature)
        for lane in range(FACES):
            totals[lane] += odds[index] * (child.faces >> lane & 1)
    standing = 0
    for lane in range(FACES):
        if totals[lane]:
            totals[lane] = 1 / totals[lane]
            standing += 1
    for index in range(node.children):
        child, share = nodes[node.first + index], 0.0
        for lane in range(FACES):
            share += totals[lane] * (child.faces >> lane & 1)
        child.share = share * odds[index] / standing


@kernel
def back_up(tree: Tree, parent: int) -> None:
    """Work out a node's chances from its children's, with the mover looking after their own."""
    node = tree.nodes[parent]
    spread(tree, parent, _MIXING if seat_count(node.status) > 2 else _DUEL_MIXING)
    for seat in range(SEATS):
        chance = 0.0
        for index in range(node.first, node.first + node.children):
            chance += tree.nodes[index].share * tree.nodes[index].chances[seat]
        node.chances[seat] = chance
