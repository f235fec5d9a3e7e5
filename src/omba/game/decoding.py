"""From a file's bytes to text with plain line ends, whatever saved it."""

import codecs
import re

from omba.game.checks import wrong_type
from omba.game.errors import NotationError
from omba.game.limits import MAX_RECORD_BYTES

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}
_LINE_END = re.compile("\r\r\n|\r\n?|[\v\x85\u2028\u2029]")


def record_text(source: str | bytes) -> str:
    """The text of a record that is within the limit on size."""
    if not isinstance(source, str | bytes | bytearray | memoryview):
        raise wrong_type(source, "str or bytes", "a record")
    if _is_too_large(source):
        raise NotationError.because("record_too_large")
    return _LINE_END.sub("\n", source if isinstance(source, str) else _decoded(bytes(source)))


def _is_too_large(source: str | bytes) -> bool:
    if len(source) > MAX_RECORD_BYTES:
        return True
    return isinstance(source, str) and len(source.encode(errors="replace")) > MAX_RECORD_BYTES


def _decoded(data: bytes) -> str:
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            raise NotationError.because("bad_encoding", encoding=encoding) from None
    # Line by line, since a file that was edited twice may hold both encodings.
    return "".join(map(_decoded_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))


def _decoded_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # A record is mostly ASCII, so in UTF-16 without a mark every other byte tends to be zero.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 8:
        return "UTF-16-BE" if even > odd else "UTF-16-LE"
    return None
