"""The first pass over a record: lift out its tags and comments, which may stand anywhere.

Each pattern either gives up at the next bracket or ends the reading with an error, so the time is linear.
"""

import re
from typing import NamedTuple

from omba.game.errors import Fact, NotationError, OmbaError
from omba.game.tags import KNOWN, NAME_PATTERN, tag_name
from omba.game.text import blank_invisible, escape_invisible, excerpt, fold

TELLING_TAG = f"(?i:{'|'.join(name for name in KNOWN if name != 'Game')})"
"""Names that mark a tag even where its quotes or brackets are missing. "[Game night]" may well be a title."""

_DOUBLE_QUOTES = '"\u201c\u201d\u201e\u201f\xab\xbb\u2033'
_SINGLE_QUOTES = "'\u2018\u2019\u201a"
_QUOTES = _DOUBLE_QUOTES + _SINGLE_QUOTES

_OPENING = re.compile(r"\{|\[(?=\s*+\w)")
_BRACE = re.compile("[{}]")
# A single quote must stand apart from the name, or a title's "[Ana's game]" would open a value.
_QUOTED_TAG = re.compile(rf"\[\s*+({NAME_PATTERN})[\s:=]*+([{_DOUBLE_QUOTES}]|(?<!\w)[{_SINGLE_QUOTES}])")
_STRAIGHT_VALUE = re.compile(r'((?>(?:[^"\\]++|\\.)*))"\s*+\]', re.DOTALL)
_STRAIGHT_ESCAPE = re.compile(r'\\(["\\])')
# It ends on its own line and before the next tag, so that a missing quote can't swallow turns.
_TYPOGRAPHIC_VALUE = re.compile(rf"((?:[^\\\n\[]|\\.|\[(?!\s*+\w++[\s:=]++[{_QUOTES}]))*?)[{_QUOTES}]\s*+\]")
_TYPOGRAPHIC_ESCAPE = re.compile(rf"\\([{_QUOTES}\\])")
_BARE_NAME = rf"{TELLING_TAG}|(?i:game(?=[ \t:=]++omba\b))"
_BARE_TAG = re.compile(rf"\[\s*+({_BARE_NAME})[ \t:=]++([^\[\]\n{_DOUBLE_QUOTES}]*+)\](?=[ \t]*+$)", re.MULTILINE)


class Tag(NamedTuple):
    name: str
    value: str
    offset: int


class Scan:
    """A record's `text`, its `tags`, and its `body`: the folded text with tags and comments blanked in place."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._seen = blank_invisible(text)  # Tags are found in this, but their values keep every character.
        self.tags: list[Tag] = []
        pieces = []
        kept = offset = 0
        while opening := _OPENING.search(self._seen, offset):
            start = opening.start()
            end = self._skip_comment(start) if opening[0] == "{" else self._take_tag(start)
            if end is not None:
                pieces += [text[kept:start], " " * (end - start)]
                kept = end
            offset = end or opening.end()
        self.body = fold("".join([*pieces, text[kept:]]))

    def placed(self, error: OmbaError, offset: int, **place: int) -> OmbaError:
        """The error with the line of that offset, and any further place."""
        return error.at(line=self.text.count("\n", 0, offset) + 1, **place)

    def refusal(self, offset: int, code: str, **facts: Fact) -> OmbaError:
        return self.placed(NotationError.because(code, **facts), offset)

    def bad_tag(self, offset: int) -> OmbaError:
        return self.refusal(offset, "bad_tag", text=excerpt(escape_invisible(self.text[offset:].partition("\n")[0])))

    def _skip_comment(self, start: int) -> int:
        """Comments nest. If they didn't, one left open would swallow the turns up to the end of the next."""
        depth = 0
        for brace in _BRACE.finditer(self.text, start):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                return brace.end()
        raise self.refusal(start, "open_comment")

    def _take_tag(self, start: int) -> int | None:
        """Note the tag that opens here, and return its end. A bracket that opens none is left for the body."""
        if head := _QUOTED_TAG.match(self._seen, start):
            straight = head[2] == '"'
            tail = (_STRAIGHT_VALUE if straight else _TYPOGRAPHIC_VALUE).match(self._seen, head.end())
            if not tail:
                raise self.bad_tag(start)
            value = (_STRAIGHT_ESCAPE if straight else _TYPOGRAPHIC_ESCAPE).sub(r"\1", self.text[slice(*tail.span(1))])
            self.tags.append(Tag(tag_name(head[1]), value.strip("\xa0\u202f") if head[2] == "\xab" else value, start))
            return tail.end()
        if bare := _BARE_TAG.match(self._seen, start):
            self.tags.append(Tag(tag_name(bare[1]), self.text[slice(*bare.span(2))].strip(), start))
            return bare.end()
        return None
