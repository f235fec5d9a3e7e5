"""`omba play`: a game in the terminal."""

import contextlib
import secrets
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from omba.cli.debugging import Debug, debugged
from omba.cli.files import STANDARD_INPUT, GameSaver, read_record
from omba.cli.match import Match
from omba.cli.options import AnyEntrance, Cubes, Reroll
from omba.cli.own_bots import MoveTime, exit_cleanly_on_signals
from omba.cli.play_loop import TerminalGame
from omba.cli.players import require_no_own_bot, seated
from omba.cli.terminal import is_typed, open_console
from omba.engine.bots import BOTS
from omba.engine.own_bots.loading import MOVE_TIME, as_move_time, load_bot
from omba.engine.own_bots.names import BOT_PREFIX, OWN_FORMS, Code
from omba.game import OmbaError, Position, Record, Seat
from omba.game.limits import STANDARD_CUBES

PLAYERS_HELP = (
    "Two to four, for South, West, North and East (two sit South and North). "
    f"Each is a person's name or one of {', '.join(BOT_PREFIX + name for name in BOTS)}. "
    f"For a bot of your own, {BOT_PREFIX} is followed by {OWN_FORMS}."
)


def play(
    players: Annotated[list[str] | None, Argument(metavar="PLAYER", help=PLAYERS_HELP)] = None,
    cubes: Cubes = None,
    reroll: Reroll = False,
    any_entrance: AnyEntrance = False,
    first: Annotated[str | None, Option(metavar="SEAT", help="Who starts: S, W, N or E.")] = None,
    start: Annotated[str | None, Option(metavar="POSITION", help="Play on from a position.")] = None,
    resume: Annotated[str | None, Option(metavar="FILE", help="Go on with a saved game.")] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Keep the record in this new file.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Make the dice and the bots repeatable.")] = None,
    move_time: MoveTime = MOVE_TIME,
    debug: Debug = False,
    fast: Annotated[bool, Option("--fast", help="Don't pause between turns.")] = False,
    no_color: Annotated[bool, Option("--no-color", help="Use no colour, as NO_COLOR also asks.")] = False,
) -> None:
    """Play in the terminal.

    With no players named, you play the casual bot. For three: omba play Ana Ben bot:beginner
    """
    has_rules = cubes is not None or reroll or any_entrance or first is not None
    if has_rules + (start is not None) + (resume is not None) > 1:
        raise OmbaError("Give only one: --resume, --start, or the rules (--cubes, --reroll, --any-entrance, --first).")
    players, keeper = players or [], GameSaver()
    if resume is not None:
        record = _resumed(resume, keeper)
    elif start is not None:
        record = Record.begin(Position.parse(start))
    else:
        record = Record.begin(
            Position.start(
                players=max(2, len(players)),
                cubes=STANDARD_CUBES if cubes is None else cubes,
                reroll=reroll,
                any_entrance=any_entrance,
                first="S" if first is None else first,
            )
        )
    if record.finished:
        raise OmbaError("That game is over, so there is nothing left to play. `omba show` draws a finished record.")
    own: dict[Seat, Code] = {}
    if players or resume is None:
        record, own = seated(record, players)
    else:
        require_no_own_bot(record)
    if str(save) == STANDARD_INPUT:
        raise OmbaError("--save needs the name of a file.")
    move_time, seed = as_move_time(move_time), secrets.randbits(128) if seed is None else seed

    exit_cleanly_on_signals()
    with contextlib.ExitStack() as stack:
        bots = {
            seat: stack.enter_context(load_bot(debugged(code, debug), seed, move_time=move_time))
            for seat, code in own.items()
        }
        match = Match(record, seed, bots)
        if save:
            keeper.save_as(save, match.snapshot())
        console = open_console(colour=not no_color)
        paced = console.is_terminal and is_typed() and not fast
        TerminalGame(match, keeper, console, paced=paced, to_name_again=players if own else []).run()


def _resumed(file: str, keeper: GameSaver) -> Record:
    record = read_record(file)
    if file != STANDARD_INPUT and Path(file).is_file():
        keeper.adopt(Path(file), record)
    return record
