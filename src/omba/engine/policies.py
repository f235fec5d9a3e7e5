"""Ways to choose a move."""

from collections.abc import Callable, Sequence
from random import Random

from omba.engine.analysis import analyse, searched_rating
from omba.engine.scores import Score, free_cubes, lead, lead_in_faces, safe_face_count, safety
from omba.game import Move, Position, Seat

Policy = Callable[[Position, int, Random], Move]
"""Chooses among the moves of a roll, of which there are several."""

BEGINNER_NOTICES = 2
BEGINNER_CARE = 0.5
SAFETY_IN_CUBES = 4
STRONG_MISJUDGES = {2: 0.05, 3: 0.04, 4: 0.007}
"""In any duel, and before that by how many began. Four leave so little to skill that more noise would hide it."""
EQUALLY_GOOD = 1e-7


def uniform(position: Position, roll: int, random: Random) -> Move:
    """Any move, each as likely as the next."""
    return random.choice(position.moves(roll))


def greedy(position: Position, roll: int, random: Random) -> Move:
    """Keep the most safe faces, and leave the others the fewest."""
    return _best(position, roll, position.moves(roll), lead_in_faces, random)


def beginner(position: Position, roll: int, random: Random) -> Move:
    """Notice only a couple of the moves, and often play the first without comparing them."""
    noticed = random.sample(position.moves(roll), BEGINNER_NOTICES)
    if random.random() >= BEGINNER_CARE:
        return noticed[0]
    return _best(position, roll, noticed, lead(_prospects), random)


def climber(position: Position, roll: int, random: Random) -> Move:
    """Sit on another player's cube if possible. Failing that, land as high as possible, even on one's own."""

    def preference(move: Move) -> tuple[bool, int, float]:
        stack = position.stacks[move.end]
        covers = bool(stack) and stack[-1] in position.seats and stack[-1] is not position.turn
        return covers, len(stack), random.random()

    return max(position.moves(roll), key=preference)


def hunter(position: Position, roll: int, random: Random) -> Move:
    """Leave the others the fewest safe faces, and never count one's own."""

    def squeeze(after: Position, seat: Seat) -> int:
        return -sum(safe_face_count(after, other) for other in after.seats if other is not seat)

    return _best(position, roll, position.moves(roll), squeeze, random)


def casual(position: Position, roll: int, random: Random) -> Move:
    """See every move, and weigh safety and free cubes for everyone, but foresee no reply."""
    return _best(position, roll, position.moves(roll), lead(_prospects), random)


def strong(position: Position, roll: int, random: Random) -> Move:
    """Score each move by the network plus noise, with no search, so it misjudges close moves and misses traps."""
    has_east = Seat.E in set(position.seats).union(*position.stacks)  # Who plays only in a game of four.
    players = 2 if len(position.seats) == 2 else 3 + has_east
    rate, blur = searched_rating(position, moves=1), STRONG_MISJUDGES[players]
    return max(position.moves(roll), key=lambda move: random.gauss(rate(roll, move)[position.turn], blur))


def master(position: Position, roll: int, random: Random) -> Move:
    """Any of the best moves: by the solver where it can say, and otherwise by a deep search."""
    analysis = analyse(position, roll)
    enough = analysis.chances[position.turn] - EQUALLY_GOOD
    return random.choice([rated.move for rated in analysis.moves if rated.chances[position.turn] >= enough])


def _best(position: Position, roll: int, moves: Sequence[Move], score: Score, random: Random) -> Move:
    # Shuffled, so that ties favour no side of the board.
    shuffled = random.sample(moves, len(moves))
    return max(shuffled, key=lambda move: score(position.play(roll, move), position.turn))


def _prospects(position: Position, seat: Seat) -> float:
    return free_cubes(position, seat) + SAFETY_IN_CUBES * safety(position, seat)
