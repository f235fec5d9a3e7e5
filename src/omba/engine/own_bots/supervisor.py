"""The process between Omba and a bot. It bounds the bot's time and output, and ends all that the bot started.

It is a process of its own so that it outlives Omba: however that ends, even by `kill -9`, this one's input closes.
Its first line of input says what to start. Each later one has a `line` for the bot and its `seconds`, and gets back a
`line` or a `fault`. An empty line is the end. With `debug` there is no clock, and the bot keeps its standard error.
With `quiet` its standard error is dropped, except that the last of it comes with a `fault`, as its `traceback`.
"""

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any

from omba.engine.own_bots.descendants import Descendants
from omba.engine.own_bots.python_bot import FaultError
from omba.game.text import excerpt, plain

SHOWN_BYTES = 4096
"""Of what a bot says on standard error during one decision, this much is passed on: the end, where a crash is."""
FLOOD_BYTES = 32 * 2**20
EXIT_SECONDS = 2

Event = dict[str, Any] | bytes | FaultError | None
"""A question, a line from the bot, its fault, or the end."""


class Supervisor:
    def __init__(
        self, command: str | list[str], environment: dict[str, str], longest_line: int, debug: bool, quiet: bool
    ) -> None:
        self._longest_line, self._debug, self.quiet = longest_line, debug, quiet
        pipe = subprocess.PIPE
        self.bot = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=None if debug else pipe, env=environment, start_new_session=True
        )
        self._events: SimpleQueue[Event] = SimpleQueue()
        self._questions: SimpleQueue[str | None] = SimpleQueue()
        self._room = threading.Semaphore(2)  # An answer, and one line too many: no more is ever held.
        self._is_flooding = False
        self._remarks, self._remark_count, self._remarks_lock = b"", 0, threading.Lock()
        self._reader, self._remark_reader = _thread(self._read), _thread(self._read_remarks)
        for job in (self._listen, self._write, self._await_exit):
            _thread(job)

    def serve(self) -> None:
        """Return at the end, or raise the bot's fault."""
        while isinstance(question := self._next(None), dict):
            self._questions.put(question["line"])
            try:
                answer = self._next(None if self._debug else question["seconds"])
            except Empty:
                self._is_flooding = self._remark_count > 16 * SHOWN_BYTES
                flood = "flooded its output, and " if self._is_flooding else ""
                raise FaultError(f"{flood}gave no answer within {question['limit']}") from None
            if not isinstance(answer, bytes):
                return
            self._room.release()
            self.forward(self.take_output())
            try:
                _reply(line=answer.decode("utf-8-sig"))
            except UnicodeDecodeError:
                raise FaultError(f"wrote bytes that are not UTF-8 text: {excerpt(answer)}") from None
        if question is not None:
            raise FaultError(f"wrote a line that was not asked for: '{excerpt(question.decode(errors='replace'))}'")
        self._questions.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.bot.wait(EXIT_SECONDS)

    def take_output(self, *, are_last: bool = False) -> str:
        if self._is_flooding:
            return ""
        if are_last:
            self._remark_reader.join(1)
        with self._remarks_lock:
            remarks, count = self._remarks, self._remark_count
            # An incomplete line is kept until the rest arrives.
            whole = len(remarks) if are_last or count > SHOWN_BYTES else remarks.rfind(b"\n") + 1
            self._remarks, self._remark_count = remarks[whole:], len(remarks) - whole
        lines = remarks[:whole].decode(errors="replace").splitlines()
        if count > SHOWN_BYTES:
            lines.insert(0, f"[{count - SHOWN_BYTES:,} bytes of a bot's output are left out]")
        return "".join(f"{plain(line)}\n" for line in lines)

    def forward(self, output: str) -> None:
        if output and sys.stderr and not self.quiet:
            with contextlib.suppress(OSError):
                sys.stderr.write(output)

    def _next(self, seconds: float | None) -> dict[str, Any] | bytes | None:
        event = self._events.get(timeout=seconds)
        if isinstance(event, FaultError):
            raise event
        return event

    def _listen(self) -> None:
        try:
            while line := sys.stdin.buffer.readline().strip():
                self._events.put(json.loads(line))
        finally:
            self._events.put(None)

    def _write(self) -> None:
        assert self.bot.stdin
        with contextlib.suppress(OSError), self.bot.stdin as pipe:
            while line := self._questions.get():
                pipe.write(f"{line}\n".encode())
                pipe.flush()

    def _read(self) -> None:
        assert self.bot.stdout
        while self._room.acquire() and (line := self.bot.stdout.readline(self._longest_line)):
            is_flood = len(line) == self._longest_line
            self._events.put(FaultError("flooded its output with a line that does not end") if is_flood else line)

    def _read_remarks(self) -> None:
        while self.bot.stderr and (chunk := os.read(self.bot.stderr.fileno(), 2**16)):
            with self._remarks_lock:
                self._remarks = (self._remarks + chunk)[-SHOWN_BYTES:]
                self._remark_count += len(chunk)
                if self._remark_count > FLOOD_BYTES:
                    self._is_flooding = True
                    self._events.put(FaultError("flooded its output"))
                    return

    def _await_exit(self) -> None:
        code = self.bot.wait()
        self._reader.join(0.5)  # Its last answer comes first. A child of its may keep the pipe open.
        cause = f"exited with code {code}" if code >= 0 else f"was ended by signal {-code} ({signal.strsignal(-code)})"
        self._events.put(FaultError(cause))


def main() -> None:
    descendants, order = Descendants(), sys.stdin.buffer.readline()
    if not order.strip():
        return
    try:
        supervisor = Supervisor(**json.loads(order))
    except (OSError, ValueError) as error:
        _reply(fault=f"can't be run: {getattr(error, 'strerror', error)}")
        return
    fault = None
    try:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: sys.exit())
        _reply(line="")
        supervisor.serve()
    except FaultError as error:
        fault = str(error)
    finally:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)
        descendants.end(supervisor.bot.pid)
        last_output = supervisor.take_output(are_last=True)
        supervisor.forward(last_output)
        if fault:
            _reply(fault=fault, traceback=last_output if supervisor.quiet else "")
        descendants.leave()


def _reply(**reply: str) -> None:
    with contextlib.suppress(OSError):
        sys.stdout.write(json.dumps(reply) + "\n")


def _thread(job: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=job, daemon=True)
    thread.start()
    return thread


if __name__ == "__main__":
    main()
