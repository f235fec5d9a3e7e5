"""A game at the terminal: a record, the roll that waits for its move, and the bots. No input or output."""

from collections.abc import Mapping
from random import Random

from omba import engine
from omba.engine.bot_tag import bot_levels
from omba.game import Move, OmbaError, Record, Seat, Turn
from omba.game.record import seat_of_turn

ROLLED = "Rolled"
FAILURE = "Failure"
TAKEBACKS = "Takebacks"


class Match:
    def __init__(self, record: Record, seed: int, own_bots: Mapping[Seat, engine.LoadedBot]) -> None:
        self.own_bots = own_bots
        self.bots = bot_levels(record) | {seat: bot.name for seat, bot in own_bots.items()}
        self._seed = seed
        self._roll = {str(face): face for face in record.position.rolls()}.get(record.tags.get(ROLLED, ""))
        self.record = record.tagged(**{ROLLED: None, FAILURE: None})

    def snapshot(self) -> Record:
        """The record to save. It holds the waiting roll, so that leaving is no way to roll again."""
        return self.record if self._roll is None else self.record.tagged(**{ROLLED: str(self._roll)})

    def roll(self) -> int:
        """The mover's roll, which stays the same until a turn is played."""
        if self._roll is None:
            self._roll = self._random("die").choice(self.record.position.rolls())
        return self._roll

    def bot_move(self) -> Move | None:
        position, seed = self.record.position, self._random("bot").getrandbits(64)
        if own := self.own_bots.get(position.turn):
            own.reseed(seed)
            return own.choose(position, self.roll())
        return engine.bot(self.bots[position.turn], seed).choose(position, self.roll())

    def play(self, move: Move | None) -> None:
        """Spend the roll on a move, or go out."""
        self.record, self._roll = self.record.then(Turn(self.roll(), move)), None

    def resign(self, seat: Seat) -> None:
        self.record, self._roll = self.record.then(Turn(resigner=seat)), None

    def undo(self) -> Turn:
        """Return to just before a person's last move, with the same roll, and give that turn."""
        for index, turn in reversed(list(enumerate(self.record.turns))):
            seat = seat_of_turn(self.record, index)
            if seat in self.bots:
                continue
            if turn.move is None:
                raise OmbaError(f"{seat.label} has gone out since the last move, and that can't be undone.")
            self.record = self.record.rewound(index).tagged(**{TAKEBACKS: str(self._takebacks() + 1)})
            self._roll = turn.roll
            return turn
        raise OmbaError("There is no move to undo yet.")

    def _takebacks(self) -> int:
        count = self.record.tags.get(TAKEBACKS, "")
        return int(count) if count.isdecimal() and len(count) < 10 else 0

    def _random(self, purpose: str) -> Random:
        # Seeded by the place in the game: a resumed game goes on as it would have, and a takeback draws afresh.
        return Random(f"{self._seed} {purpose} {len(self.record.turns)} {self._takebacks()}")
