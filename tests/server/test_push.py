"""Notices of a turn, as a push service on loopback gets them."""

import asyncio
import base64
import contextlib
import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
import sqlalchemy as sa
from py_vapid import Vapid

from omba.server.push import notifier, web_push
from omba.storage.copying import copy_database
from omba.storage.database import database_url, reader
from omba.storage.maintenance import back_up, old_tables
from omba.storage.schema import subscriptions, tables
from omba.storage.subscriptions import PER_TOKEN
from omba.tables.subscription import Subscription
from tests.server.test_matches import go_on
from tests.support.events import Club, bearer
from tests.support.playing import HERE, OPEN, Visitor, client, refusal
from tests.support.push import Device, PushService, push_service
from tests.support.serving import serve, wait_until

HOUR = 3600
ANN = {**HERE, "name": "Ann"}


@dataclass
class Server:
    http: httpx.Client
    url: sa.URL
    service: PushService

    def friends(self, **options):
        """Ann is to move, and Ben has asked for notices."""
        ann = Visitor.host(self.http, ANN, OPEN, **{"patience": HOUR, **options})
        ben = ann.invite("<b>Ben</b>")
        return ann, ben, Device(self.service).subscribe(ben)

    def endpoints(self, *conditions):
        with reader(self.url) as connection:
            return connection.scalars(sa.select(subscriptions.c.endpoint).join(tables).where(*conditions)).all()

    def settle(self):
        """Until the server has dealt with every change, and a notice that it began after those has come."""
        wait_until(lambda: not self.endpoints(subscriptions.c.version != tables.c.version))
        ann, ben, last = self.friends()
        play_turn(ann)
        wait_until(lambda: last.posts)
        stop(ben, last)


@contextlib.contextmanager
def serving(service, location, *others, **settings):
    with (
        serve(Path(), database=location, die=min, push_services=[service.url, *others], **settings) as served,
        client(served.url) as http,
    ):
        yield Server(http, database_url(location), service)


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


def play_turn(visitor):
    count = len(visitor.look()["turns"])
    while len(visitor.step()["turns"]) == count:
        pass


def stop(visitor, device):
    body = {"endpoint": device.endpoint}
    assert visitor.http.post("/api/page/unsubscribe", json=body, headers=visitor.headers).status_code == 204


def see(visitor, version=None):
    body = {"version": version or visitor.look()["version"]}
    path = f"/api/page/tables/{visitor.table['id']}/seen"
    assert visitor.http.post(path, json=body, headers=visitor.headers).status_code == 204


def key_of(visitor):
    path = f"/api/page/tables/{visitor.table['id']}/push-key"
    return visitor.http.get(path, headers=visitor.headers).raise_for_status().json()["key"]


def test_a_notice_is_signed_and_encrypted_and_has_the_players_words_and_no_token(service, tmp_path):
    with serving(service, str(tmp_path / "omba.db"), public_url="https://club.example.net:8443/omba/") as omba:
        ann, ben, phone = omba.friends()
        phone.subscribe(ben, title="Твой ход")
        play_turn(ann)
        assert wait_until(lambda: phone.notices) == [
            {"title": "Твой ход", "body": "Ann – <b>Ben</b>", "table": ann.table["id"]}
        ]
        [(headers, _)] = phone.posts
        assert Vapid.verify(headers["Authorization"])
        assert headers["Authorization"].endswith(f"k={key_of(ben)}")
        claims = json.loads(base64.urlsafe_b64decode(headers["Authorization"].split(".")[1] + "=="))
        assert (claims["aud"], claims["sub"]) == (service.url, "https://club.example.net")
        assert ben.token not in str(headers)
        assert phone.channel not in f"{ben.look()} {ben.record()}"


def test_the_contact_is_a_name_on_the_internet():
    for host in ("example.net", "omba.local.example.net", "xn--e1afmkfd.xn--p1ai"):
        assert web_push.contact_for(host) == f"https://{host}"
    for host in (None, "localhost", "club", "club.local", "club.home.arpa", "192.0.2.17", "[2001:db8::1]"):
        assert web_push.contact_for(host) == "https://example.org"


