"""A server whose notices wait for nothing."""

import pytest

from omba.server.push import notifier
from tests.support.notices import serving
from tests.support.push import push_service


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(notifier, "POLL_SECONDS", 0.01)
    monkeypatch.setattr(notifier, "GRACE_SECONDS", 0)


@pytest.fixture
def service():
    with push_service() as service:
        yield service


@pytest.fixture
def omba(service, tmp_path):
    with serving(service, str(tmp_path / "omba.db")) as server:
        yield server
