"""The figures of docs/play/strategy.md. Run: python -m benchmarks.strategy

The seats' chances with three or four players come from a search of three million moves. The larger duels come from
`omba solve`.

Each rule of thumb is tried on the decisions of 1,500 standard duels between `casual` bots, wherever some moves follow
it and some don't. It is right if a best move follows it. Its gain is the exact chance after the best move that follows
it, less that after the best that doesn't.
"""

from collections.abc import Iterator
from itertools import product
from random import Random
from statistics import fmean

from omba import Move, Position, Square, engine
from omba.engine.analysis import rank, searched_rating
from omba.engine.arena import play_out

DUELS = 1500
CORNERS = {Square.a1, Square.c1, Square.a3, Square.c3}


def covered(position: Position, move: Move) -> str | None:
    stack = position.stacks[move.end]
    return stack[-1] if stack else None


def uncovered(position: Position, move: Move) -> str | None:
    stack = () if move.origin is None else position.stacks[move.origin][:-1]
    return stack[-1] if stack else None


def rival(position: Position) -> str:
    return next(seat for seat in position.seats if seat != position.turn)


RULES = {
    "Cover a rival's cube": lambda before, move, after: covered(before, move) == rival(before),
    "Don't cover your own": lambda before, move, after: covered(before, move) != before.turn,
    "Don't uncover a rival's": lambda before, move, after: uncovered(before, move) != rival(before),
    "Uncover your own": lambda before, move, after: uncovered(before, move) == before.turn,
    "Keep all six faces safe": lambda before, move, after: len(after.safe_faces(before.turn)) == 6,
    "Take a face from the rival": lambda before, move, after: len(after.safe_faces(rival(before))) < 6,
    "Enter a new cube": lambda before, move, after: move.origin is None,
    "End in the centre": lambda before, move, after: move.end is Square.b2,
    "End in a corner": lambda before, move, after: move.end in CORNERS,
}


def first_moves() -> None:
    print("Best first moves in the standard duel, and the worst")
    for roll in range(1, 7):
        moves = engine.analyse(Position.start(), roll).moves
        print(roll, *(f"{rated.move} {rated.chances['S']:.1%}" for rated in moves), sep="   ")


def worth_of_starting() -> None:
    print("The starter's exact chance in a duel. For more cubes, run omba solve")
    for cubes, reroll, any_entrance in product((1, 2, 3), (False, True), (False, True)):
        start = Position.start(2, cubes, reroll, any_entrance)
        print(f"{start}: {engine.analyse(start).chances['S']:.1%}")


def best_seats() -> None:
    print("Each seat's chance when South starts, by a search of three million moves")
    for players, any_entrance in product((3, 4), (False, True)):
        start = Position.start(players, any_entrance=any_entrance)
        rate = searched_rating(start, 3_000_000)
        after = [rank(start, roll, rate).chances for roll in start.rolls()]
        print(start, *(f"{seat} {fmean(chances[seat] for chances in after):.1%}" for seat in start.seats), sep="   ")


def decisions() -> Iterator[tuple[Position, int]]:
    random, casual = Random(1), engine.bot("casual", seed=1)
    for _ in range(DUELS):
        position = Position.start()
        for roll, _, after in play_out(position, dict.fromkeys(position.seats, casual), random):
            yield position, roll
            position = after


def rules_of_thumb() -> None:
    print(f"In {DUELS} duels between casual bots, wherever some moves follow a rule and some don't:")
    gains: dict[str, list[float]] = {name: [] for name in RULES}
    for position, roll in decisions():
        moves = engine.analyse(position, roll).moves
        for name, follows in RULES.items():
            best: dict[bool, float] = {}
            for rated in moves:
                best.setdefault(
                    follows(position, rated.move, position.play(roll, rated.move)), rated.chances[position.turn]
                )
            if len(best) == 2:
                gains[name].append(best[True] - best[False])
    for name, found in gains.items():
        right = fmean(gain >= 0 for gain in found)
        print(f"{name:28} {len(found):6} decisions, right in {right:.0%}, gains {100 * fmean(found):+.1f} points")


if __name__ == "__main__":
    first_moves()
    worth_of_starting()
    rules_of_thumb()
    best_seats()
