"""`omba tournament`: a round robin among bots."""

import json
import signal
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from typer import Argument, Option

from omba.cli import tournament_report as report
from omba.cli.bot_records import RecordFolder, Save
from omba.cli.csv_option import STANDARD_OUTPUT, check_csv
from omba.cli.files import require_writable, write_whole
from omba.cli.options import AnyEntrance, Cubes, Reroll, Seed, Workers, chosen_seed, usual_workers
from omba.cli.own_bots import MoveTime, exit_cleanly_on_signals
from omba.cli.progress import counting
from omba.cli.terminal import as_typed, tell
from omba.engine.arena import Game
from omba.engine.own_bots.loading import MOVE_TIME, BotError, name_of
from omba.engine.own_bots.names import OWN_FORMS, named
from omba.engine.own_bots.short_names import short_names
from omba.engine.tournament import MOST_BOTS, Pairing, Tournament
from omba.game import OmbaError, Position
from omba.game.limits import STANDARD_CUBES


def tournament(
    bots: Annotated[
        list[str], Argument(metavar="BOT", help=f"Two to {MOST_BOTS} bots, built in or your own: {OWN_FORMS}.")
    ],
    games: Annotated[int, Option(metavar="N", help="How many duels each pair plays.")] = 40,
    seed: Seed = None,
    cubes: Cubes = None,
    reroll: Reroll = False,
    any_entrance: AnyEntrance = False,
    workers: Workers = None,
    move_time: MoveTime = MOVE_TIME,
    save: Save = None,
    csv: Annotated[
        str | None, Option(metavar="FILE", help="Write the cross-table to this file, or - for standard output.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Let every pair of bots play duels. A bot that fails forfeits the game.

    For example: omba tournament alice/bot.py:choose bob/bot.py:choose casual --csv table.csv
    """
    if not 2 <= len(bots) <= MOST_BOTS:
        raise OmbaError(f"Name 2 to {MOST_BOTS} bots, not {len(bots)}.")
    start = Position.start(cubes=STANDARD_CUBES if cubes is None else cubes, reroll=reroll, any_entrance=any_entrance)
    sources = [named(name) for name in bots]
    names = short_names(sources)
    contest = Tournament(start, sources, games, chosen_seed(seed), move_time)
    check_csv(csv, as_json)
    folder = RecordFolder(save, contest.all_games) if save else None
    file = None if csv is None or csv == STANDARD_OUTPUT else Path(csv)
    if file:
        require_writable(file)

    def save_game(number: int, game: Game) -> None:
        if folder:
            pair = contest.pairings[number].bots
            folder.save(number * games + game.number, game, [sources[it] for it in pair], [names[it] for it in pair])

    exit_cleanly_on_signals()
    usual_handler = signal.signal(signal.SIGINT, _interrupt_once)
    try:
        with counting(contest.all_games, "games", "Warming up" if contest.is_compiled else "Starting") as advance:
            contest.run(workers or usual_workers(), save_game, advance)
    except Exception:
        file = None  # The results so far are printed, but an earlier file is kept.
        raise
    finally:
        _report(contest, names, csv, file, as_json=as_json)
        signal.signal(signal.SIGINT, usual_handler)


def _interrupt_once(*_: object) -> NoReturn:
    """A second Ctrl-C must not lose the results, or leave bots running."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt


def _report(contest: Tournament, names: list[str], csv: str | None, file: Path | None, *, as_json: bool) -> None:
    try:
        _report_failures(contest)
        if csv == STANDARD_OUTPUT:
            typer.echo(report.cross_table_sheet(contest, names), nl=False)
        elif as_json:
            typer.echo(json.dumps(report.facts(contest, names)))
        else:
            report.show(contest, names)
    finally:
        if file and (contest.decided or not file.exists()):  # An empty table replaces no earlier one.
            write_whole(file, report.cross_table_sheet(contest, names))


def _report_failures(contest: Tournament) -> None:
    failures = contest.first_failures()
    for pairing, error in failures:
        for line in ("", str(error), *error.frames, f"To repeat it: omba {as_typed(_repeating(pairing, error))}"):
            tell(line)
    if failures:
        for line in ("", "To debug a bot, add --debug to an arena command.", ""):
            tell(line)


def _repeating(pairing: Pairing, error: BotError) -> list[str]:
    """An arena stops at the first failure, so it can't reach one that came after the opponent's."""
    arena = pairing.arena
    arguments = [*map(name_of, arena.names), "--games", str(arena.games), "--seed", str(arena.seed)]
    if arena.start.cubes != STANDARD_CUBES:
        arguments += ["--cubes", str(arena.start.cubes)]
    arguments += ["--reroll"] * arena.start.reroll + ["--any-entrance"] * arena.start.any_entrance
    if arena.move_time != MOVE_TIME:
        arguments += ["--move-time", str(arena.move_time)]
    is_first = error is next(iter(pairing.score.first_failures.values()))
    return ["arena" if is_first else "tournament", *arguments]
