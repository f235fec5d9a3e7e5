"""Who meets whom, checked against every other way of pairing."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from omba.events.event import MAX_PLAYERS
from omba.events.pairing import pair


def every_way(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in every_way([each for each in players[1:] if each != other]):
            yield [(players[0], other), *rest]


def tournament(size, rounds, chance):
    points, earlier = {f"p{number}": 0 for number in range(size)}, []
    for number in range(rounds):
        pairs = pair(points, earlier, rounds - number - 1, chance)
        assert Counter(who for both in pairs for who in both) == Counter([*points, *[None] * (size % 2)])
        earlier += pairs
        for winner in filter(None, (chance.choice(both) for both in pairs * 2)):
            points[winner] += 1
    return earlier


@given(st.lists(st.integers(0, 200), min_size=1, max_size=8), st.data())
def test_no_other_pairing_has_fewer_repeats_or_closer_points(scores, data):
    points = {f"p{number}": score for number, score in enumerate(scores)}
    known = st.sampled_from([*points, None, "removed"])
    earlier = data.draw(st.lists(st.lists(known, min_size=2, max_size=2, unique=True).map(tuple), max_size=30))
    met, level = Counter(map(frozenset, earlier)), {**points, None: min(scores) - 1}

    def faults(pairs):
        return (
            sum(met[frozenset(both)] for both in pairs if None in both),
            sum(met[frozenset(both)] for both in pairs),
            sum((level[first] - level[second]) ** 2 for first, second in pairs),
        )

    best = min(map(faults, every_way([*points, *[None] * (len(points) % 2)])))
    assert faults(pair(points, earlier, 0, Random(0))) == best


@pytest.mark.parametrize(
    "size", [*range(2, 10), *(pytest.param(size, marks=pytest.mark.slow) for size in (10, 11, 12))]
)
def test_a_small_field_can_play_all_against_all(size):
    for seed in range(8):
        met = tournament(size, size - 1 + size % 2, Random(seed))
        assert len(set(map(frozenset, met))) == len(met)


def test_the_largest_field_has_no_repeat():
    met = tournament(MAX_PLAYERS - 1, 5, Random(1))
    assert len(set(map(frozenset, met))) == len(met) == 5 * MAX_PLAYERS // 2


def test_a_leader_who_has_met_all_who_are_near_meets_someone_far_below():
    points = {f"p{number}": 60 - number for number in range(60)}
    assert ("p0", "p59") in pair(points, [("p0", f"p{number}") for number in range(1, 59)], 0, Random(0))
