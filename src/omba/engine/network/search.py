"""Expectimax over the network, in which each seat looks after its own chance. Likelier lines are searched deeper."""

from omba.engine.kernels.compiling import Ints, kernel
from omba.engine.kernels.height_maps import REACHES
from omba.engine.kernels.packing import pack
from omba.engine.kernels.state import is_in, seat_count, turn
from omba.engine.network.graph import EDGES, NODES, Graph, back_up, begin, expand, new_graph, set_shares
from omba.engine.network.layers import Activity, Network, new_activity
from omba.engine.network.weights import shipped_network
from omba.game import Position, Seat
from omba.game.seat import SEATS

# How far behind the best a move can seem and still be looked into. The root's moves all want a fair rating.
_DOUBT, _ROOT_DOUBT = 0.025, 0.08
# A leaf matters less in a duel, which the network judges best, and once the mover is out.
_DUEL_INTEREST, _OUT_INTEREST = 0.15, 0.2
_WIDENING = 0.6
_LEAST_WEIGHT = 1e-8


def search(position: Position, moves: int) -> dict[int, dict[Seat, float]]:
    """Each seat's chance after each of the mover's actions, on any face. It tries so many moves, so it repeats."""
    graph = new_graph(moves)
    _grow(REACHES, shipped_network(), new_activity(), graph, *pack(position), moves)
    return {
        int(edge["action"]): {
            seat: float(graph.nodes[edge["node"]]["chances"][SEATS.index(seat)]) for seat in position.seats
        }
        for edge in graph.edges[: graph.nodes[0]["edges"]]
    }


@kernel
def _grow(
    reaches: Ints, network: Network, activity: Activity, graph: Graph, board: int, status: int, limit: int
) -> None:
    """Expand every leaf above a weight, back the values up, lower that weight, and go round again.

    Play has cycles. Weight that flows to an earlier node waits there for the next round, and so do values.
    """
    nodes, used = graph.nodes, graph.used
    begin(reaches, network, activity, graph, board, status)
    threshold = 0.1
    while used[EDGES] < limit and threshold > _LEAST_WEIGHT:
        nodes[0].weight += 1
        index = 0
        while index < used[NODES] and used[EDGES] < limit:
            node = nodes[index]
            if node.edges == 0 and node.weight * _interest(node.status, turn(status)) >= threshold:
                expand(reaches, network, activity, graph, index)
            if node.edges:
                set_shares(graph, index, _DOUBT if index else _ROOT_DOUBT)
                for edge in range(node.first, node.first + node.edges):
                    nodes[graph.edges[edge].node].weight += node.weight * graph.edges[edge].share
            node.weight = 0
            index += 1
        for index in range(used[NODES] - 1, -1, -1):
            if nodes[index].edges:
                back_up(graph, index)
        threshold *= _WIDENING


@kernel
def _interest(status: int, mover: int) -> float:
    seats = seat_count(status)
    return (seats > 1) * (_DUEL_INTEREST if seats == 2 else 1.0) * (1.0 if is_in(status, mover) else _OUT_INTEREST)
