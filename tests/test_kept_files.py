"""Files that earlier versions wrote, which every later one must open whole. Never rewrite them: add a folder beside."""

import contextlib
import json
import os
import shutil
import sqlite3
from pathlib import Path

import pytest
from typer.testing import CliRunner

from omba import Position, Record, engine
from omba.cli import app
from omba.engine.duel import files
from omba.engine.duel.lookup import duel_of
from tests.support.dice import LoadedDie
from tests.support.events import Club, bearer
from tests.support.playing import Visitor, client, refusal
from tests.support.push import push_service
from tests.support.serving import serve, wait_until

KEPT = Path(__file__).with_name("data") / "kept-0.1"
EXPECTED = json.loads((KEPT / "expected.json").read_bytes())
TABLES = EXPECTED["tables"]
LATER = KEPT.with_name("kept-0.2")
"""With matches, patience, programs and events."""
THIRD = KEPT.with_name("kept-3")
"""With places, scores, forfeits and notices."""


@pytest.fixture
def http(tmp_path):
    shutil.copy(KEPT / "omba.db", tmp_path)
    with serve(tmp_path, die=LoadedDie()) as served, client(served.url) as http:
        yield http


def visit(http, name, holder="host"):
    visitor = Visitor(http, TABLES[name]["tokens"][holder], TABLES[name]["table"])
    visitor.look()
    return visitor


