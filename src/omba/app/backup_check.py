"""What a browser is about to restore from a file. The page knows no rules, so it asks here before it keeps any."""

from typing import cast

from omba.app import requests, table_import, validation
from omba.app.coach.answers import SavedFault
from omba.app.problems import problem_of
from omba.game import OmbaError, Record
from omba.tables.refusals import RefusalError
from omba.tables.rows import Row


def first_fault(parts: list[requests.SavedPart]) -> list[SavedFault]:
    """Empty if all are sound."""
    for index, part in enumerate(parts):
        try:
            _check(part)
        except (RefusalError, OmbaError) as error:
            return [{"index": index, "problem": problem_of(error)}]
    return []


def _check(part: requests.SavedPart) -> None:
    if "record" in part:
        Record.parse(part["record"])
    for text in part.get("positions", []):
        validation.position(text)
    if "table" in part:
        try:
            table_import.unpack(cast("Row", part["table"]), part["table"]["host"], 0)
        except OmbaError:
            raise
        except (LookupError, TypeError, ValueError, AttributeError):
            # No host has validated the row's shape.
            raise validation.invalid("table", "no game in a browser could have that") from None
