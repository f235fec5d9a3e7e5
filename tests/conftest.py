import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def _no_settings_of_the_user(tmp_path_factory):
    """Covers fixtures that outlive a test, and every child process."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("OMBA_")]:
            patch.delenv(name)
        patch.setenv("OMBA_WARM_UP", "false")  # Hundreds of servers start, and few need an engine process.
        _use_folders_in(tmp_path_factory.mktemp("home"), patch)
        yield


@pytest.fixture(autouse=True)
def _folders_of_its_own(tmp_path_factory, monkeypatch):
    _use_folders_in(tmp_path_factory.mktemp("home"), monkeypatch)


def _use_folders_in(home, patch):
    patch.setenv("OMBA_DATA_DIR", str(home / "data"))
    patch.setenv("OMBA_CACHE_DIR", str(home / "cache"))