def test_one_wait_has_one_notice_whatever_happens_during_it(omba):
    ann = Visitor.host(omba.http, ANN, OPEN, OPEN, patience=None)
    ben, cleo = ann.invite("Ben"), ann.invite("Cleo")
    phone = Device(omba.service).subscribe(ben)
    play_turn(ann)
    wait_until(lambda: phone.posts)
    ann.act("undo")
    omba.settle()
    play_turn(ann)
    for visitor, action in [(ben, "roll"), (cleo, "resign")]:
        visitor.look()
        visitor.act(action)
        phone.subscribe(ben)
        omba.settle()
    assert len(phone.posts) == 1
    play_turn(ben), play_turn(ann)
    omba.settle()
    assert len(phone.posts) == 2


def test_a_player_who_saw_a_move_taken_back_is_told_when_it_is_played_anew(omba):
    ann, ben, phone = omba.friends()
    play_turn(ann)
    wait_until(lambda: phone.posts)
    ann.act("undo")
    see(ben)
    play_turn(ann)
    omba.settle()
    assert len(phone.posts) == 2


def test_only_a_player_who_has_seen_the_turn_gets_no_notice(omba, monkeypatch):
    looking, asleep, behind = games = [omba.friends() for _ in range(3)]
    monkeypatch.setattr(notifier, "GRACE_SECONDS", HOUR)
    with asleep[1].watch() as half_open:
        half_open.send(json.dumps({"token": asleep[1].token}))
        wait_until(lambda: asleep[0].look()["seats"][1]["present"])
        for ann, _, _ in games:
            play_turn(ann)
        see(looking[1])
        see(behind[1], behind[1].table["version"])
        monkeypatch.setattr(notifier, "GRACE_SECONDS", 0)
        omba.settle()
    assert [len(phone.posts) for _, _, phone in games] == [0, 1, 1]


def test_stopping_leaves_another_player_of_the_same_browser_subscribed(omba):
    ann, ben, tablet = omba.friends()
    tablet.subscribe(ann, title="Ann’s turn")
    stop(ben, tablet)
    for visitor in (ann, ben):
        play_turn(visitor)
        omba.settle()
    assert [notice["title"] for notice in tablet.notices] == ["Ann’s turn"]


def test_a_subscription_follows_its_seat_to_another_side_in_a_rematch(omba):
    host = Visitor.host(omba.http, ANN, {**HERE, "name": "Dan"}, patience=HOUR)
    anns, dans = (Device(omba.service).subscribe(host, name=name) for name in ("Ann", "Dan"))
    host.act("resign", seat="S")
    second = go_on(host, seats=[{"kind": "kept", "seat": seat} for seat in "NS"])
    omba.settle()
    assert second["turn"] == "N"
    assert ([notice["table"] for notice in anns.notices], dans.notices) == ([second["id"]], [])
    host.act("resign", seat="S")
    go_on(host, seats=[{"kind": "kept", "seat": "N"}, {**HERE, "name": "Eve"}])
    omba.settle()
    assert omba.endpoints() == [anns.endpoint]


def test_a_subscription_follows_its_player_to_an_events_next_round(service, location):
    with serving(service, location, patience=HOUR) as omba:
        club = Club.of(omba.http, 2)
        club.begin(1)
        [game] = club.running()
        phones = {game["seats"][seat]: Device(service).subscribe(club.seated(game, seat)) for seat in "SN"}
        club.resign_all()
        club.begin(2)
        [game] = club.running()
        mover = game["seats"][club.seated(game, "S").table["turn"]]
        omba.settle()
        told = [who for who, phone in phones.items() for notice in phone.notices if notice["table"] == game["table"]]
        assert told == [mover]


def test_a_subscription_is_deleted_with_its_seat(service, location):
    with serving(service, location, patience=HOUR) as omba:
        left, removed, reissued, left_after, kept = (omba.friends() for _ in range(5))
        left[1].act("leave")
        removed[0].act("free", seat="N")
        omba.http.post(f"{reissued[0].path}/seats/N/token", headers=reissued[0].headers).raise_for_status()
        left_after[1].act("resign"), left_after[1].act("leave")
        club = Club.of(omba.http, 2)
        club.begin(1)
        Device(service).subscribe(club.seated(club.running()[0], "N"))
        omba.http.delete(club.path, headers=bearer(club.token)).raise_for_status()
        omba.settle()
        with reader(omba.url) as connection:
            assert connection.scalars(sa.select(subscriptions.c.endpoint)).all() == [kept[2].endpoint]
        with old_tables(omba.url, time.time() + 1) as old:
            old.delete(unfinished_too=True)
        with reader(omba.url) as connection:
            assert connection.execute(subscriptions.select()).all() == []


