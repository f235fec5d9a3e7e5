"""Describing an exception by the lines that the bot's author wrote."""

import os
import sysconfig
from bdb import BdbQuit
from pathlib import Path
from traceback import FrameSummary, StackSummary, TracebackException, extract_tb

LONGEST_TEXT = 300
LONGEST_TRACEBACK = 2**20
_OURS = (f"{Path(__file__).parents[2]}{os.sep}", "<frozen", "<string>")
_STANDARD = sysconfig.get_path("stdlib")
_INSTALLED = (sysconfig.get_path("purelib"), sysconfig.get_path("platlib"))
_HEADING = "Traceback (most recent call last):\n"


def described(error: BaseException) -> str:
    """The exception, and the last line of the author's on the way to it."""
    frames = _own_frames(extract_tb(error.__traceback__))
    place = f" at line {frames[-1].lineno} of {frames[-1].filename}" if frames else ""
    if isinstance(error, BdbQuit):
        return f"reached a breakpoint{place}, which works only with --debug"
    text = str(error)[:LONGEST_TEXT]
    if isinstance(error, ImportError) and text.startswith("attempted relative import") and frames:
        file = Path(frames[0].filename)
        text += f". Name a bot in a package as module:name, such as {file.parent.name}.{file.stem}:choose"
        text += ", from the folder that holds the package"
    return f"raised {type(error).__name__}{place}" + (f": {text}" if text else "")


def own_traceback(error: BaseException) -> str:
    """Python's traceback, with only the author's frames. It is empty if none of their code is to blame."""
    whole = TracebackException.from_exception(error)
    _keep_own_frames(whole)
    if isinstance(error, BdbQuit):
        return "".join(whole.stack.format())
    if not whole.stack and not isinstance(error, SyntaxError):
        return ""
    return "".join(part for part in whole.format() if part != _HEADING)[-LONGEST_TRACEBACK:]


def is_exit_from_outside(error: BaseException) -> bool:
    """Whether the debugger or Omba's signal handler raised this while the bot was running."""
    file = extract_tb(error.__traceback__)[-1].filename
    is_outside = file.startswith(_OURS[0]) or Path(file) == Path(_STANDARD, "pdb.py")
    return isinstance(error, BdbQuit) or (isinstance(error, SystemExit) and is_outside)


def is_library(path: str) -> bool:
    return path.startswith((*_OURS, _STANDARD, *_INSTALLED)) or "site-packages" in Path(path).parts


def _keep_own_frames(error: TracebackException) -> None:
    pending = [error]
    for each in pending:
        each.stack = StackSummary.from_list(_own_frames(each.stack))
        pending += filter(None, (each.__cause__, each.__context__, *(each.exceptions or ())))


def _own_frames(frames: StackSummary) -> list[FrameSummary]:
    own = [frame for frame in frames if not is_library(frame.filename)]
    # A bot that is itself installed has no line elsewhere.
    return own or [it for it in frames if it.filename.startswith(_INSTALLED) and not it.filename.startswith(_OURS)]
