"""Whether only an event's tokens open it."""

import sqlalchemy as sa
from alembic import op

revision = "006"
down_revision = "005"


def upgrade() -> None:
    op.add_column("omba_events", sa.Column("locked", sa.Boolean, nullable=False, server_default=sa.false()))
