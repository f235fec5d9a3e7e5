import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def program(name):
    """Its path, on PATH or where `make` installs it. Without it, the test is skipped."""
    folders = os.pathsep.join([*os.get_exec_path(), "/usr/sbin", str(ROOT / "build" / name / "bin")])
    return shutil.which(name, path=folders) or pytest.skip(f"{name} isn't installed.")
