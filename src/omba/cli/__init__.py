"""The `omba` command."""

import sys
from bdb import BdbQuit
from typing import Annotated, NoReturn

import typer

from omba.cli.analyse import analyse
from omba.cli.arena import arena
from omba.cli.backup import backup
from omba.cli.copy import copy
from omba.cli.debugging import failure_report
from omba.cli.join import join
from omba.cli.play import play
from omba.cli.prune import prune
from omba.cli.rate import rate
from omba.cli.review import review
from omba.cli.serve import launch, serve
from omba.cli.show import show
from omba.cli.solve import solve
from omba.cli.terminal import explain, tell, tolerate_any_text
from omba.cli.tournament import tournament
from omba.engine.own_bots.loading import BotError
from omba.game import OmbaError

BAD_INPUT = 2

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (play, show, review, analyse, arena, tournament, rate, join, solve, serve, backup, copy, prune):
    # A position may begin with a dash, for an empty square.
    settings = {"ignore_unknown_options": command is analyse, "allow_extra_args": command is copy}
    app.command(context_settings=settings)(command)


@app.callback(invoke_without_command=True)
def omba(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Omba, a dice game for 2 to 4 players. With no command, it opens in your browser."""
    if version:
        from importlib import metadata

        typer.echo(f"omba {metadata.version('omba')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        launch()


def main() -> NoReturn:
    """Run a command. Bad input, from whichever one, ends here as one message."""
    tolerate_any_text()
    try:
        sys.exit(app(prog_name="omba", standalone_mode=False))
    except typer.TyperException as error:
        tell(f"omba: {error.format_message()} (--help lists the choices)")
    except BdbQuit:
        raise KeyboardInterrupt from None
    except BotError as error:
        for line in failure_report(error):
            tell(line)
    except (OmbaError, OSError) as error:
        tell(f"omba: {explain(error)}")
    sys.exit(BAD_INPUT)
