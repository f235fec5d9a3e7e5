"""CSV for spreadsheets, in which no cell is a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Literal

Separator = Literal["comma", "semicolon"]

YES_NO = ("no", "yes")

_FORMULA = r"""(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])"""
# Where a spreadsheet expects another separator than the sheet's, a cell can start inside a name.
_DIALECTS = {
    "comma": (",", re.compile(rf"(?:^|(?<=[;\t])){_FORMULA}")),
    "semicolon": (";", re.compile(rf"(?:^|(?<=[,;\t])){_FORMULA}")),
}


def sheet(header: Sequence[str], rows: Iterable[Sequence[object]], separator: Separator) -> bytes:
    """Excel reads it as UTF-8 only if it has the byte order mark."""
    return codecs.BOM_UTF8 + sheet_rows([header, *rows], separator)


def sheet_rows(rows: Iterable[Sequence[object]], separator: Separator) -> bytes:
    """Rows to add to a sheet."""
    delimiter, before_a_formula = _DIALECTS[separator]
    cells = ([before_a_formula.sub("'", it) if isinstance(it, str) else it for it in row] for row in rows)
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(cells)
    return text.getvalue().encode()
