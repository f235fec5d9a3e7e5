"""One contract, which the server and the browser's workers both keep."""

import pytest

from omba import Position, Record, engine
from tests.support.hosts import InBrowser, OnServer, RefusedError
from tests.support.playing import BOT, HERE, MASTER, client
from tests.support.serving import serve, wait_until
from tests.support.static_host import StaticHost

START = ".,.,./.,.,./.,.,. SN S 3"
RIVALS = [{**BOT, "level": level} for level in ("gilda", "otto")]
OPENING = [(1, "@b1"), (3, "@a2"), (2, "b1-b3")]


@pytest.fixture(scope="module")
def hosts(chromium, site, tmp_path_factory):
    with (
        serve(tmp_path_factory.mktemp("server")) as served,
        client(served.url) as http,
        StaticHost({"/": site}) as files,
    ):
        context = chromium.new_context(service_workers="block")
        page = context.new_page()
        page.goto(files.url)
        yield {"server": OnServer(http), "browser": InBrowser(page)}
        context.close()


@pytest.fixture(params=["server", "browser"])
def host(hosts, request):
    return hosts[request.param]


class Game:
    def __init__(self, host, *seats, **options):
        made = host.create_table({"seats": list(seats or [HERE, HERE]), **options})
        self.host, self.token, self.table, self.id = host, made["token"], made["table"], made["table"]["id"]

    def act(self, action, **fields):
        self.table = self.host.act(self.id, self.token, {"version": self.table["version"], "action": action, **fields})
        return self.table

    def play(self, turns):
        for face, move in turns:
            self.act("roll", face=face)
            self.act("move", move=move)
        return self

    def is_mine_or_over(self):
        self.table = self.host.table(self.id)
        return self.table["status"] == "finished" or self.table["turn"] == "S"


def refusal(ask, *arguments, **fields):
    with pytest.raises(RefusedError) as refused:
        ask(*arguments, **fields)
    return refused.value.problem["status"], refused.value.problem["code"]


def test_an_answer_is_what_was_stored(host):
    game = Game(host, dice="entered").play(OPENING)
    assert [turn["text"] for turn in game.table["turns"]] == ["1:@b1", "3:@a2", "2:b1-b3"]
    assert host.table(game.id) == game.table
    assert host.me(game.id, game.token) == {"host": True, "seats": ["S", "N"]}
    assert str(Record.parse(host.record(game.id)).position) == game.table["position"]


def test_a_refusal_names_its_cause_and_changes_nothing(host):
    game = Game(host, dice="entered")
    before = game.act("roll", face=1)
    assert refusal(game.act, "move", move="@c3") == (422, "illegal_move")
    assert refusal(game.act, "roll", face=2) == (409, "wrong_phase")
    assert refusal(game.act, "move", move="@b1", version=1) == (409, "stale_version")
    assert refusal(host.act, game.id, "another", {"version": 2, "action": "undo"}) == (401, "bad_token")
    assert refusal(host.table, "ABCDEFGHJK") == (404, "no_table")
    assert refusal(host.create_table, {"seats": [HERE]}) == (422, "invalid")
    assert refusal(host.ask, "analysis", {"position": "no position"}) == (422, "invalid")
    assert host.table(game.id) == before


def test_undo_takes_back_a_move(host):
    game = Game(host, dice="entered").play(OPENING)
    assert [turn["text"] for turn in game.act("undo")["turns"]] == ["1:@b1", "3:@a2"]


def test_all_who_ask_get_one_rematch_with_the_score_and_the_other_starter(host):
    game = Game(host)
    assert game.act("resign", seat="N")["winner"] == "S"
    rematch = host.rematch(game.id, game.token)
    assert host.rematch(game.id, game.token)["id"] == host.table(game.id)["rematch"] == rematch["id"]
    assert (rematch["turn"], rematch["game"], [seat["wins"] for seat in rematch["seats"]]) == ("N", 2, [1, 0])


@pytest.mark.parametrize("bots", [[BOT], [MASTER, BOT], RIVALS], ids=["duel", "three", "rivals"])
def test_bots_play_a_whole_game_by_themselves(host, bots):
    game = Game(host, HERE, *bots)
    while wait_until(game.is_mine_or_over, seconds=120) and game.table["status"] != "finished":
        game.act("move", move=game.table["moves"][0]["move"]) if game.table["roll"] else game.act("roll")
    assert Record.parse(host.record(game.id)).winner == game.table["winner"]


def test_the_coach_agrees_with_the_library(host):
    chances = engine.analyse(Position.parse(START)).chances
    assert host.ask("analysis", {"position": START})["chances"] == pytest.approx(dict(chances), abs=1e-6)


@pytest.mark.parametrize(
    ("question", "arguments"),
    [
        ("ask", ["outlook", {"position": START}]),
        ("ask", ["hint", {"position": START, "roll": 3}]),
        ("ask", ["reply", {"position": START, "roll": 3, "move": "@a2"}]),
        ("ask", ["verdict", {"position": START, "roll": 3, "move": "@a2"}]),
        ("ask", ["puzzle", {"grade": "medium", "seed": 7}]),
        ("ask", ["mistake", {"position": START, "roll": 3, "tries": 1}]),
        ("ask", ["schedule", {"solved": True, "today": "2027-03-09"}]),
        ("ask", ["fresh", {"grade": "easy", "results": [True], "seed": 7, "seen": [1], "idea": "cover"}]),
        ("ask", ["daily", {"date": "2027-03-09"}]),
        ("open_record", ["1:@b1 3:@a2 2:b1-b3".encode("utf-8-sig")]),
        ("ask", ["stars", {"records": ["1:@b1 3:@a2 2:b1-b3"], "seat": "S", "aided": [[0]], "rival": "pip"}]),
        ("ask", ["assess", {"record": "1:@b1 3:@a2 2:b1-b3", "seat": "S", "aided": [0]}]),
        (
            "ask",
            ["progress", {"total": {"won.pip": 1}, "days": {"2027-03-09": {"exact.games": 9, "exact.decisions": 40}}}],
        ),
        ("review", ["1:@b1 3:@a2 2:b1-b3"]),
    ],
)
def test_both_hosts_give_the_same_answer(hosts, question, arguments):
    on_server, in_browser = (getattr(host, question)(*arguments) for host in hosts.values())
    assert on_server
    assert in_browser == on_server
