"""Who meets whom: a perfect matching of least cost, by Edmonds's blossom algorithm as NetworkX has it."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from itertools import combinations, islice
from random import Random

Pair = tuple[str | None, ...]
"""Two players. None is the rival, who makes an odd field even."""

_Edge = tuple[int, int]

_NEIGHBOURS = 6
_FEW_STRANGERS = 8
"""With this few opponents left to meet, pairing also checks that later rounds are possible."""
_ATTEMPTS = 40
_REPEAT = 10**8
"""Costs more than all of a round's differences in points."""
_REPEAT_WITH_RIVAL = 10**13
"""Costs more than all of a round's other repeats."""


def pair(points: Mapping[str, int], earlier: Iterable[Pair], rounds_after: int, chance: Random) -> list[Pair]:
    """A round's pairs, leaders first: as few repeated meetings as can be, and then points as close as can be."""
    ranked: list[str | None] = [*sorted(chance.sample(list(points), len(points)), key=lambda it: -points[it])]
    scores = sorted(points.values(), reverse=True)
    if len(ranked) % 2:
        ranked.append(None)
        scores.append(scores[-1] - 1)
    places = {player: place for place, player in enumerate(ranked)}
    met = Counter((min(both), max(both)) for both in ([places.get(it, -1) for it in each] for each in earlier))

    def cost(edge: _Edge) -> int:
        repeat = _REPEAT_WITH_RIVAL if ranked[edge[1]] is None else _REPEAT
        return met.get(edge, 0) * repeat + (scores[edge[0]] - scores[edge[1]]) ** 2

    size = len(ranked)
    edges = _among_neighbours(size, met, cost) or _cheapest(_all(size), cost)
    if not any(edge in met for edge in edges):
        edges = _without_dead_end(edges, {edge for edge in met if edge[0] >= 0}, rounds_after, cost, chance)
    return [(ranked[a], ranked[b]) for a, b in sorted(edges, key=lambda edge: (ranked[edge[1]] is None, edge))]


def _among_neighbours(size: int, met: Container[_Edge], cost: Callable[[_Edge], int]) -> list[_Edge] | None:
    """A large field is paired far sooner if each looks only at the nearest whom they have yet to meet."""
    reach = _NEIGHBOURS
    while 4 * reach < size:
        near: set[_Edge] = set()
        for place in range(size):
            above, below = ((a, place) for a in reversed(range(place))), ((place, b) for b in range(place + 1, size))
            for side in (above, below):
                near.update(islice((edge for edge in side if edge not in met), reach))
        if 2 * len(edges := _cheapest(sorted(near), cost)) == size:
            return edges
        reach *= 2
    return None


def _without_dead_end(
    best: list[_Edge], met: set[_Edge], rounds_after: int, cost: Callable[[_Edge], int], chance: Random
) -> list[_Edge]:
    """In a small field, a round can leave no way to play the later ones without a repeat. Then look for another."""
    size = 2 * len(best)
    strangers = size - 1 - max(Counter(place for edge in met for place in edge).values(), default=0)
    if strangers > _FEW_STRANGERS:
        return best
    fresh = set(_all(size)) - met
    edges = best
    for attempt in range(_ATTEMPTS):
        if _can_play(size, fresh - set(edges), min(rounds_after, strangers - 1), chance):
            return edges
        blurred = {edge: cost(edge) + chance.randrange(2 + attempt**2) for edge in sorted(fresh)}
        edges = _cheapest(blurred, blurred.__getitem__)
    return best


def _can_play(size: int, fresh: set[_Edge], rounds: int, chance: Random) -> bool:
    """Whether one try at random gets through that many rounds."""
    for _ in range(rounds):
        edges = _cheapest(chance.sample(sorted(fresh), len(fresh)), lambda _edge: 0)
        if 2 * len(edges) < size:
            return False
        fresh = fresh - set(edges)
    return True


def _all(size: int) -> Iterable[_Edge]:
    return combinations(range(size), 2)


def _cheapest(edges: Iterable[_Edge], cost: Callable[[_Edge], int]) -> list[_Edge]:
    """The cheapest of the largest sets of edges in which no player appears twice."""
    import networkx as nx  # Imported late, so that a server with no event starts without it.

    graph = nx.Graph()
    graph.add_weighted_edges_from((*edge, cost(edge)) for edge in edges)
    return [(min(edge), max(edge)) for edge in nx.min_weight_matching(graph)]
