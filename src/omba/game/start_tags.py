"""Tags that say how a game began, which only `Start` can do. To ignore them would be to read another game."""

import re
from collections.abc import Sequence

from omba.game.position import Position
from omba.game.scanner import Tag
from omba.game.tags import KNOWN
from omba.game.text import fold

_SWITCHES = {"reroll": "reroll", "anyentrance": "any-entrance"}
_OFF = {"no", "off", "false", "0", "none", "nein", "non", fold("нет")}
_RANK = r"[swne.-]++(?:,[swne.-]++){2}"
_BOARD = re.compile(f"{_RANK}/{_RANK}/{_RANK}")
_OPTION = re.compile("|".join([*_SWITCHES, "[0-9]{1,2}cubes", "cubes[0-9]{1,2}"]))
_COUNT = re.compile("[0-9]{1,9}")


def describes_start(tag: Tag) -> bool:
    return tag.name not in KNOWN and (_holds_position(tag) or _letters(tag.name) == "cubes" or bool(_options(tag)))


def described_start(tags: Sequence[Tag], standard: Position) -> Position:
    """The position that such tags mean together."""
    held = (Position.parse(tag.value) for tag in tags if _holds_position(tag))
    board, seats, turn, cubes, *options = str(next(held, standard)).split()
    for tag in tags:
        if "cubes" in _letters(tag.name + tag.value) and (count := _COUNT.search(fold(tag.value))):
            cubes = count[0]
        if fold(tag.value).strip() not in _OFF:
            options += [_SWITCHES[name] for name in _options(tag) if name in _SWITCHES]
    return Position.parse(" ".join([board, seats, turn, cubes, *set(options)]))


def _holds_position(tag: Tag) -> bool:
    return bool(_BOARD.match("".join(fold(tag.value).split())))


def _options(tag: Tag) -> list[str]:
    """The options that make up its whole name or value, as in [Reroll "yes"] and [Rules "6 cubes, reroll"]."""
    texts = (_letters(tag.name), _letters(tag.value))
    return [found for text in texts if not _OPTION.sub("", text) for found in _OPTION.findall(text)]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))
