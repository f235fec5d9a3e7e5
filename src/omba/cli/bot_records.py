"""`--save DIR`: a record of each game that bots play."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Option

from omba.cli.files import GameSaver, require_writable_folder
from omba.cli.match import FAILURE, ROLLED
from omba.engine.arena import Game
from omba.engine.bot_tag import OWN_BOTS, with_bots
from omba.engine.own_bots.names import PROGRAM_PREFIX, Code
from omba.game import OmbaError, Record, Turn

Save = Annotated[Path | None, Option(metavar="DIR", help="Keep a record of each game in this folder.")]

_NAME_BYTES = 40


class RecordFolder:
    """A file's name has the number of the run in this folder, the number of the game, and the players by seat."""

    def __init__(self, folder: Path, games: int) -> None:
        if folder.exists() and not folder.is_dir():
            raise OmbaError(f"--save takes a folder, but {folder} is a file.")
        folder.mkdir(parents=True, exist_ok=True)
        require_writable_folder(folder)
        runs = (re.fullmatch(r"run([0-9]+)_.*\.omba", it.name) for it in folder.iterdir())
        self._run = 1 + max((int(it[1]) for it in runs if it), default=0)
        self._folder, self._digits = folder, len(str(games))

    def save(self, number: int, game: Game, bots: Sequence[str | Code], names: Sequence[str]) -> None:
        """`number` counts from 0 through the run. `bots` and `names` are by the game's entries."""
        players = "_vs_".join(_in_a_file_name(names[entry]) for entry in game.entries.values())
        path = self._folder / f"run{self._run:03}_{number + 1:0{self._digits}}_{players}.omba"
        GameSaver().save_near(path, _record(game, bots, names))


def _record(game: Game, bots: Sequence[str | Code], names: Sequence[str]) -> Record:
    tags = {seat.label: names[entry] for seat, entry in game.entries.items()}
    levels = {seat: bot for seat, entry in game.entries.items() if isinstance(bot := bots[entry], str)}
    if own := [seat for seat in game.entries if seat not in levels]:
        tags[OWN_BOTS] = " ".join(own)
    failures = []
    for entry, error in game.failures.items():
        when = "to start"
        if roll := error.facts.get("roll"):
            tags[ROLLED], when = str(roll), f"with a roll of {roll}"
        failures.append(f"{names[entry]} failed {when}. It {error.facts['cause']}.")
    if failures:
        tags[FAILURE] = " ".join(failures)
    record = Record.begin(game.start, tags)
    for roll, move in game.turns:
        record = record.then(Turn(roll, move))
    return with_bots(record, levels)


def _in_a_file_name(name: str) -> str:
    """Letters, digits and dashes, which every system allows."""
    words = re.findall(r"[^\W_]+", name.removeprefix(PROGRAM_PREFIX).replace(".py:", ":"))
    return "-".join(words).encode()[:_NAME_BYTES].decode(errors="ignore")
