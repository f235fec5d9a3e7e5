"""Any bot behind one interface: built in, in a Python file or module, a program, or an object at hand."""

import contextlib
from collections.abc import Iterator, Sequence
from numbers import Real
from typing import Protocol, Self

from omba.engine.bots import bot as built_in
from omba.engine.checks import seeded
from omba.engine.own_bots.names import Code, named
from omba.engine.own_bots.processes import Program, PythonProcess
from omba.engine.own_bots.python_bot import FaultError, PythonBot
from omba.game import IllegalMoveError, Move, NotationError, OmbaError, Position
from omba.game.checks import as_roll, as_type, shown
from omba.game.text import excerpt, plain

MOVE_TIME = 20.0
LONGEST_MOVE_TIME = 86_400


class BotError(OmbaError):
    """A bot failed. Its `facts` are `bot` and `cause`, and in a decision `position` and `roll`."""

    source: object = None
    seed: int | None = None
    """The seed of the decision that failed."""
    frames: Sequence[str] = ()
    """The lines of the author's traceback from another process, or a quiet bot's last output."""
    arguments: Sequence[str] = ()
    """Those of an `omba` command that repeats the failure, if the caller knows one."""


class _Player(Protocol):
    def begin(self, seed: int) -> None: ...
    def answer(self, position: Position, roll: int, seed: int) -> str: ...
    def close(self) -> None: ...


class _BuiltIn:
    def __init__(self, name: str) -> None:
        self._name = name

    def begin(self, seed: int) -> None:
        """It remembers nothing."""

    def answer(self, position: Position, roll: int, seed: int) -> str:
        return str(built_in(self._name, seed).choose(position, roll))

    def close(self) -> None:
        """It holds nothing."""


class LoadedBot:
    """A bot whose moves are checked. Make one with `load_bot`, use it from one thread at a time, and close it."""

    def __init__(self, source: object, seed: int | None, move_time: float) -> None:
        self.name = name_of(source)
        self._source, self._random = source, seeded(seed)
        self._player: _Player | None = None
        with self._watching():
            if isinstance(source, Code):
                self._player = _started(source, self._draw(), move_time)
            else:
                self._player = _BuiltIn(source) if isinstance(source, str) else PythonBot(source)
            self._player.begin(self._draw())

    def __repr__(self) -> str:
        return f"<LoadedBot {self.name}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def choose(self, position: Position, roll: int) -> Move | None:
        """A legal move, or None if the roll has none. A failure raises `BotError`, and closes the bot."""
        self._open()
        if not as_type(position, Position, "position").moves(roll):
            return None
        return self.decide(position, as_roll(roll), self._draw())

    def decide(self, position: Position, roll: int, seed: int) -> Move:
        """For a roll that has a move. The seed is this decision's own, so that one that failed can be repeated."""
        with self._watching(seed, position=str(position), roll=roll):
            return _legal(self._open().answer(position, roll, seed), position, roll)

    def reseed(self, seed: int | None) -> None:
        """Let the coming choices follow this seed."""
        self._random = seeded(seed)

    def new_game(self, seed: int | None = None) -> None:
        """Give a class a new object. With a seed, the coming choices follow it."""
        player = self._open()
        if seed is not None:
            self.reseed(seed)
        with self._watching():
            player.begin(self._draw())

    def close(self) -> None:
        """End the bot's process, and all that it started."""
        player, self._player = self._player, None
        if player:
            player.close()

    def _open(self) -> _Player:
        if self._player is None:
            raise OmbaError(f"The bot {plain(self.name)} is closed. Load it again.")
        return self._player

    def _draw(self) -> int:
        return self._random.getrandbits(32)

    @contextlib.contextmanager
    def _watching(self, seed: int | None = None, **decision: str | int) -> Iterator[None]:
        try:
            yield
        except FaultError as fault:
            self.close()
            cause = plain(str(fault)).rstrip(". ")
            when = "at '{position}' with a roll of {roll}".format_map(decision) if decision else "to start"
            message = f"The bot {plain(self.name)} failed {when}. It {cause}."
            error = BotError(message, "bot_failed", {"bot": self.name, "cause": cause, **decision})
            error.source, error.seed = self._source, seed
            error.frames = [plain(line) for line in fault.traceback.splitlines()]
            raise error from fault.__cause__
        except BaseException:
            self.close()  # After an interruption, the next answer would be to the last question.
            raise


def load_bot(bot: object, seed: int | None = None, *, move_time: float = MOVE_TIME) -> LoadedBot:
    """Start a bot, by any name that `omba arena` takes. This runs the code that is named: never pass it untrusted text.

    A function, class or object is called in this process instead, where `move_time` can't bound it.
    """
    return LoadedBot(source_of(bot), seed, as_move_time(move_time))


def source_of(bot: object) -> object:
    """A built-in bot's name, the `Code` that a name stands for, or the Python bot itself."""
    return named(bot) if isinstance(bot, str) else bot


def name_of(source: object) -> str:
    names = (source, getattr(source, "name", None), getattr(source, "__name__", None), type(source).__name__)
    return next(name for name in names if isinstance(name, str))


def as_move_time(seconds: object) -> float:
    if not isinstance(seconds, Real) or not 0 < float(seconds) <= LONGEST_MOVE_TIME:
        raise OmbaError(f"The move time must be above 0 and at most {LONGEST_MOVE_TIME:,} s, not {shown(seconds)}.")
    return float(seconds)


def _started(code: Code, seed: int, move_time: float) -> _Player:
    if code.debug and not code.is_program:
        from omba.engine.own_bots.in_process import InProcess

        return InProcess(code, seed)
    return (Program if code.is_program else PythonProcess)(code, seed, move_time)


def _legal(answer: str, position: Position, roll: int) -> Move:
    try:
        move = Move.parse(answer.strip())
        position.play(roll, move)
    except (NotationError, IllegalMoveError) as error:
        wrong = "an illegal move" if isinstance(error, IllegalMoveError) else "no move"
        legal = ", ".join(map(str, position.moves(roll)))
        raise FaultError(f"answered '{excerpt(answer)}', which is {wrong}. The legal moves are {legal}") from None
    return move
