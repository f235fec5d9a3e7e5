"""A tournament's results: as tables for the terminal, as JSON, and as a sheet."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.table import Table

from omba.app.sheets import sheet
from omba.cli.terminal import figures_table, open_console
from omba.engine.tournament import Tournament
from omba.game import TURN_LIMIT

_GAP = 2
"""The spaces between two columns of a `figures_table`."""


def show(contest: Tournament, names: list[str]) -> None:
    console, standings = open_console(), contest.standings()
    digits = len(str(len(names)))
    rows = {it.bot: f"{place:>{digits}} {names[it.bot]}" for place, it in enumerate(standings, 1)}
    table = figures_table("bot", "wins", "games", "share", "95% interval", "forfeits")
    for it in standings:
        shares = (f"{it.share:.1%}", "{:.1%} to {:.1%}".format(*it.interval)) if it.games else ("", "")
        table.add_row(rows[it.bot], f"{it.wins:,}", f"{it.games:,}", *shares, f"{it.forfeits:,}")
    console.print(table)
    console.print("\nEach row has a bot's wins against the bots with these numbers.")
    for part in _cross_tables(contest, rows, console.width):
        console.print(part)
        console.print()
    console.print(f"Games for each pair: {contest.games:,}. Seed: {contest.seed}.")
    if contest.unfinished:
        console.print(f"Stopped at {TURN_LIMIT:,} turns, with no winner: {contest.unfinished:,}.")
    if contest.is_partial:
        console.print(f"These results are partial: {contest.decided:,} of {contest.all_games:,} games.")


def facts(contest: Tournament, names: list[str]) -> dict[str, object]:
    standings = [
        {"bot": names[it.bot], "wins": it.wins, "games": it.games, "forfeits": it.forfeits, "share": it.share}
        | dict(zip(("low", "high"), it.interval, strict=True))
        for it in contest.standings()
    ]
    pairs = [
        {"bots": [names[bot] for bot in it.bots], "wins": [it.score.wins[0], it.score.wins[1]], "games": it.score.games}
        for it in contest.pairings
    ]
    totals = {"unfinished": contest.unfinished, "seed": contest.seed, "partial": contest.is_partial}
    return {"standings": standings, "pairs": pairs, **totals}


def cross_table_sheet(contest: Tournament, names: list[str]) -> bytes:
    standings, wins = contest.standings(), contest.wins()
    header = ["bot (partial)" if contest.is_partial else "bot", *(names[it.bot] for it in standings)]
    rows = [
        [names[it.bot], *(wins.get((it.bot, other.bot)) for other in standings), it.wins, it.games, it.forfeits]
        for it in standings
    ]
    return sheet([*header, "wins", "games", "forfeits"], rows, "comma")


def _cross_tables(contest: Tournament, rows: dict[int, str], width: int) -> Iterator[Table]:
    """Columns that don't fit beside the names go in further tables. Long names wrap at half the width."""
    wins, columns = contest.wins(), list(enumerate(rows, 1))
    room = width - min(max(map(cell_len, rows.values())), width // 2)
    count = max(1, room // (len(str(max(contest.games, len(rows)))) + _GAP))
    for first in range(0, len(columns), count):
        part = columns[first : first + count]
        table = figures_table("bot", *(str(place) for place, _ in part))
        for bot, name in rows.items():
            table.add_row(name, *("-" if other == bot else str(wins.get((bot, other), "")) for _, other in part))
        yield table