def test_a_seat_keeps_only_its_newest_subscriptions(omba):
    _, ben, _ = omba.friends()
    newest = [Device(omba.service).subscribe(ben).endpoint for _ in range(PER_TOKEN)]
    assert sorted(omba.endpoints()) == sorted(newest)


def test_only_a_seated_player_at_a_slow_table_subscribes_and_only_with_sound_details(omba):
    ann, ben, phone = omba.friends()
    quick = Visitor.host(omba.http, patience=HOUR - 1)
    assert refusal(phone.attempt(quick)) == (409, "wrong_phase")
    assert refusal(phone.attempt(Visitor(omba.http, quick.token, ann.table))) == (401, "bad_token")
    assert refusal(phone.attempt(Visitor.host(omba.http, OPEN, OPEN, patience=HOUR))) == (403, "not_your_turn")
    assert refusal(phone.attempt(ben, name="Ann")) == (403, "not_your_turn")
    elsewhere = f"http://127.0.0.1:1/{phone.channel}"
    for bad in [{"endpoint": elsewhere}, {"p256dh": "A" * 87}, {"auth": ""}, {"title": "\ud800"}, {"title": "x" * 201}]:
        answer = phone.attempt(ben, **bad)
        assert refusal(answer) == (422, "invalid")
        assert next(iter(bad)) in answer.text
        assert phone.channel not in answer.text
    assert omba.endpoints() == [phone.endpoint]


def test_the_known_services_are_exactly_the_browser_makers():
    """Nothing is sent here."""
    known = [
        "https://fcm.googleapis.com/fcm/send/a:b",
        "https://fcm.googleapis.com:443/wp/a",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b%3d",
    ]
    unknown = [
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com:99999/a",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com.club.example/a",
        "https://notpush.apple.com/a",
        "https://club.example/.push.apple.com",
        "https://club.example#.push.apple.com/",
        "https://club.example\\.push.apple.com/",
        "https://user@fcm.googleapis.com/a",
        "https://fcm.googleapis.com@club.example/a",
        "https://fcm.googleapis.com/a\r\nHost: club.example",
        "https://ｆcm.googleapis.com/a",
        "https://127.0.0.1/a",
        "",
    ]
    assert [url for url in known + unknown if web_push.service_of(url, notifier.PUSH_SERVICES)] == known


def test_a_dead_subscription_is_dropped_and_a_failure_is_logged_without_its_endpoint(omba, monkeypatch, caplog):
    monkeypatch.setattr(web_push, "DEADLINE", 0.5)
    ann, ben, working = omba.friends()
    devices = {answer: Device(omba.service).subscribe(ben) for answer in (404, 410, "endless", 307, 500, "silence")}
    omba.service.answers = {device.channel: answer for answer, device in devices.items()}
    play_turn(ann)
    kept = {working.endpoint, *(devices[answer].endpoint for answer in (307, 500, "silence"))}
    wait_until(lambda: set(omba.endpoints()) == kept and len(caplog.messages) == 3)
    assert sorted(message.rpartition(" ")[2] for message in caplog.messages) == ["(307).", "(500).", "(TimeoutError)."]
    assert "/push/" not in caplog.text
    assert "redirected" not in omba.service.posts


def test_a_notice_is_posted_again_only_if_the_service_lacks_it_and_only_a_few_times(omba, monkeypatch, caplog):
    monkeypatch.setattr(notifier, "RETRY_SECONDS", (0.01, 0.01))
    ann, ben, working = omba.friends()
    devices = {answer: Device(omba.service).subscribe(ben) for answer in (403, 429, 503)}
    omba.service.answers = {device.channel: answer for answer, device in devices.items()}
    play_turn(ann)
    wait_until(lambda: len(caplog.messages) >= 7)
    omba.settle()
    assert [len(device.posts) for device in (working, *devices.values())] == [1, 1, 3, 3]
    assert {headers["Topic"] for headers, _ in devices[503].posts} == {"turn"}


