"""Who may subscribe to notices, and how long a subscription lasts."""

import time

import pytest
import sqlalchemy as sa

from omba.server.push import notifier, web_push
from omba.storage.copying import copy_database
from omba.storage.database import database_url, reader
from omba.storage.maintenance import back_up, old_tables
from omba.storage.schema import subscriptions
from omba.storage.subscriptions import PER_TOKEN
from tests.server.test_matches import go_on
from tests.support.events import Club, bearer
from tests.support.notices import ANN, HOUR, key_of, play_turn, serving, stop
from tests.support.playing import HERE, OPEN, Visitor, refusal
from tests.support.push import Device
from tests.support.serving import wait_until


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
