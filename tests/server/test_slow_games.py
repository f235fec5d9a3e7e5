"""A table's own patience, and one request and one socket for all of a browser's games."""

import json

import pytest

from tests.server.test_matches import go_on
from tests.server.test_table_import import Browser
from tests.support.page import data, subscribed
from tests.support.playing import HERE, OPEN, Visitor, client, refusal
from tests.support.serving import serve

MONTH = 30 * 24 * 60 * 60


def held(visitor, **more):
    return {"id": visitor.table["id"], "token": visitor.token, **more}


def places(http, *games):
    return http.post(
        "/api/page/places", content=json.dumps({"games": games}), headers={"Content-Type": "application/json"}
    )


def test_a_tables_patience_outlasts_a_restart_and_only_one_without_follows_the_server(tmp_path):
    with serve(tmp_path) as server, client(server.url) as http:
        choices = [{}, {"patience": None}, {"patience": MONTH}, {"patience": 0}]
        guests = [Visitor.host(http, HERE, OPEN, **choice).invite() for choice in choices]
        assert [guest.table["patience"] for guest in guests] == [60, None, MONTH, 0]
        assert [guest.attempt("stand_in", seat="S").status_code for guest in guests] == [409, 409, 409, 200]
    with serve(tmp_path, patience=0) as server, client(server.url) as http:
        for guest in guests:
            guest.http = http
        assert [guest.look()["patience"] for guest in guests] == [0, None, MONTH, 0]
        assert guests[0].attempt("stand_in", seat="S").status_code == 200
        assert [refusal(guest.attempt("stand_in", seat="S")) for guest in guests[1:3]] == [(409, "too_soon")] * 2


@pytest.mark.parametrize("seconds", [None, 90.5])
def test_patience_goes_with_a_rematch_and_from_a_browser_to_a_server(http, seconds):
    browser = Browser(patience=seconds)
    browser.act("resign", seat="N")
    browser.table = browser.ask("rematch", browser.table["id"], browser.token)
    assert refusal(browser.send(http, {**browser.row, "patience": -2})) == (422, "invalid")
    host = browser.carry(http)
    assert host.act("resign", seat="N")["patience"] == go_on(host, seats=[HERE] * 3)["patience"] == seconds


@pytest.mark.parametrize("seconds", [-1, MONTH + 1, 10**400, "60", True])
def test_patience_is_seconds_up_to_thirty_days(http, seconds):
    answer = http.post("/api/tables", json={"seats": [HERE, HERE], "patience": seconds})
    assert refusal(answer) == (422, "invalid")
    assert "patience" in answer.json()["detail"]


def test_one_request_tells_what_changed_and_deleted_games_trip_no_rate(tmp_path):
    with serve(tmp_path, unknown_id_rate="1/hour") as server, client(server.url) as http:
        host, same = Visitor.host(http, HERE, OPEN), Visitor.host(http)
        guest = host.invite()
        lost = [{"id": "a" * 10, "token": "old"}, held(host, token="wrong"), {"id": "\ud800", "token": ""}]
        lost.append(held(host, token="\ud800"))
        for _ in range(3):
            assert places(http, held(guest, version=1), held(same, version=1), *lost).json() == [
                {"id": guest.table["id"], "seats": ["N"], "table": guest.table},
                *({"id": game["id"], "seats": [], "table": None} for game in lost),
            ]
        assert http.get("/api/tables/aaaaaaaaaa").status_code == 404
        assert refusal(places(http, *[held(host)] * 51)) == (422, "invalid")


def test_one_socket_rings_for_the_games_whose_tokens_it_has(http):
    mine, strangers, dropped = (Visitor.host(http) for _ in range(3))
    with subscribed(http, "games", games={dropped.table["id"]: dropped.token}) as socket:
        assert data(socket) == []
        games = {mine.table["id"]: mine.token, strangers.table["id"]: "wrong"}
        socket.send(json.dumps({"id": 1, "topic": "games", "games": games}))
        assert data(socket) == []
        for visitor in (strangers, dropped, mine):
            visitor.step()
        assert data(socket) == [mine.table["id"]]
