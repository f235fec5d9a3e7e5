"""`omba rate`: how good a bot is."""

import dataclasses
import json
import secrets
from typing import Annotated

import typer
from typer import Option

from omba.cli.own_bots import BotName, MoveTime, exit_cleanly_on_signals
from omba.cli.progress import WARMING_UP, counting, if_slow
from omba.cli.terminal import figures_table, open_console
from omba.engine.analysis import warm_up
from omba.engine.own_bots.loading import MOVE_TIME, load_bot
from omba.game import OmbaError
from omba.game.text import plain
from omba.research import rating
from omba.research.rating import RIVAL_FIGURES, Rating

STANDINGS = ("weaker", "level", "stronger")


def rate(
    bot: BotName,
    seed: Annotated[int | None, Option(metavar="S", help="Make the games repeatable.")] = None,
    seconds: Annotated[float, Option(metavar="N", help="A slow bot plays fewer games, to fit.")] = rating.SECONDS,
    move_time: MoveTime = MOVE_TIME,
    as_json: Annotated[bool, Option("--json", help="Print the rating as JSON.")] = False,
) -> None:
    """Say how good a bot is, and show its costliest decisions.

    For example: omba rate examples/first_bot.py:choose --seed 1
    """
    if not seconds > 0:
        raise OmbaError(f"--seconds must be above 0, not {seconds:g}.")
    seed = secrets.randbelow(10**9) if seed is None else seed
    exit_cleanly_on_signals()
    with load_bot(bot, seed, move_time=move_time) as loaded:
        with if_slow(WARMING_UP):
            warm_up()
        with counting(sum(rating.GAMES.values()), "games", "Starting") as advance:
            found = rating.rate(loaded, seed, seconds, lambda _game: advance(1))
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
