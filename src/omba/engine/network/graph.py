"""Positions before the roll, each held once however play reaches it. An edge is a move on any face, or going out."""

from typing import NamedTuple

import numpy as np

from omba.engine.kernels.compiling import Ints, kernel
from omba.engine.kernels.height_maps import FACES
from omba.engine.kernels.state import SEATS, is_in, list_actions, play, seat_count, turn
from omba.engine.network.layers import Activity, Network, forward
from omba.engine.numbering import ACTIONS

# With three or four seats in, a tiny change in one seat's chance can decide which rival it harms. Mixing moves that are
# nearly equal keeps the rivals' chances from jumping with it. In a duel there is no such choice.
_MIXING, _DUEL_MIXING = 0.01, 0.002
_SCATTER = 0x2545F4914F6CDD1D

_NODE = np.dtype(
    [
        ("board", np.int64),
        ("status", np.int64),
        ("chances", np.float32, SEATS),
        ("weight", np.float32),  # how likely the search thinks it that the root leads here
        ("first", np.int32),  # its edges stand together
        ("edges", np.int32),
    ],
    align=True,
)
_EDGE = np.dtype(
    [
        ("node", np.int32),
        ("share", np.float32),  # how likely play is to go this way, as last spread
        ("action", np.int8),
        ("faces", np.int8),  # those that allow the action, face 1 in the lowest bit
    ],
    align=True,
)

# What `used` counts.
NODES, EDGES = range(2)


class Graph(NamedTuple):
    nodes: np.ndarray
    edges: np.ndarray
    used: Ints
    slots: np.ndarray
    """A hash table of the nodes' numbers, from 1."""
    actions: Ints
    faces: Ints
    odds: np.ndarray
    totals: np.ndarray


def new_graph(size: int) -> Graph:
    """Room for `size` edges, and for those of one more node."""
    room = size + ACTIONS
    nodes, edges, slots = np.empty(room, _NODE), np.empty(room, _EDGE), np.empty(2 << room.bit_length(), np.int32)
    actions, faces = np.zeros((2, ACTIONS), np.int64)
    return Graph(nodes, edges, np.zeros(2, np.int64), slots, actions, faces, np.zeros(ACTIONS), np.zeros(FACES))


@kernel
def begin(reaches: Ints, network: Network, activity: Activity, graph: Graph, board: int, status: int) -> None:
    """Start afresh, with one position as node 0, and its edges."""
    graph.used[NODES] = graph.used[EDGES] = 0
    for slot in range(len(graph.slots)):
        graph.slots[slot] = 0
    expand(reaches, network, activity, graph, _node_of(reaches, network, activity, graph, board, status))


@kernel
def expand(reaches: Ints, network: Network, activity: Activity, graph: Graph, parent: int) -> None:
    """Give a leaf its edges."""
    node = graph.nodes[parent]
    node.first = graph.used[EDGES]
    node.edges = list_actions(reaches, node.board, node.status, graph.actions, graph.faces)
    graph.used[EDGES] += node.edges
    for index in range(node.edges):
        edge = graph.edges[node.first + index]
        edge.action, edge.faces = graph.actions[index], graph.faces[index]
        board, status = play(node.board, node.status, graph.actions[index])
        edge.node = _node_of(reaches, network, activity, graph, board, status)


@kernel
def _node_of(reaches: Ints, network: Network, activity: Activity, graph: Graph, board: int, status: int) -> int:
    """A position's number. One that is new becomes a leaf, as the network values it."""
    nodes, slots = graph.nodes, graph.slots
    slot = ((board ^ board >> 31) + status * _SCATTER) * _SCATTER >> 32 & len(slots) - 1
    while slots[slot]:
        number = int(slots[slot]) - 1
        if nodes[number].board == board and nodes[number].status == status:
            return number
        slot = slot + 1 & len(slots) - 1

    number = int(graph.used[NODES])
    slots[slot] = graph.used[NODES] = number + 1
    node = nodes[number]
    node.board, node.status, node.weight, node.edges = board, status, 0, 0
    if seat_count(status) > 1:
        forward(reaches, network, activity, board, status)
    else:
        activity.output[0] = 1
    role = 0
    for step in range(SEATS):
        seat = turn(status) + step & 3
        node.chances[seat] = activity.output[role] if is_in(status, seat) else 0
        role += is_in(status, seat)
    return number


@kernel
def set_shares(graph: Graph, parent: int, temperature: float) -> None:
    """Set each edge's share: a fair roll, then a softmax over the mover's own chance among that face's moves."""
    node, odds, totals = graph.nodes[parent], graph.odds, graph.totals
    for lane in range(FACES):
        totals[lane] = 0
    for index in range(node.edges):
        edge = graph.edges[node.first + index]
        odds[index] = np.exp((graph.nodes[edge.node].chances[turn(node.status)] - 0.5) / temperature)
        for lane in range(FACES):
            totals[lane] += odds[index] * (edge.faces >> lane & 1)
    standing = 0
    for lane in range(FACES):
        if totals[lane]:
            totals[lane] = 1 / totals[lane]
            standing += 1
    for index in range(node.edges):
        edge, share = graph.edges[node.first + index], 0.0
        for lane in range(FACES):
            share += totals[lane] * (edge.faces >> lane & 1)
        edge.share = share * odds[index] / standing


@kernel
def back_up(graph: Graph, parent: int) -> None:
    """Work out a node's chances from those that it leads to, with the mover looking after their own."""
    node = graph.nodes[parent]
    set_shares(graph, parent, _MIXING if seat_count(node.status) > 2 else _DUEL_MIXING)
    for seat in range(SEATS):
        chance = 0.0
        for index in range(node.first, node.first + node.edges):
            chance += graph.edges[index].share * graph.nodes[graph.edges[index].node].chances[seat]
        node.chances[seat] = chance
