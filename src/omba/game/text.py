"""Text that people wrote: making it safe to show, and seeing through the ways it gets typed."""

import re
import string
import unicodedata

_QUOTE_LENGTH = 30

# Besides the controls proper: line separators, overrides of the writing direction, and halves of surrogate pairs.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# What mail and chat slip in: marks of the writing direction, and of where a line may break.
_INVISIBLE = (
    "\xad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff"
)
_BLANKS = str.maketrans(dict.fromkeys(_INVISIBLE, " "))
_CODES = str.maketrans({char: f"<U+{ord(char):04X}>" for char in _INVISIBLE})

# Hangul's fillers and the blank Braille cell are letters and a symbol by their category, and show nothing.
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800"

_LOOK_ALIKES = {
    " ": "\t\r\v\f\x1a\xa0`" + _INVISIBLE,  # Chat sets code between backticks.
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212",
    ">": "\u2192\u21d2\u21e8\u2794\u279c\u279d\u279e\u27a1\u27f6\u27f9\uf0e0",
    "a": "\u0430\u0410",
    "c": "\u0441\u0421",
}
_FULL_WIDTH = 0xFEE0
_FOLDS = {
    **{ord(letter): letter.lower() for letter in string.ascii_uppercase},
    **{code + _FULL_WIDTH: chr(code).lower() for code in range(ord("!"), ord("~") + 1)},
    **{ord(look_alike): meant for meant, look_alikes in _LOOK_ALIKES.items() for look_alike in look_alikes},
}


def plain(text: str) -> str:
    """The text with each control character turned into a space."""
    return _CONTROLS.sub(" ", text)


def visible(text: str) -> str:
    """What shows of a name, with single spaces. Marks that have no letter to sit on count as nothing."""
    if not (text.isascii() and text.isprintable()):
        shown = (it for it in plain(text) if it not in _INVISIBLE + _FILLERS and unicodedata.category(it) != "Cf")
        text = "".join(shown)
        if all(it.isspace() or unicodedata.category(it).startswith("M") for it in text):
            return ""
    return " ".join(text.split())


def excerpt(value: object) -> str:
    """A value as a message may quote it: short, and free of control characters."""
    try:
        text = value if isinstance(value, str) else repr(value)
    except ValueError:  # Python refuses to print a number of thousands of digits.
        text = "..."
    text = text.strip()
    return plain(text if len(text) <= _QUOTE_LENGTH else text[:_QUOTE_LENGTH] + "...")


def blank_invisible(text: str) -> str:
    """The text with a space for each invisible character."""
    return text.translate(_BLANKS)


def escape_invisible(text: str) -> str:
    """The text with the code of each invisible character, for a message that would otherwise seem to be wrong."""
    return text.translate(_CODES)


def fold(text: str) -> str:
    """Small letters, and plain characters for their look-alikes. Every character keeps its place."""
    return text.translate(_FOLDS)
