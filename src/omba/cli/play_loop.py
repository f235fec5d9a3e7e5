"""The loop of `omba play`: show, ask, answer, and save before leaving."""

import time
from collections.abc import Sequence

from rich.console import Console

from omba.cli import advice, drawing, narration
from omba.cli.files import GameSaver
from omba.cli.match import Match
from omba.cli.progress import WARMING_UP, if_slow
from omba.cli.terminal import as_typed, ask, explain, is_typed, tell
from omba.coach.hints import hint
from omba.engine.analysis import warm_up
from omba.engine.bots import COMPILED_LEVELS
from omba.folders import expanded
from omba.game import Move, OmbaError

PAUSE_SECONDS = 0.7
PIPE_PATIENCE = 100


class TerminalGame:
    def __init__(
        self, match: Match, keeper: GameSaver, console: Console, *, paced: bool, to_name_again: Sequence[str]
    ) -> None:
        self.match = match
        self.keeper = keeper
        self.console = console
        self.paced = paced
        self._to_name_again = to_name_again
        self._is_warm = False

    def run(self) -> None:
        """Play until the game ends or the person leaves. However that comes about, the game is saved."""
        try:
            self.console.print(narration.welcome(self.match.record.position))
            while not self.match.record.finished:
                self._next_turn()
            self._show_board()
            self.console.print(drawing.standing(self.match.record))
        except EOFError:
            self.console.print()
        except KeyboardInterrupt:
            self.console.print()
            raise
        finally:
            self._save_on_leaving()

    def _next_turn(self) -> None:
        match = self.match
        position, roll = match.record.position, match.roll()
        is_bot = position.turn in match.bots
        self._keep_up_to_date()
        self._pause()
        if not position.moves(roll):
            self._go_out(is_bot)
        elif is_bot:
            self._warm_up(match.bots[position.turn])
            match.play(match.bot_move())
            self._narrate()
        else:
            self._show_choice()
            self._ask_for_action()

    def _warm_up(self, level: str) -> None:
        if level in COMPILED_LEVELS and not self._is_warm:
            tell(f"The {level} bot is warming up. That takes longest the first time.")
            warm_up()
            self._is_warm = True

    def _go_out(self, is_bot: bool) -> None:
        # At the end the board is shown anyway. Before it, a person gets to see and read why.
        holds_up_play = not is_bot and len(self.match.record.position.seats) > 2
        if holds_up_play:
            self._show_board()
        self.match.play(None)
        self._narrate()
        if holds_up_play and self.paced:
            ask(self.console, "Press Enter to go on. ")

    def _ask_for_action(self) -> None:
        """Ask until an answer changes the game."""
        record, asked = self.match.record, 0
        count = len(record.position.moves(self.match.roll()))
        prompt = f"Your move ({'1' if count == 1 else f'1-{count}'}, hint or help): "
        while self.match.record is record:
            asked += 1
            if asked > PIPE_PATIENCE and not is_typed():
                raise OmbaError(f"{PIPE_PATIENCE} lines of input in a row held no move.")
            self._answer(ask(self.console, prompt))

    def _answer(self, answer: str) -> None:
        command, _, argument = answer.partition(" ")
        try:
            match command.lower():
                case "":
                    pass
                case "help" | "h" | "?" | "rules":
                    self.console.print(f"\n{narration.HELP}\n")
                case "board":
                    self._show_choice()
                case "hint":
                    self._hint()
                case "undo" | "u":
                    self.console.print(f"Took back {self.match.undo().move}.")
                case "save":
                    self._save(argument)
                case "resign":
                    self._resign()
                case "quit" | "q" | "exit":
                    raise EOFError
                case _:
                    self.match.play(self._move(answer))
                    self._narrate()
        except OmbaError as error:
            tell(str(error))

    def _move(self, answer: str) -> Move:
        moves = self.match.record.position.moves(self.match.roll())
        numbered = {str(number): move for number, move in enumerate(moves, 1)}
        if answer in numbered:
            return numbered[answer]
        if answer.isdecimal() or answer.isalpha():
            raise OmbaError(f"Type a number from the list, a move such as {moves[0]}, or help.")
        return Move.parse(answer)

    def _hint(self) -> None:
        record, roll = self.match.record, self.match.roll()
        with if_slow(WARMING_UP):
            found = hint(record.position, roll)
        self.console.print(advice.hint_lines(record, roll, found))

    def _resign(self) -> None:
        if ask(self.console, "Give up this game? (yes or no): ").lower() in {"y", "yes"}:
            self.match.resign(self.match.record.position.turn)
            self._narrate()

    def _show_board(self) -> None:
        self.console.print()
        self.console.print(drawing.Scene(self.match.record))

    def _show_choice(self) -> None:
        record, roll = self.match.record, self.match.roll()
        self._show_board()
        self.console.print(drawing.about(record, record.position.turn, f"rolls {roll}."))
        self.console.print(drawing.menu(record.position, roll, self.console.width))

    def _narrate(self) -> None:
        self.console.print(narration.last_turn(self.match.record))

    def _pause(self) -> None:
        """Give people time to follow, while any are still in."""
        if self.paced and any(seat not in self.match.bots for seat in self.match.record.position.seats):
            time.sleep(PAUSE_SECONDS)

    def _save(self, file: str) -> None:
        record, file = self.match.snapshot(), file.strip(" \"'")
        try:
            path = self.keeper.save_as(expanded(file), record) if file else self.keeper.save(record)
        except (OSError, RuntimeError) as error:
            raise OmbaError(f"Not saved. {explain(error)}") from error
        tell(f"Saved in {path}")

    def _keep_up_to_date(self) -> None:
        if self.keeper.path:
            self.keeper.save(self.match.snapshot())

    def _save_on_leaving(self) -> None:
        record = self.match.snapshot()
        only_bots = len(self.match.bots) == len(record.start.seats)
        if self.keeper.path is None and (not record.turns or (only_bots and record.finished)):
            return
        try:
            path = self.keeper.save(record)
        except OSError:
            tell("The game could not be saved. Here is its record, to copy into a file:")
            for line in str(record).splitlines():
                tell(line)
            raise
        if record.finished:
            tell(f"The record is in {path}")
        else:
            tell(f"Saved. To go on: omba play --resume {as_typed([str(path), *self._to_name_again])}")
