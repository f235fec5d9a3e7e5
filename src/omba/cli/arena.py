"""`omba arena`: bots against each other."""

import dataclasses
import json
from typing import Annotated

import typer
from rich.table import Table
from typer import Argument, Option

from omba.cli.bot_records import RecordFolder, Save
from omba.cli.debugging import Debug, debugged, prints_apart, repeated_with
from omba.cli.options import AnyEntrance, Cubes, Reroll, Seed, Workers, chosen_seed, usual_workers
from omba.cli.own_bots import MoveTime, exit_cleanly_on_signals
from omba.cli.progress import counting
from omba.cli.terminal import figures_table, open_console
from omba.engine.arena import Arena, Game, Result
from omba.engine.bots import BOTS
from omba.engine.own_bots.loading import MOVE_TIME
from omba.engine.own_bots.names import OWN_FORMS, named
from omba.engine.own_bots.short_names import short_names
from omba.game import TURN_LIMIT, OmbaError, Position
from omba.game.limits import STANDARD_CUBES


def arena(
    bots: Annotated[
        list[str], Argument(metavar="BOT", help=f"Two to four of {', '.join(BOTS)}, or your own: {OWN_FORMS}.")
    ],
    games: Annotated[int, Option(metavar="N", help="How many games to play.")] = 240,
    seed: Seed = None,
    cubes: Cubes = None,
    reroll: Reroll = False,
    any_entrance: AnyEntrance = False,
    workers: Workers = None,
    move_time: MoveTime = MOVE_TIME,
    debug: Debug = False,
    save: Save = None,
    as_json: Annotated[bool, Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Let bots play each other, with the seats rotated.

    For example: omba arena casual beginner beginner --games 600 --seed 1
    """
    if not 2 <= len(bots) <= 4:
        raise OmbaError(f"Name two to four bots, not {len(bots)}. Choose from {', '.join(BOTS)}.")
    cubes = STANDARD_CUBES if cubes is None else cubes
    start = Position.start(players=len(bots), cubes=cubes, reroll=reroll, any_entrance=any_entrance)
    names = [debugged(named(name), debug) for name in bots]
    match = Arena(start, names, games, chosen_seed(seed), move_time=move_time)
    folder, labels = RecordFolder(save, games) if save else None, short_names(names)

    def on_game(game: Game) -> None:
        if folder:
            folder.save(game.number, game, names, labels)
        if not game.failures:
            advance(1)

    exit_cleanly_on_signals()
    opening = "Warming up" if match.is_compiled else "Starting"
    with (
        repeated_with(["--seed", str(match.seed)] if seed is None else []),
        prints_apart(as_json),
        counting(games, "games", opening, may_draw=not debug, batch=match.batch_size) as advance,
    ):
        results = match.run(1 if debug else workers or usual_workers(), on_game)
    unfinished = games - sum(result.wins for result in results)
    if as_json:
        listed = [dataclasses.asdict(result) for result in results]
        typer.echo(json.dumps({"results": listed, "games": games, "unfinished": unfinished, "seed": match.seed}))
        return
    console = open_console()
    console.print(_table(results, labels))
    console.print(f"\nGames: {games:,}. Seed: {match.seed}. A fair share is {1 / len(names):.1%}.")
    if unfinished:
        console.print(f"Stopped at {TURN_LIMIT:,} turns, with no winner: {unfinished:,}.")


def _table(results: list[Result], names: list[str]) -> Table:
    table = figures_table("bot", "wins", "share", "95% interval")
    for name, result in zip(names, results, strict=True):
        table.add_row(name, f"{result.wins:,}", f"{result.share:.1%}", f"{result.low:.1%} to {result.high:.1%}")
    return table
