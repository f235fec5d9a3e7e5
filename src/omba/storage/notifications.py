"""What the processes on one database tell each other."""

import contextlib

from pydantic import BaseModel, ValidationError

from omba.tables.presence import Attendee

ATTENDEES_IN_A_NOTICE = 80
"""PostgreSQL carries 8,000 bytes at most."""


class Notice(BaseModel):
    """Unknown fields are ignored, so that old and new servers can run side by side."""

    sender: str
    stored: tuple[str, int] | None = None
    """A table's id and its new version."""
    event: str | None = None
    """The id of an event that has changed, or that has a new result."""
    deleted: str | None = None
    """The id of an event that is gone, with its tables."""
    present: tuple[Attendee, ...] = ()
    gone: tuple[Attendee, ...] = ()
    checksum: int | None = None
    """Of all who are present at the sender."""
    asks_who_is_present: bool = False

    def __str__(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


def read_notice(text: str) -> Notice | None:
    with contextlib.suppress(ValidationError):
        return Notice.model_validate_json(text)
    return None
