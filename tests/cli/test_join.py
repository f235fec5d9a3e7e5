"""`omba join` as a process of its own, against a real server."""

import contextlib
import logging
import shutil
import signal
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.server import serve as serve_sockets

from omba import Record
from omba.cli.client.guest import Guest
from omba.cli.client.remote import Invitation, Remote
from omba.engine import load_bot
from tests.support.events import Club
from tests.support.own_bots import EXAMPLES, left_in, python_bot
from tests.support.playing import BOT, HERE, OPEN, Visitor, client
from tests.support.postgres import free_port
from tests.support.serving import serve, wait_until

FIRST_BOT = f"{EXAMPLES / 'first_bot.py'}:choose"


@pytest.fixture
def http(tmp_path):
    with serve(tmp_path, patience=0.01) as served, client(served.url) as http:
        yield http


def link(http, kind, *parts):
    return f"{str(http.base_url).rstrip('/')}/#/{kind}/{'/'.join(parts)}"


@contextlib.contextmanager
def joining(*arguments):
    command = [sys.executable, "-m", "omba", "join", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def seated_opposite(host):
    wait_until(lambda: host.look()["seats"][1]["present"])
    return host.table["seats"][1]


def play_south(host):
    def is_due():
        return host.look()["status"] == "finished" or host.table["turn"] == "S"

    while wait_until(is_due) and host.table["status"] != "finished":
        host.step()


def rematch(host, **body):
    host.table = host.http.post(f"{host.path}/rematch", json=body or None, headers=host.headers).json()


def test_it_is_shown_as_a_program_follows_rematches_and_leaves_on_ctrl_c(http):
    host = Visitor.host(http, HERE, OPEN)
    with joining(link(http, "table", host.table["id"].upper()), FIRST_BOT) as process:
        seat = seated_opposite(host)
        assert (seat["name"], seat["program"], host.table["seats"][0]["program"]) == (
            "first_bot.py:choose",
            True,
            False,
        )
        play_south(host)
        assert Record.parse(http.get(f"{host.path}/record").text).tags["OwnBots"] == "N"

        rematch(host, seats=[{"kind": "kept", "seat": "S"}, {"kind": "kept", "seat": "N"}, {"kind": "bot"}])
        wait_until(lambda: any(turn["seat"] == "W" for turn in host.look()["turns"]))
        process.send_signal(signal.SIGINT)
        assert (process.wait(20), process.stderr.read()) == (130, "")
    assert [(seat["kind"], seat["program"]) for seat in host.look()["seats"][:2]] == [("here", False), ("open", False)]


def test_it_takes_another_name_than_a_player_who_is_there(http):
    host = Visitor.host(http, HERE | {"name": "first_bot.py:choose"}, OPEN)
    with joining(link(http, "table", host.table["id"]), FIRST_BOT):
        assert seated_opposite(host)["name"] == "examples/first_bot.py:choose"


@pytest.mark.slow
def test_it_plays_on_after_the_server_restarts(tmp_path):
    with contextlib.ExitStack() as stack:
        with serve(tmp_path) as served:
            http = stack.enter_context(client(served.url))
            host = Visitor.host(http, HERE, OPEN)
            process = stack.enter_context(joining(link(http, "table", host.table["id"]), "otto", "--games", 1))
            seated_opposite(host)
        assert "can't be reached" in process.stderr.readline()
        with serve(tmp_path, port=served.port):
            play_south(host)
            assert process.wait(20) == 0
        assert ("Won" if host.table["winner"] == "N" else "Lost") in process.stdout.read()


@pytest.mark.slow
def test_it_plays_on_from_a_backup_that_is_behind_what_it_saw(tmp_path):
    live, backup = tmp_path / "live", tmp_path / "backup"
    live.mkdir()
    with contextlib.ExitStack() as stack:
        with serve(live) as served:
            http = stack.enter_context(client(served.url))
            host = Visitor.host(http, HERE, OPEN, reroll=True)
            process = stack.enter_context(joining(link(http, "table", host.table["id"]), "otto", "--games", 1))
            seated_opposite(host)
        shutil.copytree(live, backup)
        with serve(live, port=served.port):
            host.step()
            host.step()
            wait_until(lambda: len(host.look()["turns"]) == 2)
        with serve(backup, port=served.port):
            seated_opposite(host)
            play_south(host)
            assert process.wait(20) == 0


def test_it_waits_when_a_rate_tells_it_to(omba, tmp_path, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + sum(waits))
    monkeypatch.setattr("omba.cli.client.remote.time", SimpleNamespace(sleep=waits.append))
    with serve(tmp_path, join_rate="1/hour") as served, client(served.url) as http:
        host = Visitor.host(http, OPEN, BOT)
        Visitor.host(http, HERE, OPEN).invite()
        run = omba("join", link(http, "table", host.table["id"]), "pip", "--games", 1)
        assert (run.code, run.err.count("as the server asks"), host.look()["status"]) == (0, 1, "finished")


def test_it_goes_when_the_host_frees_its_seat(http):
    host = Visitor.host(http, HERE, OPEN)
    with joining(link(http, "table", host.table["id"]), "pip") as process:
        seated_opposite(host)
        host.act("free", seat="N")
        assert process.wait(20) == 0
        assert "host has" in process.stdout.read()


def test_the_first_invitation_brings_a_bot_back_to_a_later_game_of_the_series(http):
    host = Visitor.host(http, HERE, OPEN)
    address, guest = link(http, "table", host.table["id"]), host.invite()
    host.act("resign")
    rematch(host)
    guest.table = host.act("resign")
    guest.act("leave")
    with joining(address, "pip") as process:
        assert "Waiting for the rematch" in process.stdout.readline()
        rematch(host)
        assert (seated_opposite(host)["program"], host.table["game"]) == (True, 3)


def test_it_leaves_a_rematch_that_was_made_as_it_stopped(http):
    host = Visitor.host(http, OPEN, BOT)
    with load_bot("pip") as bot:
        games = Guest(Invitation.read(link(http, "table", host.table["id"])), bot, "Mine").games()
        next(games)
        rematch(host)
        games.close()
    assert host.look()["seats"][0]["kind"] == "open"


def test_a_bot_that_is_out_gives_up_its_seat_for_the_next_game(http):
    host = Visitor.host(http, HERE, OPEN, HERE, start="WS,.,./.,.,./.,.,. SWN W 1")
    with joining(link(http, "table", host.table["id"]), "pip") as process:
        wait_until(lambda: host.look()["turns"])
        process.send_signal(signal.SIGINT)
        assert (process.wait(20), host.look()["seats"][1]["leaving"]) == (130, True)


def test_it_says_so_when_it_can_t_give_up_its_seat(tmp_path):
    with contextlib.ExitStack() as bot:
        with serve(tmp_path) as server, client(server.url) as http:
            host = Visitor.host(http, HERE, OPEN)
            process = bot.enter_context(joining(link(http, "table", host.table["id"]), "pip"))
            seated_opposite(host)
        process.send_signal(signal.SIGINT)
        assert (process.wait(20), "The host can free it" in process.stderr.read()) == (130, True)


def test_a_bot_that_came_by_a_private_link_goes_quietly_when_it_is_freed(http):
    host = Visitor.host(http, HERE, OPEN)
    token = http.post(f"{host.path}/seats", json={"program": True}).json()["token"]
    with joining(link(http, "table", host.table["id"], token), "pip") as process:
        seated_opposite(host)
        host.act("free", seat="N")
        assert (process.wait(20), process.stderr.read()) == (0, "")


def test_two_programs_play_every_round_of_an_event_and_one_that_is_added(http):
    club = Club.of(http, 0, rounds=1)
    address = link(http, "event", club.event["id"])
    with joining(address, FIRST_BOT, "--name", "A\x1b[2J") as first, joining(address, "pip", "--games", 4) as second:
        wait_until(lambda: [player["present"] for player in club.look()["players"]] == [True, True])
        for number in (1, 2):
            club.act("add_round", rounds=number)
            club.begin(number)
            wait_until(lambda: club.look()["status"] == "finished")
        assert [(player["played"], player["program"]) for player in club.event["players"]] == [(4, True)] * 2
        table = http.get(f"/api/tables/{club.event['pairings'][0]['games'][1]['table']}").json()
        assert [seat["program"] for seat in table["seats"]] == [True, True]
        assert (second.wait(20), second.stderr.read()) == (0, "")
        assert "\x1b" not in second.stdout.read()
        for player in club.event["players"]:
            club.act("remove", player=player["id"])
        assert first.wait(20) == 0


def test_a_bot_that_failed_gets_its_place_back_by_a_private_link_but_never_a_person_s(omba, http):
    club = Club.of(http, 1)
    program = club.join("Mine", program=True)
    club.begin(1)
    person = omba("join", link(http, "event", club.event["id"], club.tokens["p1"]), "pip")
    assert (person.code, "is a person's" in person.err) == (2, True)

    (game,) = club.running()
    seat = next(seat for seat, player in game["seats"].items() if player == "p1")
    with joining(link(http, "event", club.event["id"], club.tokens[program]), "pip", "--games", 1) as process:
        wait_until(lambda: club.seated(game, seat).table["seats"][seat == "S"]["present"])
        wait_until(lambda: club.seated(game, seat).attempt("resign").is_success)
        assert (process.wait(20), process.stdout.read()[:3]) == (0, "Won")


def test_a_bot_that_fails_is_withdrawn_and_returns_by_the_link_that_it_printed(http):
    club = Club.of(http, 0)
    with joining(link(http, "event", club.event["id"]), python_bot("return 1 / 0")) as process:
        wait_until(lambda: club.look()["players"])
        club.begin(1)
        assert process.wait(20) == 2
        private = process.stdout.read().split()[-1]
    assert [game["forfeit"] for game in club.look()["pairings"][0]["games"]] == [True, True]
    assert club.event["players"][0]["withdrawn"]
    with joining(private, "pip", "--games", 2) as process:
        wait_until(lambda: not club.look()["players"][0]["withdrawn"])
        club.begin(2)
        assert process.wait(20) == 0
    assert [(it["played"], it["withdrawn"]) for it in club.look()["players"]] == [(2, True)]


def test_it_is_present_between_games(http):
    club = Club.of(http, 0)
    club.join("Mine", program=True)
    club.begin(1)
    with load_bot("pip") as bot:
        games = Guest(Invitation.read(link(http, "event", club.event["id"], club.tokens["p1"])), bot, "").games()
        next(games), next(games)
        wait_until(lambda: club.look()["players"][0]["present"])
        games.close()
    wait_until(lambda: not club.look()["players"][0]["present"])


def test_a_bare_code_means_this_computer_s_server(http, monkeypatch):
    monkeypatch.setenv("OMBA_PORT", str(http.base_url.port))
    for kind, code in (("table", Visitor.host(http, HERE, OPEN).table["id"]), ("event", Club.of(http, 0).event["id"])):
        read = Invitation.read(code.upper())
        assert (read.kind, read.id, read.root.endswith(f":{http.base_url.port}")) == (kind, code, True)


def test_its_socket_follows_no_redirect(http):
    host = Visitor.host(http, HERE, OPEN)

    def redirect(connection, request):
        response = connection.respond(307, "")
        response.headers["Location"] = f"ws://{http.base_url.netloc.decode()}{request.path}"
        return response

    with serve_sockets(print, "127.0.0.1", 0, process_request=redirect) as server:
        threading.Thread(target=server.serve_forever).start()
        remote = Remote(f"http://127.0.0.1:{server.socket.getsockname()[1]}")
        with pytest.raises(InvalidStatus, match="307"), remote._socket(f"tables/{host.table['id']}"):
            pass


def test_the_socket_library_prints_nothing(capsys, monkeypatch):
    logger = logging.getLogger("websockets.client")
    monkeypatch.setattr(logger, "propagate", False)  # pytest's own handlers would take it.
    logger.error("keepalive ping failed")
    assert capsys.readouterr().err == ""


def test_a_bot_that_fails_gives_one_message_and_frees_its_seat(omba, http, tmp_path):
    host = Visitor.host(http, HERE, OPEN, first="N")
    run = omba("join", link(http, "table", host.table["id"]), python_bot("return 1 / 0"))
    assert (run.code, run.err.count("omba: "), left_in(tmp_path)) == (2, 1, [])
    assert "Bot.py:choose failed at '.,.,./.,.,./.,.,. SN N 3'" in run.err
    assert host.look()["status"] == "waiting"


def test_what_keeps_it_from_a_seat_is_named(omba, http):
    waiting, full = Visitor.host(http, HERE, OPEN), Visitor.host(http, HERE, HERE)
    for address, bot, cause in [
        ("no code", "pip", "is no invitation"),
        ("file:///x#/table/abc", "pip", "is no invitation"),
        (f"http://127.0.0.1:{free_port()}/#/table/abc", "pip", "No Omba server answers"),
        (link(http, "table", "abc"), "pip", "No table has that code"),
        (link(http, "table", full.table["id"]), "pip", "Every seat is taken"),
        (link(http, "table", waiting.table["id"], waiting.token), "pip", "is a person's"),
        (link(http, "table", waiting.table["id"]), "absent.py:choose", "no Python file"),
    ]:
        run = omba("join", address, bot)
        assert (run.code, run.err.count("\n"), cause in run.err) == (2, 1, True), run.err
    assert waiting.look()["version"] == 1


@pytest.mark.parametrize(
    "tail",
    ["#/event/AbC", "/#/event/abc/screen", "/index.html?lang=de#/event/abc/", "#/event/abc).", "#/event/abc?from=chat"],
)
def test_a_link_may_have_a_path_or_a_chat_s_leavings_and_lead_to_the_projector(tail):
    assert Invitation.read(f" https://club.example/omba{tail}\n") == Invitation(
        "https://club.example/omba", "event", "abc", None
    )
