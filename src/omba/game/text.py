"""Text that people wrote: making it safe to show, and seeing through the ways it gets typed."""

import re
import string

_QUOTE_LENGTH = 30

# Besides the controls proper: line separators, overrides of the writing direction, and halves of surrogate pairs.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

_LOOK_ALIKES = {
    " ": "\t\r\v\f\x1a\xa0\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff",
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


def excerpt(value: object) -> str:
    """A value as a message may quote it: short, and free of control characters."""
    try:
        text = value if isinstance(value, str) else repr(value)
    except ValueError:  # Python refuses to print a number of thousands of digits.
        text = "..."
    text = text.strip()
    return plain(text if len(text) <= _QUOTE_LENGTH else text[:_QUOTE_LENGTH] + "...")


def fold(text: str) -> str:
    """Small letters, and plain characters for their look-alikes. Every character keeps its place."""
    return text.translate(_FOLDS)
