"""The start of the `omba` command, and of `python -m omba`."""

import atexit
import gc
import os
import signal
import sys
from pathlib import Path

INTERRUPTED = 130


def main() -> None:
    """Until the commands are loaded there is nothing to save, so Ctrl-C just ends the program."""
    if "--debug" in sys.argv and "PYTHONHASHSEED" not in os.environ and _can_restart():
        _restart_as_a_bot_starts()
    usual = signal.getsignal(signal.SIGINT)
    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    atexit.register(gc.freeze)  # Or a last collection would walk all of Numba's modules.
    from omba import cli

    try:
        signal.signal(signal.SIGINT, usual)
        cli.main()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None


def _can_restart() -> bool:
    """Not inside another program, which would be run again, nor under a debugger, which would lose the process."""
    command, *arguments = sys.orig_argv[-len(sys.argv) :]
    return Path(command).stem == "omba" and arguments == sys.argv[1:] and not sys.gettrace()


def _restart_as_a_bot_starts() -> None:
    """A bot's own process is unbuffered, and has a fixed hash seed. Without that, `--debug` could play other games."""
    os.environ["PYTHONHASHSEED"] = "0"
    command = [sys.executable, "-u", *sys.orig_argv[1:]]
    if sys.platform == "win32":  # There `exec` would return to the shell at once.
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


if __name__ == "__main__":
    main()
