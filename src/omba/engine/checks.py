"""What the engine asks of its arguments. Nothing here loads Numba, so bad input is refused at once."""

from omba.game import IllegalMoveError, OmbaError, Position
from omba.game.checks import as_roll, as_type, shown, whole_number

MOST_GAMES = 10**12


def check_decision(position: Position, roll: int | None = None) -> None:
    """Refuse a game that is over, and a roll that can't stand."""
    if as_type(position, Position, "position").winner:
        raise IllegalMoveError.because("game_over", winner=position.turn)
    if roll is not None and as_roll(roll) not in position.rolls():
        raise IllegalMoveError.because("roll_again", seat=position.turn, roll=roll, faces=list(position.rolls()))


def as_game_count(games: object) -> int:
    count = whole_number(games, range(1, MOST_GAMES + 1))
    if count is None:
        raise OmbaError(f"The number of games must be a whole number from 1 to {MOST_GAMES:,}, not {shown(games)}.")
    return count
