"""Expectimax over the network, in which each seat looks after its own chance. Likelier lines are searched deeper."""

from omba.engine.kernels.compiling import Ints, kernel
from omba.engine.kernels.packing import pack
from omba.engine.kernels.skyline import REACHES
from omba.engine.kernels.state import seat_count
from omba.engine.network.layers import Activity, Network, new_activity
from omba.engine.network.tree import Tree, back_up, expand, new_tree, spread
from omba.engine.network.weights import shipped_network
from omba.game import Position, Seat
from omba.game.seat import SEATS

# How far behind the best a move can seem and still be looked into. The root's moves all want a fair rating.
_DOUBT, _ROOT_DOUBT = 0.025, 0.08
_WIDENING = 0.6
_LEAST_WEIGHT = 1e-7


def search(position: Position, nodes: int) -> dict[int, dict[Seat, float]]:
    """Each seat's chance after each of the mover's actions, on any face. `nodes` bounds the work, so it repeats."""
    tree = new_tree(nodes)
    tree.nodes[0]["board"], tree.nodes[0]["status"] = pack(position)
    _grow(REACHES, shipped_network(), new_activity(), tree, nodes)
    return {
        int(child["action"]): {seat: float(child["chances"][SEATS.index(seat)]) for seat in position.seats}
        for child in tree.nodes[1 : 1 + tree.nodes[0]["children"]]
    }


@kernel
def _grow(reaches: Ints, network: Network, activity: Activity, tree: Tree, limit: int) -> None:
    """Expand every leaf above a weight, back the values up, lower that weight, and go round again."""
    nodes = tree.nodes
    nodes[0].children, nodes[0].weight = 0, 1
    size, threshold = 1, 0.1
    while size <= limit and threshold > _LEAST_WEIGHT:
        index = 0
        while index < size and size <= limit:
            node = nodes[index]
            if node.children == 0 and node.weight >= threshold and seat_count(node.status) > 1:
                size = expand(reaches, network, activity, tree, index, size)
            if node.children:
                spread(tree, index, _DOUBT if index else _ROOT_DOUBT)
                for child in range(node.first, node.first + node.children):
                    nodes[child].weight = node.weight * nodes[child].share
            index += 1
        for index in range(size - 1, 0, -1):
            if nodes[index].children:
                back_up(tree, index)
        threshold *= _WIDENING
