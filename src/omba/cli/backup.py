"""`omba backup`."""

from pathlib import Path
from typing import Annotated

import typer

from omba.cli.serve import Database
from omba.folders import expanded
from omba.game.text import plain


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file for the copy.")], database: Database = None
) -> None:
    """Copy the server's SQLite database, even while it is running."""
    from omba.server.settings import read_settings
    from omba.storage.database import database_url, shown
    from omba.storage.maintenance import back_up

    url = database_url(read_settings(database=database).database)
    count = back_up(url, expanded(file))
    typer.echo(plain(f"Copied {count:,} {'table' if count == 1 else 'tables'} from {shown(url)} to {file}."))
