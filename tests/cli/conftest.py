import io
import signal
import sys
from types import SimpleNamespace

import pytest

from omba.cli import main


@pytest.fixture
def omba(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, with `stdin` piped in."""
    monkeypatch.setenv("OMBA_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("omba.cli.progress.PATIENCE_SECONDS", 3600)  # Or a slow start would add a line.
    for variable in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(variable, raising=False)

    def run(*arguments, stdin=""):
        content = stdin.encode() if isinstance(stdin, str) else stdin
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:  # noqa: PT012
            patch.setattr(sys, "argv", ["omba", *map(str, arguments)])
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content), encoding="utf-8"))
            patch.setattr(signal, "signal", lambda *_: None)  # The test runner keeps its own handlers.
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(code=stop.value.code or 0, out=out, err=err)

    return run


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    """Bots are written to the working folder."""
    monkeypatch.chdir(tmp_path)