def known_part(now, then):
    """Without the fields that later versions have added."""
    if isinstance(then, dict):
        return {field: known_part(now[field], value) for field, value in then.items()}
    if isinstance(then, list):
        return [known_part(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_tables_are_whole(http, kept):
    for table_id, table in kept["tables"].items():
        assert known_part(http.get(f"/api/tables/{table_id}").json(), table) == table
        assert Record.parse(http.get(f"/api/tables/{table_id}/record").text) == Record.parse(kept["records"][table_id])


def test_every_table_that_waits_for_a_person_is_as_it_was_left(http):
    for name in TABLES.keys() - {"bot_due"}:
        host, kept = visit(http, name), TABLES[name]
        assert known_part(host.table, kept["table"]) == kept["table"]
        assert Record.parse(host.record()) == Record.parse(kept["record"])


def test_the_bot_that_was_due_plays_on_unasked(http):
    before = TABLES["bot_due"]["table"]["turns"]
    turns = visit(http, "bot_due").play_out()["turns"]
    assert known_part(turns[:1], before) == before
    assert turns[1]["seat"] == "N"


def test_a_pending_roll_is_played_by_its_own_token_alone(http):
    assert refusal(visit(http, "mid_roll").attempt("move", move="@c2")) == (403, "not_your_turn")
    assert visit(http, "mid_roll", "N").act("move", move="@c2")["turns"][-1]["text"] == "3:@c2"


def test_the_waiting_table_starts_with_its_last_guest(http):
    assert visit(http, "waiting").invite("Cleo").table["status"] == "playing"
    assert visit(http, "waiting", "W").act("roll")["roll"]


def test_the_series_goes_on_with_its_score(http):
    first = visit(http, "series_first", "W")
    assert http.post(f"{first.path}/rematch", headers=first.headers).json()["id"] == first.table["rematch"]
    visit(http, "series_second").act("resign")
    guest = visit(http, "series_second", "N")
    guest.act("resign")
    third = http.post(f"{guest.path}/rematch", headers=guest.headers).json()
    assert (third["game"], [seat["wins"] for seat in third["seats"]]) == (3, [0, 2, 0])


def test_the_stand_in_plays_until_its_player_returns(http):
    host = visit(http, "stand_in")
    host.step()
    host.step()
    wait_until(lambda: len(host.look()["turns"]) == 4)
    assert not visit(http, "stand_in", "N").act("return")["seats"][1]["stand_in"]


def test_a_table_with_a_real_die_still_takes_its_face(http):
    assert visit(http, "real_die").act("roll", face=2)["roll"] == 2


@pytest.mark.parametrize("name", EXPECTED["records"])
def test_a_record_is_read_whole(name):
    record, kept = Record.parse((KEPT / name).read_bytes()), EXPECTED["records"][name]
    assert kept == {"position": str(record.position), "turns": list(map(str, record.turns)), "winner": record.winner}
    assert str(record) == (KEPT / name).read_text(encoding="utf-8")


def test_a_game_saved_in_the_terminal_resumes_with_its_roll(tmp_path):
    file = Path(shutil.copy(KEPT / "terminal-mid-roll.omba", tmp_path))
    before = Record.parse(file.read_bytes())
    assert CliRunner().invoke(app, ["play", "--resume", str(file), "--seed", "1"], "1\n" * 500).exit_code == 0
    after = Record.parse(file.read_bytes())
    assert after.winner
    assert after.rewound(len(before.turns)).turns == before.turns
    assert after.turns[len(before.turns)].roll == int(before.tags["Rolled"])


def test_a_duel_table_is_accepted_and_means_the_same():
    start = Position.start(cubes=2)
    later = Position.parse(".,N,./.,SN,./S,.,. SN S 2")
    solved_afresh = [engine.analyse(position).chances["S"] for position in (start, later)]
    cache = Path(os.environ["OMBA_CACHE_DIR"])
    cache.mkdir(exist_ok=True)
    shutil.copy(KEPT / "duel-2.table", cache)
    kept = files.load(duel_of(start))
    assert [kept.chance(start), kept.chance(later)] == pytest.approx(solved_afresh, abs=1e-5)


def test_a_match_with_a_program_and_an_event_in_mid_round_are_whole_and_go_on(tmp_path, monkeypatch):
    kept = json.loads((LATER / "expected.json").read_bytes())
    shutil.copy(LATER / "omba.db", tmp_path)
    monkeypatch.setattr("omba.events.access.QUIET_SECONDS", float("inf"))  # The event is as old as the file.
    with serve(tmp_path) as served, client(served.url) as http:
        http.headers.update(bearer(kept["event_host"]))  # One of its players was removed.
        assert_tables_are_whole(http, kept)

        host = Visitor(http, kept["match"]["host"], kept["tables"][kept["match"]["table"]])
        assert host.act("resign", seat="S")["match_winner"] == "N"

        club = Club(http, kept["event_host"], kept["event"], kept["event_players"])
        assert known_part(club.look(), kept["event"]) == kept["event"]
        before = sum(club.points().values())
        club.resign_all()
        assert sum(club.points().values()) == before + 3
        assert len(club.begin(3)) == 2


def test_a_scored_series_its_notices_and_an_event_with_forfeits_are_whole_and_go_on(tmp_path, monkeypatch):
    kept = json.loads((THIRD / "expected.json").read_bytes())
    monkeypatch.setattr("omba.events.access.QUIET_SECONDS", float("inf"))
    monkeypatch.setattr("omba.server.push.notifier.GRACE_SECONDS", 0)
    with push_service() as service:
        with contextlib.closing(sqlite3.connect(shutil.copy(THIRD / "omba.db", tmp_path))) as database, database:
            database.execute("UPDATE omba_subscriptions SET endpoint = ?", [f"{service.url}/push/cleo"])
        with serve(tmp_path, push_services=[service.url]) as served, client(served.url) as http:
            assert_tables_are_whole(http, kept)

            series = kept["series"]
            Visitor(http, series["tokens"]["Ben"], kept["tables"][series["table"]]).step()
            ((headers, _notice),) = wait_until(lambda: service.posts["cleo"])
            assert kept["push_key"] in headers["Authorization"]

            club = Club(http, kept["event_host"], kept["event"], kept["event_players"])
            assert known_part(club.look(), kept["event"]) == kept["event"]
            club.resign_all()
            club.act("return", player=kept["withdrawn"])
            assert len(club.begin(3)) == 3