def test_a_service_that_cannot_be_reached_lacks_the_notice_but_a_silent_one_may_have_it():
    assert not web_push.may_repeat(TimeoutError)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        details = Device(PushService(closed.getsockname()[1])).details
        subscription = Subscription("", *details.values(), "Your turn", None, "", 0, "", 0)
        posting = web_push.post(subscription, {}, web_push.new_key(), web_push.contact_for(None))
        with ThreadPoolExecutor() as thread:  # Playwright may be running an event loop in this one.
            assert web_push.may_repeat(thread.submit(asyncio.run, posting).result())


def test_a_notice_is_posted_again_only_while_it_is_wanted(omba, monkeypatch):
    monkeypatch.setattr(notifier, "RETRY_SECONDS", (0.02,) * 5000)
    moved, stopped, opened, waiting = games = [omba.friends() for _ in range(4)]
    for ann, _, phone in games:
        omba.service.answers[phone.channel] = 503
        play_turn(ann)
    wait_until(lambda: all(len(phone.posts) > 1 for _, _, phone in games))
    play_turn(moved[1])
    stop(*stopped[1:])
    opened[2].subscribe(opened[1])
    omba.settle()
    before = [len(phone.posts) for _, _, phone in games]
    wait_until(lambda: len(waiting[2].posts) > before[3] + 5)
    # One post of each may have been on its way.
    assert all(len(phone.posts) <= count + 1 for (_, _, phone), count in zip(games[:3], before, strict=False))


def test_a_silent_service_holds_up_no_move_no_other_service_and_no_stop(service, tmp_path, monkeypatch):
    monkeypatch.setattr(web_push, "DEADLINE", HOUR)
    monkeypatch.setattr(notifier, "POSTS_AT_ONCE", 2)
    with push_service() as silent, serving(service, str(tmp_path / "omba.db"), silent.url) as omba:
        ann, ben, phone = omba.friends()
        stuck = [Device(silent).subscribe(ben) for _ in range(3)]
        silent.answers = {device.channel: "silence" for device in stuck}
        for count in (1, 2):
            play_turn(ann)
            wait_until(lambda count=count: len(phone.posts) == count and sum(len(it.posts) for it in stuck) == 2)
            play_turn(ben)


@pytest.mark.parametrize("way", ["restart", "backup", "copy"])
def test_the_key_and_the_subscriptions_are_kept_and_no_notice_is_repeated_or_lost(way, service, tmp_path, monkeypatch):
    first, second = tmp_path / "first.db", tmp_path / ("first.db" if way == "restart" else "second.db")
    with serving(service, str(first)) as omba:
        (ann, ben, told), (later_ann, _, untold) = omba.friends(), omba.friends()
        key = key_of(ben)
        play_turn(ann)
        wait_until(lambda: told.posts)
        monkeypatch.setattr(notifier, "GRACE_SECONDS", HOUR)
        play_turn(later_ann)
    if way == "backup":
        back_up(omba.url, second)
    elif way == "copy":
        copy_database(omba.url, database_url(str(second)))
    monkeypatch.setattr(notifier, "GRACE_SECONDS", 0)
    with serving(service, str(second)) as omba:
        ben.http = omba.http
        assert key_of(ben) == key
        ben.look(), ben.act("roll")
        omba.settle()
    assert (len(told.posts), len(untold.posts)) == (1, 1)


@pytest.mark.slow
def test_workers_on_a_copy_in_postgresql_share_the_key_and_send_one_notice(service, postgres, tmp_path):
    with serving(service, str(tmp_path / "omba.db")) as omba:
        games = [omba.friends() for _ in range(4)]
        key = key_of(games[0][1])
    location = postgres.new_database()
    copy_database(omba.url, database_url(location))
    with serving(service, location) as one, serving(service, location) as other:
        for ann, ben, _ in games:
            ann.http, ben.http = one.http, other.http
            assert key_of(ann) == key_of(ben) == key
            play_turn(ann)
        one.settle()
        assert wait_until(lambda: all(phone.posts for _, _, phone in games))
    assert [len(phone.posts) for _, _, phone in games] == [1] * 4


@pytest.mark.slow
def test_a_server_starts_without_the_push_libraries():
    code = "import sys, omba.server.hosting.runner; sys.exit(bool({'aiohttp', 'pywebpush'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)
