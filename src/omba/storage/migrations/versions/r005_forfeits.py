"""Whether an event's game was forfeited."""

import sqlalchemy as sa
from alembic import op

revision = "005"
down_revision = "004"


def upgrade() -> None:
    op.add_column("omba_tables", sa.Column("forfeit", sa.Boolean))
