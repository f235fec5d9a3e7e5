"""A record's tags: their spelling, their order and their values."""

import re
from collections.abc import Mapping

from omba.game.checks import as_type, wrong_type
from omba.game.errors import NotationError
from omba.game.limits import MAX_TAG_BYTES
from omba.game.seat import SEATS
from omba.game.text import excerpt, fold, plain

GAME = "Omba"
KNOWN = ("Game", "Start", *(seat.label for seat in SEATS), "Result", "Dice", "Takebacks")
DERIVED = ("Game", "Start", "Result")
"""These follow from the game, so a record works them out rather than keeps them."""

NAME_PATTERN = r"\w[\w-]*+"

_NAME = re.compile(NAME_PATTERN)
_SPELLINGS = {name.lower(): name for name in KNOWN}
_COUNT = re.compile("[0-9]+")


def tag_name(name: str) -> str:
    """A known tag in its own spelling, and any other as it is."""
    if not _NAME.fullmatch(as_type(name, str, "a tag's name")):
        raise NotationError.because("bad_tag_name", text=excerpt(name))
    return _SPELLINGS.get(fold(name), name)


def add_tag(tags: dict[str, str], name: str, value: str) -> None:
    """Add a tag in its clean form. Repeating one is harmless, but contradicting one is refused."""
    name = tag_name(name)
    value = _clean_value(name, plain(as_type(value, str, "a tag's value")))
    if tags.setdefault(name, value) != value:
        raise NotationError.because("repeated_tag", tag=excerpt(name))


def _clean_value(name: str, value: str) -> str:
    if name == "Dice" and fold(value).strip() == "entered":
        return "entered"
    if name == "Takebacks":
        if not _COUNT.fullmatch(value.strip()):
            raise NotationError.because("bad_takebacks", text=excerpt(value))
        return value.strip()
    return value


def free_tags(given: Mapping[str, str]) -> dict[str, str]:
    """The tags that a record keeps: all but the derived ones, in their clean form."""
    if not isinstance(given, Mapping):
        raise wrong_type(given, "Mapping", "tags")
    tags: dict[str, str] = {}
    for name, value in given.items():
        if tag_name(name) not in DERIVED:
            add_tag(tags, name, value)
    if len(write_tags(tags).encode()) > MAX_TAG_BYTES:
        raise NotationError.because("tags_too_large")
    return tags


def in_order(tags: Mapping[str, str]) -> dict[str, str]:
    """The known tags first, then the others as they came."""
    return {**{name: tags[name] for name in KNOWN if name in tags}, **tags}


def write_tags(tags: Mapping[str, str]) -> str:
    return "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')
