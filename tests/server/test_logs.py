import json
import logging
import re
import sys

import pytest
from websockets.exceptions import ConnectionClosed

from omba.server.logs import Formatter
from tests.support.playing import HERE, OPEN, Visitor, heard
from tests.support.processes import running


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_requests_are_logged_without_what_they_said_and_sigterm_is_a_clean_stop():
    with running("serve", "--port", "0", "--log-level", "info", "--trusted-proxies", "127.0.0.1") as (server, http):
        host = Visitor.host(http, HERE, OPEN)
        guest = host.invite("Marker\x1b[2J")
        http.get(f"/Marker%0a%1b?token={host.token}", headers={"X-Forwarded-For": "Marker"})
        http.get("/api/tables/Marker", headers={"X-Forwarded-For": "192.0.2.1"})
        with host.watch() as watcher:
            heard(watcher)
            watcher.send(json.dumps({"token": guest.token}))
            heard(watcher)
            server.terminate()
            with pytest.raises(ConnectionClosed, match="1012"):
                heard(watcher)
        log = server.communicate(timeout=20)[1]
    assert server.returncode == 0
    assert [re.fullmatch(r"\S+ INFO \[\d+\] (.*?)(?: \d+ ms)?", line)[1] for line in log.splitlines()] == [
        f"Serving on port {http.base_url.port}.",
        "127.0.0.1 GET /api/health 200",
        "127.0.0.1 POST /api/tables 201",
        "127.0.0.1 POST /api/tables/{id}/seats 201",
        "- GET - 404",
        "192.0.2.1 GET /api/tables/{id} 404",
        "127.0.0.1 GET /api/tables/{id}/live 101",
        "Stopped.",
    ]


def test_an_error_that_quotes_someone_cannot_forge_an_entry_or_steer_a_terminal():
    error = ValueError("Ana\x1b[2J\nWARNING forged\rtoo")
    text = Formatter().format(logging.makeLogRecord({"msg": "Failed.", "exc_info": (ValueError, error, None)}))
    assert text.split("\n")[1:] == ["    ValueError: Ana [2J", "    WARNING forged", "    too"]
