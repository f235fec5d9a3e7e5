"""Draws 1,000 puzzles of each grade as one player would, and counts the different ones. Then some for each idea."""

from random import Random
from statistics import median
from time import process_time

from omba.coach.ideas import IDEAS
from omba.coach.practice import REMEMBERED, mark, unseen
from omba.coach.puzzles import GRADES, puzzle
from omba.coach.symmetry import symmetries

BY_IDEA = 20


def draw(grade, count, idea=None):
    random, seen, different, seconds = Random(1), set(), set(), []
    for _ in range(count):
        started = process_time()
        _, found = unseen(grade, random.getrandbits(31), seen, idea)
        seconds.append(process_time() - started)
        seen.add(mark(found))
        different.add((frozenset(symmetries(found.position)), found.roll))
    last = seconds[-100:]
    times = f"the last {len(last)} took {median(last):.2f} s in the median, and {max(last):.2f} s at most"
    print(f"{grade} {idea or ''}: {len(different)} different of {count}; {times}", flush=True)


if __name__ == "__main__":
    puzzle("easy", 0)
    for grade in GRADES:
        draw(grade, REMEMBERED)
    for grade in GRADES:
        for idea in IDEAS:
            draw(grade, BY_IDEA, idea)
