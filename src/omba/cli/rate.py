"""`omba rate`: how good a bot is."""

import dataclasses
import itertools
import json
from typing import Annotated

import typer
from typer import Option

from omba.cli.bot_records import RecordFolder, Save
from omba.cli.options import Seed, chosen_seed
from omba.cli.own_bots import BotName, MoveTime, exit_cleanly_on_signals
from omba.cli.progress import WARMING_UP, counting, if_slow
from omba.cli.terminal import figures_table, open_console
from omba.engine.analysis import warm_up
from omba.engine.arena import Game
from omba.engine.own_bots.loading import MOVE_TIME, BotError, load_bot
from omba.engine.own_bots.names import named
from omba.engine.own_bots.short_names import short_names
from omba.game import OmbaError
from omba.game.text import plain
from omba.research import rating
from omba.research.rating import RIVAL_FIGURES, Rating

STANDINGS = ("weaker", "level", "stronger")


def rate(
    bot: BotName,
    seed: Seed = None,
    seconds: Annotated[float, Option(metavar="N", help="A slow bot plays fewer games, to fit.")] = rating.SECONDS,
    move_time: MoveTime = MOVE_TIME,
    save: Save = None,
    as_json: Annotated[bool, Option("--json", help="Print the rating as JSON.")] = False,
) -> None:
    """Say how good a bot is, and show its costliest decisions.

    For example: omba rate examples/first_bot.py:choose --seed 1
    """
    if not seconds > 0:
        raise OmbaError(f"--seconds must be above 0, not {seconds:g}.")
    seed = chosen_seed(seed)
    source, all_games, numbers = named(bot), sum(rating.GAMES.values()), itertools.count()
    folder = RecordFolder(save, all_games) if save else None

    def save_game(game: Game) -> None:
        if folder:
            sources = [source, *[rating.OPPONENTS[len(game.entries)]] * (len(game.entries) - 1)]
            folder.save(next(numbers), game, sources, short_names(sources))

    def on_game(game: Game) -> None:
        save_game(game)
        if not game.failures:
            advance(1)

    exit_cleanly_on_signals()
    try:
        loaded = load_bot(bot, seed, move_time=move_time)
    except BotError as error:
        save_game(rating.failed_to_start(error))
        raise
    with loaded:
        with if_slow(WARMING_UP):
            warm_up()
        with counting(all_games, "games", "Starting") as advance:
            found = rating.rate(loaded, seed, seconds, on_game, to_the_end=bool(folder))
    if as_json:
        typer.echo(json.dumps({"bot": loaded.name, "seed": seed, **_facts(found)}))
    else:
        _print(plain(loaded.name), seed, found)


def _facts(found: Rating) -> dict[str, object]:
    return {
        "given_away": found.figure["mean"],
        "low": found.figure["low"],
        "high": found.figure["high"],
        "decisions": found.figure["decisions"],
        "whole": found.is_whole,
        "rivals": [
            {"rival": rival, "given_away": RIVAL_FIGURES[rival], "is": standing}
            for standing in STANDINGS
            for rival in found.rivals(standing)
        ],
        "results": [dataclasses.asdict(result) for result in found.results],
        "costliest": [
            {"position": str(it.position), "roll": it.roll, "move": str(it.move), "best": str(it.best), "loss": it.loss}
            for it in found.costliest
        ],
    }


def _print(name: str, seed: int, found: Rating) -> None:
    console, figure = open_console(), found.figure
    console.print(
        f"In duels, {name} gives away {figure['mean']:.2%} of a win in each decision: "
        f"{figure['low']:.2%} to {figure['high']:.2%} at 95%, from {figure['decisions']:,} decisions.\n"
    )
    ladder = figures_table("player", "gives away")
    places = [(theirs, rival.capitalize(), "") for rival, theirs in RIVAL_FIGURES.items()]
    for given_away, who, style in sorted([*places, (figure["mean"], f"> {name}", "bold")], key=lambda it: it[0]):
        ladder.add_row(who, f"{given_away:.2%}", style=style)
    console.print(ladder)
    if level := found.rivals("level"):
        console.print(f"It can't be told from {' or '.join(map(str.capitalize, level))}.")

    results = figures_table("against", "games", "wins", "95% interval", "fair")
    for it in found.results:
        others = ", ".join([it.against.capitalize()] * (it.players - 1))
        results.add_row(
            others, f"{it.games:,}", f"{it.share:.1%}", f"{it.low:.1%} to {it.high:.1%}", f"{1 / it.players:.1%}"
        )
    console.print()
    console.print(results)

    console.print("\nIts costliest decisions:" if found.costliest else "\nIt made no mistake in a duel.")
    for slip in found.costliest:
        console.print(f"  {slip.move} gave away {slip.loss:.1%}, and {slip.best} was best")
        console.print(f'    omba analyse "{slip.position}" --roll {slip.roll}', soft_wrap=True)
    console.print(f"\nSeed: {seed}." + ("" if found.is_whole else " Time ran out, and --seconds allows more games."))
