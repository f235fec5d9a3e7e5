"""CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Literal

Separator = Literal["comma", "semicolon"]

_FORMULA = r"""(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])"""
# Where a spreadsheet expects another separator than the sheet's, a cell can start inside a name.
_DIALECTS = {
    "comma": (",", re.compile(rf"(?:^|(?<=[;\t])){_FORMULA}")),
    "semicolon": (";", re.compile(rf"(?:^|(?<=[,;\t])){_FORMULA}")),
}


def sheet(header: Sequence[str], rows: Iterable[Sequence[object]], separator: Separator) -> bytes:
    """Without the byte order mark, Excel would read accents in the computer's own code page."""
    delimiter, before_a_formula = _DIALECTS[separator]
    cells = ([before_a_formula.sub("'", it) if isinstance(it, str) else it for it in row] for row in rows)
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([header, *cells])
    return text.getvalue().encode("utf-8-sig")
