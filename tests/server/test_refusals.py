import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.playing import BOT, HERE, OPEN, Visitor, client, refusal, watch
from tests.support.serving import serve

JSON = {"Content-Type": "application/json"}
NOWHERE = "/api/tables/aaaaaaaaaa"


def test_refusals_come_in_their_order(http):
    """Each request mends the first fault of the one before."""
    host = Visitor.host(http, HERE, OPEN)
    guest = host.invite()

    def send(path=host.path, by=None, **fields):
        body = {"version": 1, "action": "move", "move": "a1-c3", **fields}
        return refusal(http.post(f"{path}/actions", json=body, headers=by.headers if by else {}))

    assert send(NOWHERE, move="?" * 1_000_000) == (413, "too_large")
    assert send(NOWHERE, move="?") == (422, "invalid")
    assert send(NOWHERE) == (404, "no_table")
    assert send() == send(by=Visitor.host(http)) == (401, "bad_token")
    assert send(by=guest) == (409, "stale_version")
    assert send(by=guest, version=2) == (403, "not_your_turn")
    assert send(by=host, version=2) == (409, "wrong_phase")
    rolled = host.act("roll")
    assert send(by=host, version=3) == (422, "illegal_move")
    assert refusal(host.attempt("roll")) == (409, "wrong_phase")
    assert host.look() == rolled


def test_an_illegal_move_says_why_in_words_and_in_facts(http):
    host = Visitor.host(http)
    host.act("roll")
    problem = host.attempt("move", move="@c3").json()
    assert (problem["reason"], problem["facts"]) == ("wrong_entry_cost", {"square": "c3", "faces": [4, 6], "roll": 1})
    assert "4 or 6" in problem["detail"]


def test_a_finished_game_never_changes(http):
    host = Visitor.host(http)
    host.step(), host.step()
    finished = host.act("resign", seat="N")
    tries = [host.attempt("roll"), host.attempt("move", move="@b3"), host.attempt("resign", seat="S")]
    assert {refusal(answer) for answer in tries} == {(409, "wrong_phase")}
    assert refusal(host.attempt("undo")) == (409, "too_late")
    assert host.look() == finished


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"seats": [HERE]}, "at least 2"),
        ({"seats": [HERE] * 5}, "at most 4"),
        ({"seats": [HERE, {"kind": "guest"}]}, "kind"),
        ({"seats": [HERE, {"kind": "bot", "level": "wizard"}]}, "beginner"),
        ({"seats": [HERE, {"kind": "here", "level": "casual"}]}, "only a bot"),
        ({"seats": [BOT, {"kind": "here", "name": "x" * 41}]}, "40 characters"),
        ({"seats": [BOT, {"kind": "here", "name": "\ud800"}]}, "name"),
        ({"seats": [HERE, OPEN], "dice": "entered"}, "one device"),
        ({"cubes": 7}, "12"),
        ({"cubes": 0}, "cube"),
        ({"cubes": True}, "cubes"),
        ({"cubes": float("nan")}, "cubes"),
        ({"first": "W"}, "West"),
        ({"anyEntrance": True}, "anyEntrance"),
        ({"\ud800": True}, "body"),
        ({"start": "chess"}, "position"),
        ({"start": ".,.,./.,.,./.,.,. SWN S 3"}, "3 seats"),
        ({"start": ".,.,./.,.,./.,.,. S S 3"}, "over"),
        ({"start": ".,.,./.,.,./.,.,. SN S 3", "reroll": False}, "reroll"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(http, fields, cause):
    answer = http.post("/api/tables", content=json.dumps({"seats": [HERE, HERE], **fields}), headers=JSON)
    assert refusal(answer) == (422, "invalid")
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        b'{"version": 1, "action": "fly"}',
        b'{"action": "roll"}',
        b'{"version": "1", "action": "roll"}',
        b'{"version": 1, "action": {}}',
        b'{"version": 1, "action": "\\ud800"}',
        b'{"action": "roll", "version": ' + b"9" * 9000 + b"}",
    ],
    ids=lambda body: repr(body[:40]),
)
def test_a_malformed_action_is_invalid(http, body):
    assert refusal(http.post(f"{NOWHERE}/actions", content=body, headers=JSON)) == (422, "invalid")


