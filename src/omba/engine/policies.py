"""Ways to choose a move."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean

from omba.engine.analysis import analyse, searched_rating
from omba.game import FACES, Move, Position, Seat

Policy = Callable[[Position, int, Random], Move]
"""Chooses among the moves of a roll, of which there are several."""

Score = Callable[[Position, Seat], float]
"""How much a seat likes a position."""

BEGINNER_NOTICES = 2
BEGINNER_CARE = 0.5
SAFETY_IN_CUBES = 4
STRONG_MISJUDGES = 0.05
EQUALLY_GOOD = 1e-7


def uniform(position: Position, roll: int, random: Random) -> Move:
    """Any move, each as likely as the next."""
    return random.choice(position.moves(roll))


def greedy(position: Position, roll: int, random: Random) -> Move:
    """Keep the most safe faces, and leave the others the fewest."""
    return _best(position, roll, position.moves(roll), _lead(_safe_face_count), random)


def beginner(position: Position, roll: int, random: Random) -> Move:
    """Notice only a couple of the moves, and often play the first without comparing them."""
    noticed = random.sample(position.moves(roll), BEGINNER_NOTICES)
    if random.random() >= BEGINNER_CARE:
        return noticed[0]
    return _best(position, roll, noticed, _lead(_prospects), random)


def casual(position: Position, roll: int, random: Random) -> Move:
    """See every move, and weigh safety and free cubes for everyone, but foresee no reply."""
    return _best(position, roll, position.moves(roll), _lead(_prospects), random)


def strong(position: Position, roll: int, random: Random) -> Move:
    """Judge each move by the network's first impression, a little blurred: close calls go wrong, and traps work."""
    rate = searched_rating(position, nodes=1)
    return max(position.moves(roll), key=lambda move: random.gauss(rate(roll, move)[position.turn], STRONG_MISJUDGES))


def master(position: Position, roll: int, random: Random) -> Move:
    """Any of the best moves: by the solver where it can say, and otherwise by a deep search."""
    analysis = analyse(position, roll)
    enough = analysis.chances[position.turn] - EQUALLY_GOOD
    return random.choice([rated.move for rated in analysis.moves if rated.chances[position.turn] >= enough])


def _best(position: Position, roll: int, moves: Sequence[Move], score: Score, random: Random) -> Move:
    # Shuffled, so that ties favour no side of the board.
    shuffled = random.sample(moves, len(moves))
    return max(shuffled, key=lambda move: score(position.play(roll, move), position.turn))


def _lead(score: Score) -> Score:
    """A seat's score less the mean of its rivals'."""

    def lead(position: Position, seat: Seat) -> float:
        return score(position, seat) - fmean(score(position, rival) for rival in position.seats if rival != seat)

    return lead


def _safe_face_count(position: Position, seat: Seat) -> int:
    return len(position.safe_faces(seat))


def _prospects(position: Position, seat: Seat) -> float:
    """The cubes that a seat can still move, and its chance of lasting through the next roll."""
    reserve = position.reserve(seat)
    uncovered = sum(stack[-1] == seat for stack in position.stacks if stack)
    faces = _safe_face_count(position, seat)
    safety = 1 if position.reroll and reserve and faces else faces / len(FACES)
    return reserve + uncovered + SAFETY_IN_CUBES * safety
