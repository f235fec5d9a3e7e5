"""Linux refuses overlapping addresses by itself, so here `listen` is as lenient as on Windows and macOS."""

import socket
from types import SimpleNamespace

import pytest

from omba.server.hosting import startup


@pytest.mark.parametrize(("held", "wanted"), [("0.0.0.0", "127.0.0.1"), ("127.0.0.1", "0.0.0.0")])
def test_a_port_is_taken_where_the_system_would_let_two_servers_share_it(held, wanted, monkeypatch):
    monkeypatch.setattr(startup, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(startup, "listen", lambda *address: address)
    with socket.create_server((held, 0)) as holder:
        port = holder.getsockname()[1]
        assert startup.listen_if_free(wanted, port) is None
    assert startup.listen_if_free(wanted, port) == (wanted, port)
