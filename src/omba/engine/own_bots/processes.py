"""Bots in processes of their own, each behind a supervisor."""

import contextlib
import json
import subprocess
import sys
from typing import Any

from omba.engine.own_bots.names import Code, python_command, python_environment
from omba.engine.own_bots.python_bot import FaultError
from omba.engine.own_bots.tracebacks import LONGEST_TRACEBACK
from omba.game import Position

PYTHON_START_SECONDS = 60
PROGRAM_START_SECONDS = 20
"""A program doesn't say when it is ready, so this is added to its first move."""
_SUPERVISOR = python_command("supervisor")


class _Process:
    _longest_line = 8192

    def __init__(self, code: Code, seed: int, move_time: float) -> None:
        self._move_time = move_time
        self._move_limit = f"the move time of {move_time:g} s"
        # Apart from the terminal's group, it gets no Ctrl-C.
        apart: dict[str, Any] = {"start_new_session": True}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        pipe = subprocess.PIPE
        self._supervisor = subprocess.Popen(_SUPERVISOR, stdin=pipe, stdout=pipe, env=python_environment(), **apart)
        try:
            environment = {**code.environment, "OMBA_SEED": str(seed)}
            modes = {"debug": code.debug, "quiet": code.quiet}
            self._exchange(command=code.command, environment=environment, longest_line=self._longest_line, **modes)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with contextlib.suppress(OSError), self._supervisor:  # Leaving the block closes the pipes, and waits.
            self._send("")

    def _ask(self, question: dict[str, Any], seconds: float, limit: str) -> str:
        return self._exchange(line=json.dumps(question), seconds=seconds, limit=limit)

    def _exchange(self, **request: object) -> str:
        assert self._supervisor.stdout
        self._send(json.dumps(request))
        return _unpacked(self._supervisor.stdout.readline() or '{"fault": "was ended from outside"}')["line"]

    def _send(self, line: str) -> None:
        assert self._supervisor.stdin
        with contextlib.suppress(OSError):  # A supervisor that has gone has left the reason to be read.
            self._supervisor.stdin.write(f"{line}\n".encode())
            self._supervisor.stdin.flush()


class Program(_Process):
    _has_answered = False

    def begin(self, seed: int) -> None:
        """The protocol has no line for a new game."""

    def answer(self, position: Position, roll: int, seed: int) -> str:
        moves = [{"move": str(move), "position": str(position.play(roll, move))} for move in position.moves(roll)]
        seconds, limit = self._move_time, self._move_limit
        if not self._has_answered:
            seconds += PROGRAM_START_SECONDS
            limit += f" and {PROGRAM_START_SECONDS:g} s to start. An answer must end its line, and be flushed"
        self._has_answered = True
        return self._ask({"position": str(position), "roll": roll, "moves": moves}, seconds, limit)


class PythonProcess(_Process):
    _longest_line = 16 * LONGEST_TRACEBACK  # JSON spends up to 12 bytes on a character.

    def begin(self, seed: int) -> None:
        seconds = max(PYTHON_START_SECONDS, self._move_time)
        _unpacked(self._ask({"seed": seed}, seconds, f"{seconds:g} s of starting"))

    def answer(self, position: Position, roll: int, seed: int) -> str:
        question = {"position": str(position), "roll": roll, "seed": seed}
        return _unpacked(self._ask(question, self._move_time, self._move_limit))["move"]


def _unpacked(line: str | bytes) -> dict[str, str]:
    reply: dict[str, str] = json.loads(line)
    if "fault" in reply:
        raise FaultError(reply["fault"], reply.get("traceback", ""))
    return reply
