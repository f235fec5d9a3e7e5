"""No request names code."""

import pytest

from omba import OmbaError, engine
from tests.server.test_table_import import ANA, Browser
from tests.support.own_bots import FIRST_MOVE, python_bot
from tests.support.playing import BOT, HERE, OPEN, Visitor


@pytest.mark.parametrize("name", ["mine.py:choose", "mine:choose", "exec:touch ran", "bot:exec:touch ran"])
def test_a_level_that_names_code_is_refused(http, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    python_bot(FIRST_MOVE, "open('ran', 'w')", "mine.py")
    seats, browser = [{"kind": "bot", "level": name}, HERE], Browser(ANA, BOT)
    row = browser.row
    players = [{**player, "level": name} if player["level"] else player for player in row["players"]]
    answers = [
        http.post("/api/tables", json={"seats": seats}),
        Visitor.host(http, HERE, OPEN).attempt("seat_bot", seat="N", level=name),
        browser.send(http, {**row, "players": players}),
    ]
    assert [answer.is_client_error for answer in answers] == [True] * 3
    with pytest.raises(OmbaError, match="no bot called"):
        engine.bot(name)
    assert not (tmp_path / "ran").exists()
