"""An event's boards, figures and files, and its deletion, by its host and by `omba prune`."""

import contextlib
import csv
import io
import random
import sqlite3
import time
import zipfile
from collections import Counter

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from omba import Position, Record, Turn
from omba.app.sheets import sheet
from omba.coach.class_stats import dice_tally, share_of
from omba.storage.database import database_url
from omba.storage.maintenance import old_tables
from tests.support.page import data, refused, subscribed
from tests.support.playing import Visitor, client, heard, refusal
from tests.support.postgres import run_sql
from tests.support.serving import NO_RATES, serve, wait_until


class Club:
    """An event in its first round."""

    def __init__(self, http, *names, **options):
        made = http.post("/api/events", json={"name": "4b", "rounds": 1, "games": 2, **options}).json()
        self.http, self.id, self.path = http, made["event"]["id"], f"/api/events/{made['event']['id']}"
        self.host = {"Authorization": f"Bearer {made['token']}"}
        joined = [http.post(f"{self.path}/players", json={"name": name}).json() for name in names]
        self.tokens = {each["player"]: each["token"] for each in joined}
        self.post("rounds", round=1)

    def post(self, route, **body):
        return self.http.post(f"{self.path}/{route}", json=body, headers=self.host).raise_for_status().json()

    def games(self):
        return [game for pairing in self.http.get(self.path).json()["pairings"] for game in pairing["games"]]

    def mover(self, game):
        table = self.http.get(f"/api/tables/{game['table']}").json()
        return Visitor(self.http, self.tokens.get(game["seats"].get(table["turn"])), table)

    def play(self, game):
        while (mover := self.mover(game)).table["status"] != "finished":
            mover.step()
        return mover.record()

    def rows(self, name):
        answer = self.http.get(f"{self.path}/{name}")
        assert answer.headers["content-type"] == "text/csv; charset=utf-8"
        assert answer.content.startswith(b"\xef\xbb\xbf")
        return list(csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig"))))


def follow(http, path):
    return connect(f"ws://{http.base_url.netloc.decode()}{path}", proxy=None)


def closing_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        list(iter(lambda: heard(socket), None))
    return closed.value.rcvd.code


@pytest.fixture
def http(tmp_path):
    with serve(tmp_path, die=random.Random(4).choice, **NO_RATES) as server, client(server.url) as http:
        yield http


@pytest.fixture(params=["one server", "two servers"])
def near_and_far(request, tmp_path):
    if request.param == "one server":
        yield [request.getfixturevalue("http")] * 2
        return
    database = request.getfixturevalue("postgres").new_database()
    with contextlib.ExitStack() as stack:
        servers = [stack.enter_context(serve(tmp_path, database=database, die=random.Random(4).choice)) for _ in "ab"]
        listening = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"
        wait_until(lambda: len(run_sql(database, listening)) == 2)
        yield [stack.enter_context(client(server.url)) for server in servers]


@pytest.fixture
def no_rechecks(monkeypatch):
    """Whatever arrives was then told, and not found by looking again."""
    monkeypatch.setattr("omba.server.api.hub.CHECK_SECONDS", 3600)


@pytest.mark.usefixtures("no_rechecks")
def test_boards_come_whole_then_as_they_change_and_deletion_ends_every_socket(near_and_far):
    near, far = near_and_far
    club, other = Club(near, "Ana", "Ben", "Cleo", "Dev"), Club(near, "Eve", "Fay")
    first, second = club.games()
    with contextlib.ExitStack() as stack:
        socket = stack.enter_context(subscribed(far, "boards", club.id.upper()))
        boards = data(socket)
        assert set(boards) == {first["table"], second["table"]}
        assert boards[first["table"]]["position"] == str(Position.start())

        club.mover(first).step()
        moved = club.mover(first).step()
        while boards[first["table"]]["position"] != moved["position"]:
            boards = data(socket)
            assert set(boards) == {first["table"]}
        assert boards[first["table"]] == {"stand_in": [], "rival": None} | {
            name: moved[name] for name in ("position", "turn", "waiting_since")
        }

        club.play(first)
        following = club.games()[1]["table"]
        wait_until(lambda: following in data(socket))
        club.post("actions", action="stand_in", player=second["seats"]["N"])
        wait_until(lambda: data(socket).get(second["table"], {}).get("stand_in") == ["N"])

        paths = (f"{club.path}/live", f"/api/tables/{following}/live")
        sockets = [stack.enter_context(follow(far, path)) for path in paths]
        page = stack.enter_context(subscribed(far, "table", first["table"]))
        list(map(heard, [*sockets, page]))
        player = club.mover(second)
        assert refusal(near.delete(club.path)) == (401, "bad_token")
        assert refusal(near.delete(club.path, headers=player.headers)) == (403, "not_host")
        assert near.delete(club.path, headers=club.host).status_code == 204
        assert list(map(closing_code, sockets)) == [4404] * 2
        assert refused(socket) == refused(page) == "no_table"
    for path in (club.path, f"{club.path}/games.csv", player.path, f"/api/tables/{following}/record"):
        assert refusal(far.get(path)) == (404, "no_table")
    assert refusal(player.attempt("roll")) == refusal(near.delete(club.path, headers=club.host)) == (404, "no_table")
    with subscribed(far, "boards", club.id) as socket:
        assert refused(socket) == "no_table"
    assert other.mover(other.games()[0]).step()["roll"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+1", "-1", "@SUM(A1)", " =1", "\uff1d1", '"=1')),
        ("a;=1+1", "a;'=1+1"),
        *((name, name) for name in ("Zoë", "Anne-Marie", 'Ben, "B"', "Юля; Аня")),
    ],
)
def test_a_name_is_never_a_formula(name, cell):
    assert list(csv.reader(io.StringIO(sheet(["name", "n"], [[name, -1]], "comma").decode("utf-8-sig"))))[1] == [
        cell,
        "-1",
    ]


