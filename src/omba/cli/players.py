"""Who sits where, from the players of the command line."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from omba.cli.terminal import tell
from omba.engine.bot_tag import OWN_BOTS, bot_name, with_bots
from omba.engine.bots import BOTS, DEFAULT_LEVEL, RIVALS
from omba.engine.own_bots.names import BOT_PREFIX, Code, named
from omba.engine.own_bots.short_names import short_names
from omba.game import OmbaError, Record, Seat
from omba.game.limits import NAME_LIMIT
from omba.game.text import plain, visible


class _Player(NamedTuple):
    name: str
    bot: str | Code | None = None


def seated(record: Record, words: Sequence[str]) -> tuple[Record, dict[Seat, Code]]:
    """The record with these players, and the own bots. A lone bot gets a person to play, and empty seats get bots."""
    seats, players = record.start.seats, [_player(word) for word in words]
    if len(players) < 2 and all(player.bot for player in players):
        players.insert(0, _Player(""))
    players += [_player(DEFAULT_LEVEL)] * (len(seats) - len(players))
    if len(players) != len(seats):
        raise OmbaError(f"This game has {len(seats)} seats, but {len(players)} players were named.")
    places = dict(zip(seats, players, strict=True))
    levels = {seat: player.bot for seat, player in places.items() if isinstance(player.bot, str)}
    own = {seat: player.bot for seat, player in places.items() if isinstance(player.bot, Code)}
    tags = {seat.label: player.name or None for seat, player in places.items()}
    for seat, name in zip(own, short_names([*own.values()]), strict=True):
        tags[seat.label] = name[:NAME_LIMIT].strip()
    return with_bots(record.tagged(**tags, **{OWN_BOTS: " ".join(own) or None}), levels), own


def require_no_own_bot(record: Record) -> None:
    """Resuming with no players named would hand such a seat to a person."""
    listed = record.tags.get(OWN_BOTS, "").split()
    if any(seat in listed for seat in record.position.seats):
        players = " ".join(f"{BOT_PREFIX}BOT" if seat in listed else "PLAYER" for seat in record.start.seats)
        raise OmbaError(
            "This game has somebody's own bot, and a record never runs code. "
            f"Name the players again: omba play --resume FILE {players}"
        )


def _player(text: str) -> _Player:
    name = plain(text).strip() if visible(text) else ""
    word = name.lower()
    if word in {"bot", BOT_PREFIX}:
        return _player(DEFAULT_LEVEL)
    if word.startswith(BOT_PREFIX) or (word in BOTS and word not in RIVALS):  # People are called Otto too.
        bot = named(text if ":" in name[len(BOT_PREFIX) :] else name, BOT_PREFIX)
        return _Player(bot_name(bot) if isinstance(bot, str) else "", bot)
    if re.search(r"^exec:|\.py:\w+$", name):
        tell(f"{name} is taken for a person's name. For a bot, write {BOT_PREFIX}{name}")
    if len(name) > NAME_LIMIT:
        raise OmbaError(f"A name has {NAME_LIMIT} characters at most, and one has {len(name)}.")
    return _Player(name)
