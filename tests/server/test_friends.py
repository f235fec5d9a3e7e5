from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.playing import BOT, ENDLESS, HERE, OPEN, Visitor, client, heard, refusal
from tests.support.serving import serve, wait_until


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    """A bot may stand in at once. The die shows a 1, and after that always a 2."""
    rolls = iter([1])
    with (
        serve(tmp_path_factory.mktemp("hasty"), die=lambda _faces: next(rolls, 2), patience=0) as served,
        client(served.url) as http,
    ):
        yield http


def reissue(visitor, seat):
    return visitor.http.post(f"{visitor.path}/seats/{seat}/token", headers=visitor.headers)


def rematch(visitor, body=None):
    return visitor.http.post(f"{visitor.path}/rematch", headers=visitor.headers, json=body)


def test_a_stand_in_plays_the_pending_roll_and_stays_until_its_player_returns(hasty):
    host = Visitor.host(hasty, OPEN, HERE, start=ENDLESS)
    guest = host.invite("Ben")
    assert guest.act("roll")["roll"] == 1
    host.look()
    host.act("stand_in", seat="S")
    wait_until(lambda: guest.look()["turns"])
    seat = guest.table["seats"][0]
    assert [turn["roll"] for turn in guest.table["turns"]] == [1]
    assert [seat[key] for key in ("kind", "name", "level", "stand_in")] == ["guest", "Ben", "casual", True]
    assert not seat["can_undo"]
    assert not guest.act("return")["seats"][0]["stand_in"]


def test_a_stand_in_is_too_soon_within_the_minute(http):
    host = Visitor.host(http, OPEN, HERE)
    host.invite()
    about = http.get("/api/page/about").json()
    assert 0 <= about["now"] - host.table["waiting_since"] < about["patience"] == 60
    assert refusal(host.attempt("stand_in", seat="S")) == (409, "too_soon")


def test_the_tokens_of_freed_and_reissued_seats_are_refused_and_no_watcher_sees_any(http):
    host = Visitor.host(http, OPEN, OPEN, HERE)
    with host.watch() as socket:
        flat, wrong = host.invite("Ben"), host.invite("Eve")
        host.act("free", seat="W")
        assert host.act("seat_bot", seat="W")["seats"][1]["present"]
        answer = reissue(host, "S")
        assert (answer.status_code, answer.json()["seat"]) == (201, "S")
        charged = Visitor(http, answer.json()["token"], answer.json()["table"])
        for old in flat, wrong:
            old.look()
            assert refusal(old.attempt("roll")) == (401, "bad_token")
        assert (charged.act("roll")["seats"][0]["name"], charged.table["seating"]) == ("Ben", 5)
        messages = [heard(socket)]
        while messages[-1]["version"] < charged.table["version"]:
            messages.append(heard(socket))
    seen = f"{messages} {host.look()} {host.record()}"
    assert not any(each.token in seen for each in (host, flat, wrong, charged))


def test_bad_requests_about_seats_are_refused_by_name(http):
    host = Visitor.host(http, HERE, OPEN)
    guest = host.invite()
    assert refusal(reissue(guest, "S")) == refusal(guest.attempt("free", seat="S")) == (403, "not_host")
    assert refusal(reissue(Visitor(http, "unknown", host.table), "S")) == (401, "bad_token")
    for answer in reissue(host, "X"), reissue(host, "E"), host.attempt("seat_bot", seat="N", level="wizard"):
        assert refusal(answer) == (422, "invalid")


def test_rematches_at_once_with_different_players_make_one_table(http):
    host = Visitor.host(http, HERE, OPEN)
    guest = host.invite("Ben")
    host.act("resign")
    lineup = {"seats": [{"kind": "kept", "seat": "N"}, BOT, OPEN]}
    assert refusal(rematch(guest, lineup)) == (403, "not_host")
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda ask: rematch(*ask).json(), [(host, lineup), (guest, None)] * 4))
    assert {table["id"] for table in answers} == {host.look()["rematch"]}


def test_a_kept_guest_plays_the_new_seat_with_the_same_token(http):
    host = Visitor.host(http, HERE, OPEN)
    guest = host.invite("Ben")
    host.act("resign")
    table = rematch(host, {"seats": [{"kind": "kept", "seat": "N"}, BOT, OPEN]}).json()
    assert [(seat["name"], seat["wins"]) for seat in table["seats"]] == [("Ben", 1), ("Casual bot", 0), ("", 0)]
    assert http.get(f"/api/page/tables/{table['id']}/me", headers=guest.headers).json()["seats"] == ["S"]


def test_reissuing_inviting_and_guessing_ids_by_reissuing_have_rates(tmp_path):
    with serve(tmp_path, join_rate="3/minute", unknown_id_rate="1/minute") as served, client(served.url) as http:
        host = Visitor.host(http)
        guesser = Visitor(http, host.token, {"id": "3" * 10})
        assert [reissue(guesser, "S").status_code for _ in range(2)] == [404, 429]
        assert [reissue(host, "S").status_code for _ in range(3)] == [201, 201, 429]
        assert [http.post("/api/page/qr", json={"text": "a"}).status_code for _ in range(4)] == [200, 200, 200, 429]
        assert refusal(http.get("/api/page/invite")) == (429, "too_often")