def test_a_refusal_says_where_the_body_is_wrong_in_plain_words(http):
    broken = http.post("/api/tables", content='{"seats": ]', headers=JSON)
    assert broken.json()["detail"] == "The body can't be read as JSON, at character 11."
    unknown = http.post("/api/tables", json={"seats": [HERE, {"kind": "bot", "level": "wizard"}]})
    assert unknown.json()["detail"].startswith("body.seats.1.level: a bot's level is one of beginner, ")


def test_a_form_is_told_to_send_json(http):
    assert "application/json" in http.post("/api/tables", data={"seats": "2"}).json()["detail"]


@pytest.mark.parametrize("table_id", ["x", "%00" * 10, "%ff", "a" * 5000, "' OR 1=1 --"], ids=lambda text: text[:12])
def test_an_odd_id_is_no_table(http, table_id):
    assert refusal(http.get(f"/api/tables/{table_id}")) == (404, "no_table")


def test_unknown_routes_and_methods_are_problems_too(http):
    assert refusal(http.get("/api/chess")) == refusal(http.post("/api/tables/")) == (404, "no_route")
    answer = http.delete(NOWHERE)
    assert (refusal(answer), answer.headers["allow"]) == ((405, "wrong_method"), "GET")


def test_a_body_may_be_one_megabyte_however_it_is_sent(http):
    body = json.dumps({"seats": [HERE, HERE]}).encode().ljust(1_000_000)
    for send in (bytes, lambda body: iter([body[:9], body[9:]])):
        assert http.post("/api/tables", content=send(body), headers=JSON).status_code == 201
        assert refusal(http.post("/api/tables", content=send(body + b" "), headers=JSON)) == (413, "too_large")


def test_tables_and_joins_have_rates_that_no_header_evades(tmp_path):
    with serve(tmp_path, table_rate="1/hour", join_rate="1/hour") as server, client(server.url) as http:
        host = Visitor.host(http, HERE, OPEN, OPEN)
        host.invite()
        for path in ("/api/tables", f"{host.path}/seats", f"{host.path}/rematch"):
            answer = http.post(path, content="malformed", headers={"X-Forwarded-For": "127.0.0.9"})
            assert refusal(answer) == (429, "too_often")
            assert 0 < int(answer.headers["retry-after"]) <= 3600


def test_guessing_ids_stops_the_search_but_not_the_games_at_that_address(tmp_path):
    with serve(tmp_path) as server, client(server.url) as http:
        of_strangers = Visitor.host(http).path
    with serve(tmp_path, unknown_id_rate="2/hour") as server, client(server.url) as http:
        host = Visitor.host(http)
        assert refusal(http.get(NOWHERE)) == (404, "no_table")
        with watch(http, "aaaaaaaaaa") as socket, pytest.raises(ConnectionClosed):
            socket.recv()
        assert refusal(http.get(NOWHERE)) == refusal(http.get(of_strangers)) == (429, "too_often")
        with pytest.raises(InvalidStatus), watch(http, "aaaaaaaaaa"):
            pass
        assert host.step()["version"] == Visitor.host(http).step()["version"] == 2


def test_the_usual_rates_leave_room_for_a_classroom_behind_one_address(tmp_path):
    with serve(tmp_path) as served, client(served.url) as http:
        for _ in range(40):
            host = Visitor.host(http, HERE, OPEN)
            assert http.get("/api/page/invite").status_code == 200
            assert http.post("/api/page/qr", json={"text": host.path}).status_code == 200
            assert refusal(http.get(f"/api/tables/{'3' * 10}")) == (404, "no_table")
            host.invite()
            host.act("resign")
            assert http.post(f"{host.path}/rematch", headers=host.headers).status_code == 200


def test_a_guest_whose_name_is_too_long_is_told_the_limit_and_takes_no_seat(http):
    host = Visitor.host(http, HERE, OPEN)
    answer = http.post(f"{host.path}/seats", json={"name": "x" * 41})
    assert (refusal(answer), host.look()["status"]) == ((422, "invalid"), "waiting")
    assert "40 characters" in answer.json()["detail"]
    assert host.invite("x" * 40).table["seats"][1]["name"] == "x" * 40


def test_a_token_of_one_table_is_unknown_at_another(http):
    ours, theirs = Visitor.host(http), Visitor.host(http)
    assert refusal(Visitor(http, theirs.token, ours.table).attempt("roll")) == (401, "bad_token")
    assert ours.look()["version"] == 1
