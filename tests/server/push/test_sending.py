"""Notices of a turn, as a push service on loopback gets them."""

import asyncio
import base64
import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import aiohttp
import pytest
from py_vapid import Vapid

from omba.server.push import notifier, web_push
from omba.tables.subscription import Subscription
from tests.support.notices import ANN, HOUR, key_of, play_turn, see, serving, stop
from tests.support.playing import OPEN, Visitor
from tests.support.push import Device, PushService, push_service
from tests.support.serving import wait_until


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


def test_a_dead_subscription_is_dropped_and_a_failure_is_logged_without_its_endpoint(omba, caplog):
    ann, ben, working = omba.friends()
    devices = {answer: Device(omba.service).subscribe(ben) for answer in (404, 410, "endless", 307, 500)}
    omba.service.answers = {device.channel: answer for answer, device in devices.items()}
    play_turn(ann)
    kept = {working.endpoint, *(devices[answer].endpoint for answer in (307, 500))}
    wait_until(lambda: set(omba.endpoints()) == kept and len(caplog.messages) == 2)
    assert sorted(message.rpartition(" ")[2] for message in caplog.messages) == ["(307).", "(500)."]
    assert "/push/" not in caplog.text
    assert "redirected" not in omba.service.posts


def test_a_services_silence_is_logged_and_the_subscription_stays(omba, monkeypatch, caplog):
    # A limit on connecting, as short as this one, could run out first.
    monkeypatch.setattr(aiohttp, "ClientTimeout", lambda total, connect, make=aiohttp.ClientTimeout: make(total / 100))
    ann, _, phone = omba.friends()
    omba.service.answers[phone.channel] = "silence"
    play_turn(ann)
    [message] = wait_until(lambda: caplog.messages)
    assert (message.endswith("(TimeoutError)."), "/push/" in message) == (True, False)
    assert omba.endpoints() == [phone.endpoint]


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


@pytest.mark.slow
def test_a_server_starts_without_the_push_libraries():
    code = "import sys, omba.server.hosting.runner; sys.exit(bool({'aiohttp', 'pywebpush'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)
