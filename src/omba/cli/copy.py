"""`omba copy`."""

from typing import Annotated

import typer

from omba.cli.serve import Database
from omba.game import OmbaError
from omba.game.text import plain


def copy(
    context: typer.Context,
    to: Annotated[str, typer.Option(metavar="URL", help="An empty database: a PostgreSQL URL, or an SQLite file.")],
    database: Database = None,
    # For deploy/club.sh, which first stops the server and backs up its games.
    replace: Annotated[bool, typer.Option("--replace", hidden=True)] = False,
) -> None:
    """Copy the server's database to an empty one: SQLite to PostgreSQL, or back."""
    from omba.server.settings import read_settings
    from omba.storage.copying import copy_database
    from omba.storage.database import database_url, shown
    from omba.storage.schema import tables

    if context.args:  # The usual refusal would quote them, and they may hold a password.
        raise OmbaError("omba copy takes no arguments. Name the original with --database, and the copy with --to.")
    source, target = database_url(read_settings(database=database).database), database_url(to)
    count = copy_database(source, target, replace=replace)[tables.name]
    what = f"{count:,} {'table' if count == 1 else 'tables'}"
    typer.echo(plain(f"Copied {what} from {shown(source)} to {shown(target)}, and checked the copy."))
