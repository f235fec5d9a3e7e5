"""A record's text, with plain line ends and without the quoting of mail."""

import re

from omba.game.checks import wrong_type
from omba.game.errors import NotationError
from omba.game.limits import MAX_RECORD_BYTES

_LINE_END = re.compile("\r\r\n|\r\n?|[\v\x85\u2028\u2029]")
_MAIL_QUOTE = re.compile(r"^(?:[^\S\n]*+>)+", re.MULTILINE)


def record_text(source: str | bytes) -> str:
    """The text of a record that is within the limit on size."""
    if not isinstance(source, str | bytes | bytearray | memoryview):
        raise wrong_type(source, "str or bytes", "a record")
    if _is_too_large(source):
        raise NotationError.because("record_too_large")
    text = _LINE_END.sub("\n", source if isinstance(source, str) else _decoded(bytes(source)))
    if text.lstrip().startswith("{\\rtf"):
        raise NotationError.because("rich_text")
    return _MAIL_QUOTE.sub("", text)


def bad_encoding() -> NotationError:
    return NotationError.because("bad_encoding", encoding="UTF-8")


def _is_too_large(source: str | bytes) -> bool:
    if len(source) > MAX_RECORD_BYTES:
        return True
    return isinstance(source, str) and len(source.encode(errors="replace")) > MAX_RECORD_BYTES


def _decoded(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise bad_encoding() from None
