"""Lowering the priority of an engine process."""

import contextlib
import os
import sys
from pathlib import Path

from omba.engine.analysis import warm_up

NICENESS = 10


def lower_priority() -> None:
    """Lower the priority of this process, which must be a pool's."""
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        return
    os.nice(NICENESS)
    # Linux may share the processor among sessions first, and a pool's process has a session of its own.
    with contextlib.suppress(OSError):
        Path("/proc/self/autogroup").write_text(str(NICENESS))


def warm_up_at_low_priority() -> None:
    warm_up()
    lower_priority()
