"""Who sits where. A record's name tags say it all: "Casual bot" is a bot, and "Ana" is a person."""

from collections.abc import Sequence

from omba.engine.bots import BOTS, DEFAULT_LEVEL
from omba.game import OmbaError, Position, Record, Seat
from omba.game.limits import NAME_LIMIT
from omba.game.text import plain

BOT_PREFIX = "bot:"
BOT_SUFFIX = " bot"


def line_up(players: Sequence[str], seat_count: int) -> list[str]:
    """Names for the players of the command line. A lone bot gets a person to play, and empty seats get bots."""
    names = [_name(player) for player in players]
    if len(names) < 2 and all(map(_level, names)):
        names.insert(0, "")
    return names + [_name(DEFAULT_LEVEL)] * (seat_count - len(names))


def name_tags(start: Position, names: Sequence[str]) -> dict[str, str | None]:
    if len(names) != len(start.seats):
        raise OmbaError(f"This game has {len(start.seats)} seats, but {len(names)} players were named.")
    return {seat.label: name or None for seat, name in zip(start.seats, names, strict=True)}


def bot_levels(record: Record) -> dict[Seat, str]:
    """The seats that bots play, with their levels."""
    levels = {seat: level for seat in record.start.seats if (level := _level(record.tags.get(seat.label, "")))}
    for seat, level in levels.items():
        if level not in BOTS:
            choices = ", ".join(BOT_PREFIX + name for name in BOTS)
            raise OmbaError(f"There is no {level!r} bot for {seat.label}. Name the players, with bots from {choices}.")
    return levels


def _name(player: str) -> str:
    name = plain(player).strip()
    if len(name) > NAME_LIMIT:
        raise OmbaError(f"A name has {NAME_LIMIT} characters at most, and one has {len(name)}.")
    word = DEFAULT_LEVEL if name.lower() == "bot" else name.lower()
    if word in BOTS or word.startswith(BOT_PREFIX):
        return (word.removeprefix(BOT_PREFIX).strip() or DEFAULT_LEVEL).capitalize() + BOT_SUFFIX
    return name


def _level(name: str) -> str | None:
    return name.removesuffix(BOT_SUFFIX).lower() if name.endswith(BOT_SUFFIX) else None
