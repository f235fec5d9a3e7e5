"""The database's columns: those of `tables.rows`, when a bot's turn may be taken over, events, and Web Push."""

import sqlalchemy as sa

_metadata = sa.MetaData()

tables = sa.Table(
    "omba_tables",
    _metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("host", sa.Text, nullable=False),
    sa.Column("start", sa.Text, nullable=False),
    sa.Column("dice", sa.Text, nullable=False),
    sa.Column("hints", sa.Boolean, nullable=False),
    sa.Column("game", sa.Integer, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("players", sa.JSON, nullable=False),
    sa.Column("turns", sa.Text, nullable=False),
    sa.Column("roll", sa.Integer),
    sa.Column("takebacks", sa.Integer, nullable=False),
    sa.Column("rematch", sa.Text),
    sa.Column("seating", sa.Integer, nullable=False),
    sa.Column("waiting_since", sa.Double, nullable=False),
    sa.Column("finished", sa.Boolean, nullable=False),
    sa.Column("changed_at", sa.Double, nullable=False),
    sa.Column("bot_due_at", sa.Double),
    sa.Column("match", sa.Integer),
    sa.Column("patience", sa.Double),
    sa.Column("event", sa.Text),
    sa.Column("pairing", sa.Integer),
    sa.Column("games", sa.Integer),
    sa.Column("winner", sa.Text),
    sa.Column("forfeit", sa.Boolean),
    sa.Index(
        "omba_tables_event",
        "event",
        sqlite_where=sa.text("event IS NOT NULL"),
        postgresql_where=sa.text("event IS NOT NULL"),
    ),
    sa.Index(
        "omba_tables_bot_due_at",
        "bot_due_at",
        sqlite_where=sa.text("bot_due_at IS NOT NULL"),
        postgresql_where=sa.text("bot_due_at IS NOT NULL"),
    ),
)

events = sa.Table(
    "omba_events",
    _metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("host", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("rounds", sa.Integer, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
    sa.Column("reroll", sa.Boolean, nullable=False),
    sa.Column("any_entrance", sa.Boolean, nullable=False),
    sa.Column("rival", sa.Text, nullable=False),
    sa.Column("open", sa.Boolean, nullable=False),
    sa.Column("players", sa.JSON, nullable=False),
    sa.Column("pairings", sa.JSON, nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("changed_at", sa.Double, nullable=False),
    sa.Column("locked", sa.Boolean, nullable=False, server_default=sa.false()),
)

push_key = sa.Table(
    "omba_push_key",
    _metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("pem", sa.Text, nullable=False),
)

subscriptions = sa.Table(
    "omba_subscriptions",
    _metadata,
    sa.Column("holder", sa.Text, primary_key=True),
    sa.Column("endpoint", sa.Text, primary_key=True),
    sa.Column("p256dh", sa.Text, nullable=False),
    sa.Column("auth", sa.Text, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("name", sa.Text),
    sa.Column("table_id", sa.Text, sa.ForeignKey(tables.c.id, ondelete="CASCADE"), nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("known_wait", sa.Text, nullable=False),
    sa.Column("asked_at", sa.Double, nullable=False),
    sa.Index("omba_subscriptions_table_id", "table_id"),
)
