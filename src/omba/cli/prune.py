"""`omba prune`."""

import contextlib
import time
from typing import TYPE_CHECKING, Annotated

import typer

from omba.cli.serve import Database
from omba.cli.terminal import ask, is_typed, open_console
from omba.game.text import plain

if TYPE_CHECKING:
    from sqlalchemy import URL

_DAY = 24 * 60 * 60


def prune(
    older_than: Annotated[
        int | None, typer.Option(metavar="DAYS", min=1, max=36_500, help="Days since a table last changed.")
    ] = None,
    event: Annotated[str | None, typer.Option(metavar="CODE", help="Delete this one event, whatever its age.")] = None,
    unfinished: Annotated[bool, typer.Option("--unfinished", help="Delete abandoned games too.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Delete without asking.")] = False,
    database: Database = None,
) -> None:
    """Delete old tables and events from the server's database, or one event, after saying what will go."""
    from omba.server.settings import read_settings
    from omba.storage.database import database_url
    from omba.storage.maintenance import erase_deleted

    if (older_than is None) == (event is None):
        raise typer.BadParameter("Give either --older-than DAYS or --event CODE.")
    url = database_url(read_settings(database=database).database)
    if _prune_old(url, older_than, unfinished, yes) if older_than else _prune_event(url, event or "", yes):
        erase_deleted(url)
    else:
        typer.echo("Nothing was deleted. Add --yes to delete without being asked.")


def _prune_event(url: "URL", code: str, yes: bool) -> bool:
    """False if the user didn't agree."""
    from omba.storage.maintenance import delete_one_event, find_event

    event = find_event(url, code)
    players, games = len(event.players), sum(len(pairing.games) for pairing in event.pairings)
    typer.echo(plain(f"Event {event.id}, '{event.name}', {event.status}. Players: {players}. Games: {games:,}."))
    if not (yes or _is_confirmed("it")):
        return False
    delete_one_event(url, event.id)
    typer.echo("Deleted 1 event.")
    return True


def _prune_old(url: "URL", older_than: int, unfinished: bool, yes: bool) -> bool:
    """False if the user didn't agree."""
    from omba.storage.database import shown
    from omba.storage.maintenance import old_tables

    before = time.time() - older_than * _DAY
    date = time.strftime("%Y-%m-%d", time.localtime(before))
    with old_tables(url, before) as old:
        finished, abandoned = old.count(finished=True), old.count(finished=False)
        _report(f"Tables in {shown(url)} unchanged since {date}:", finished, abandoned, unfinished)
        over, left = len(old.events(finished=True)), len(old.events(finished=False))
        if over or left:
            _report("Events, each with all its games and names:", over, left, unfinished)
        if not (finished or over or (unfinished and (abandoned or left))):
            typer.echo("There is nothing to delete.")
        elif yes or _is_confirmed("them"):
            typer.echo(f"Deleted {old.delete(unfinished_too=unfinished):,}.")
            if events := old.delete_events(unfinished_too=unfinished):
                typer.echo(f"Deleted {events:,} {'event' if events == 1 else 'events'} too.")
        else:
            return False
    return True


def _report(heading: str, finished: int, abandoned: int, unfinished_too: bool) -> None:
    typer.echo(plain(heading))
    typer.echo(f"  {finished:,} finished, to delete")
    typer.echo(f"  {abandoned:,} unfinished, {'to delete' if unfinished_too else 'to keep (see --unfinished)'}")


def _is_confirmed(what: str) -> bool:
    with contextlib.suppress(EOFError):
        return is_typed() and ask(open_console(), f"Delete {what} for good? [y/N] ").lower() in ("y", "yes")
    return False