def test_equal_points_share_a_place(http):
    club = Club(http, "Ana", "Ben", "Cleo", "Dev")
    for game in club.games():
        club.play(game)
    assert [(row["place"], row["points"]) for row in club.rows("standings.csv")] == [("1", "1")] * 2 + [("3", "0")] * 2


def test_the_files_and_the_figures_are_those_of_the_games(http):
    club = Club(http, "Zoë", "=1+1")
    texts = [club.play(club.games()[number]) for number in range(2)]
    records, games, names = list(map(Record.parse, texts)), club.games(), {"p1": "Zoë", "p2": "'=1+1"}

    players = http.get(club.path).json()["players"]
    assert [(row["name"], int(row["points"])) for row in club.rows("standings.csv")] == [
        (names[player["id"]], player["points"]) for player in players
    ]
    assert [(row["starter"], row["winner"], row["status"]) for row in club.rows("games.csv")] == [
        (names[game["seats"][record.start.turn]], names[game["seats"][record.winner]], "finished")
        for game, record in zip(games, records, strict=True)
    ]
    with zipfile.ZipFile(io.BytesIO(http.get(f"{club.path}/records.zip").content)) as archive:
        assert [archive.read(name).decode() for name in archive.namelist()] == texts

    path = f"/api/page/events/{club.id}/insights"
    wait_until(lambda: not http.get(path).json()["pending"], seconds=120)
    insights = http.get(path).json()
    for entry in insights["best"]:
        seat = next(seat for seat, player in games[0]["seats"].items() if player == entry["player"])
        tally = Counter()
        for text in texts:
            tally.update(http.post("/api/page/assess", json={"record": text, "seat": seat}).json()["tally"])
        assert entry["decisions"] == tally["exact.decisions"]
        assert entry["given_away"] == pytest.approx(tally["exact.loss"] / tally["exact.decisions"])
    better, worse = insights["best"]
    assert better["given_away"] < worse["given_away"]
    rolls = Counter(turn.roll for record in records for turn in record.turns)
    assert insights["rolls"] == [rolls[face] for face in range(1, 7)]
    assert sum(row["rolls"] - row["survived"] for row in insights["survival"]) == 2
    wins = sum(record.winner is record.start.turn for record in records)
    assert insights["starters"] == {"games": 2, "wins": wins, "exact": pytest.approx(0.58096, abs=1e-5)}


def test_a_game_that_was_cut_off_has_no_winner_in_the_sheet(http):
    club = Club(http, "Ana")
    club.post("actions", action="end_round")
    [row] = club.rows("games.csv")
    assert (row["south"], row["north"], row["winner"], row["status"]) == ("Ana", "(bot)", "", "cut off")
    assert (row["south_id"], row["north_id"]) == (club.rows("standings.csv")[0]["id"], "")


def test_rerolls_resignations_and_stand_ins_are_left_out():
    chance, record = random.Random(3), Record.begin(Position.start(reroll=True))
    while not record.finished:
        roll = chance.choice(record.position.rolls())
        record = record.then(Turn(roll, chance.choice(record.position.moves(roll) or [None])))
    tally = dice_tally(record)
    fair = sum(len(position.rolls()) == 6 for position in record.positions)
    assert 0 < sum(tally.get(f"face.{face}", 0) for face in range(1, 7)) == fair < len(record.turns)
    assert (tally["games"], dice_tally(record.rewound(2).then("resign:N")).get("games")) == (1, None)

    own = share_of(record).play
    stood_in = share_of(record.tagged(StandIn=" ".join(map(str, range(1, len(record.turns) + 1, 2))))).play
    assert own["S"]["decisions"] > 0
    assert stood_in == {"S": {"decisions": 0, "loss": 0}, "N": own["N"]}


def test_prune_takes_an_event_whole_or_not_at_all(tmp_path):
    def left():
        with contextlib.closing(sqlite3.connect(server.database)) as database:
            events = {event for (event,) in database.execute("SELECT id FROM omba_events")}
            return events, Counter(event for (event,) in database.execute("SELECT event FROM omba_tables"))

    with serve(tmp_path, die=random.Random(1).choice) as server, client(server.url) as http:
        over, paused, lively = (Club(http, "Ana", "Ben", rounds=rounds) for rounds in (1, 2, 1))
        for club, games in ((over, 2), (paused, 2), (lively, 1)):
            for number in range(games):
                club.mover(club.games()[number]).act("resign", seat="SN"[number])
        with old_tables(database_url(server.database), time.time()) as old:
            lively.mover(lively.games()[1]).step()
            assert [old.count(finished=it) for it in (True, False)] == [0, 0]
            assert [len(old.events(finished=it)) for it in (True, False)] == [1, 1]
            assert old.delete_events(unfinished_too=False) == 1
            assert old.delete(unfinished_too=True) == 0
            assert left() == ({paused.id, lively.id}, {paused.id: 2, lively.id: 2})
            assert old.delete_events(unfinished_too=True) == 1
            assert left() == ({lively.id}, {lively.id: 2})
