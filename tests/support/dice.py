import random
from collections import deque
from zlib import crc32

from omba import engine


class LoadedDie:
    """Shows the faces that it is loaded with, and seeded ones after them."""

    def __init__(self, seed=1):
        self._random = random.Random(seed)
        self._faces = deque()
        self.rolls = 0

    def load(self, *faces):
        self._faces.extend(faces)

    def __call__(self, faces):
        self.rolls += 1
        return self._faces.popleft() if self._faces else self._random.choice(faces)


def seeded_choice(level, position, roll):
    """A bot's move that follows from what it sees, whichever thread or process is asked, and in whatever order."""
    return engine.bot(level, crc32(f"{position} {roll}".encode())).choose(position, roll)
