"""Which bots run on compiled code, and getting a process ready for its work."""

import contextlib
import os
import sys
from pathlib import Path

COMPILED_LEVELS = ("strong", "master")
NICENESS = 10


def warm_up() -> None:
    """Compile or load all that those bots need. It takes seconds the first time, and holds the GIL for most of them."""
    from omba.engine import analysis

    analysis.warm_up()


def give_way() -> None:
    """Lower the priority of this process, which must be a lane's."""
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        return
    os.nice(NICENESS)
    # Linux may share the processor among sessions first, and a lane's process has a session of its own.
    with contextlib.suppress(OSError):
        Path("/proc/self/autogroup").write_text(str(NICENESS))


def warm_up_and_give_way() -> None:
    warm_up()
    give_way()
