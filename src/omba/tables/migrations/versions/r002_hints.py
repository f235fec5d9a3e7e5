"""Whether a table allows hints among guests."""

import sqlalchemy as sa
from alembic import op

revision = "002"
down_revision = "001"


def upgrade() -> None:
    op.add_column("omba_tables", sa.Column("hints", sa.Boolean, nullable=False, server_default=sa.false()))
