"""Events over HTTP, on both databases."""

import contextlib
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed

from omba.storage import store
from omba.tables.refusals import Code, RefusalError
from tests.support.events import Club, bearer
from tests.support.playing import Visitor, client, heard, refusal
from tests.support.serving import serve, wait_until


@pytest.fixture(scope="module", params=["SQLite", "PostgreSQL"])
def pair_of_clients(request, tmp_path_factory):
    """Of one server on SQLite, and of two on PostgreSQL."""
    folder = tmp_path_factory.mktemp("events")
    shared = {"database": request.getfixturevalue("postgres").new_database()} if request.param == "PostgreSQL" else {}
    with contextlib.ExitStack() as stack:
        servers = [stack.enter_context(serve(folder, die=max, **shared)) for _ in range(1 + bool(shared))]
        yield [stack.enter_context(client(served.url)) for served in (servers[0], servers[-1])]


@pytest.fixture
def here(pair_of_clients):
    return pair_of_clients[0]


@pytest.fixture
def there(pair_of_clients):
    return pair_of_clients[1]


def until(socket, test):
    while not test(message := heard(socket)):
        pass
    return message


def test_an_event_from_its_first_player_to_its_last_game_and_one_round_more(here):
    club = Club.of(here, 4, reroll=True)
    assert (club.look()["status"], club.event["round"]) == ("waiting", 0)
    pairings = club.begin(1)
    assert club.begin(1) == pairings
    assert refusal(club.post("rounds", {"round": 2})) == (409, "wrong_phase")

    south = club.seated(pairings[0]["games"][0], "S")
    assert (south.table["event"], south.table["hints"], south.table["turn"]) == (club.event["id"], False, "S")
    following = south.act("resign")["rematch"]
    second = here.post(f"{south.path}/rematch", headers=south.headers).json()
    assert (second["id"], second["turn"], second["game"]) == (following, "N", 2)
    assert second["start"] == south.table["start"].replace(" SN S ", " SN N ")
    assert [game["table"] for game in club.look()["pairings"][0]["games"]] == [south.table["id"], following]
    club.resign_all()
    assert refusal(here.post(f"/api/tables/{following}/rematch", headers=south.headers)) == (409, "wrong_phase")

    late, points = club.join("Late"), club.points()
    assert list(points.values()) == [2, 2, 0, 0, 0]
    met = [list(pairing["games"][0]["seats"].values()) for pairing in club.begin(2)]
    assert [[points.get(who) for who in both] for both in met] == [[2, 2], [0, 0], [0, None]]
    assert any(late in both for both in met)
    club.resign_all()
    assert club.event["status"] == "finished"
    assert refusal(club.post("players", {"name": "Too late"})) == (409, "too_late")
    assert refusal(club.post("rounds", {"round": 3})) == (409, "wrong_phase")

    assert club.act("add_round", rounds=3) == club.act("add_round", rounds=3)
    assert (club.event["status"], len(club.begin(3))) == ("playing", 3)
    assert not any(token in json.dumps(club.event) for token in (club.token, *club.tokens.values()))


def test_a_key_gets_the_same_place_even_behind_a_closed_door(here, there):
    club = Club.of(here, 0)
    with ThreadPoolExecutor(6) as pool:
        places = set(pool.map(lambda http: replace(club, http=http).join("Ben", key="k"), [here, there] * 3))
    club.act("door", open=False)
    assert places == {club.join("Ben", key="k")} == set(club.points())
    assert refusal(club.post("players", {"name": "Cy"})) == (409, "no_open_seat")
    club.act("remove", player=places.pop())
    assert refusal(club.post("players", {"name": "Ben", "key": "k"})) == (409, "too_late")
    assert refusal(club.post("rounds", {"round": 1})) == (409, "wrong_phase")


def test_nothing_at_a_table_changes_its_seats_or_undoes_its_result(here):
    club = Club.of(here, 2)
    south = club.seated(club.begin(1)[0]["games"][0], "S")
    host = replace(south, token=club.token)
    for answer in (
        south.attempt("leave"),
        host.attempt("free", seat="S"),
        here.post(f"{south.path}/seats/S/token", headers=host.headers),
    ):
        assert refusal(answer) == (409, "wrong_phase")
    assert refusal(here.post(f"{south.path}/seats", json={"name": "Eve"})) == (409, "no_open_seat")
    south.act("resign")
    assert refusal(south.attempt("undo")) == (409, "too_late")
    lineup = {"seats": [{"kind": "here"}, {"kind": "bot"}]}
    assert refusal(here.post(f"{south.path}/rematch", json=lineup, headers=host.headers)) == (409, "wrong_phase")


def test_a_new_name_and_a_new_token_reach_every_table_of_the_player(here, there):
    club = Club.of(here, 2)
    first = club.begin(1)[0]["games"][0]
    player = first["seats"]["S"]
    club.seated(first, "S").act("resign")
    (second,) = club.running()
    old = club.seated(second, "S")
    club.tokens[player] = replace(club, http=there).post(f"players/{player}/token").json()["token"]
    club.act("rename", player=player, name=" Zoë\n")
    old.look()
    assert refusal(old.attempt("resign")) == (401, "bad_token")
    me = f"/api/page/events/{club.event['id']}/me"
    assert refusal(here.get(me, headers=old.headers)) == (401, "bad_token")
    assert here.get(me, headers=bearer(club.tokens[player])).json() == {"host": False, "player": player}
    earlier = club.seated(first, "S")
    assert earlier.table["seats"][0]["name"] == "Zoë"
    assert here.post(f"{earlier.path}/rematch", headers=earlier.headers).json()["id"] == second["table"]
    assert club.seated(second, "S").act("resign")["winner"] == "N"


def test_a_game_that_is_cut_off_scores_nothing(here, there):
    club = Club.of(here, 6, rounds=5)
    games = [pairing["games"][0] for pairing in club.begin(1)]
    club.seated(games[0], "S").act("resign")
    club.act("remove", player=games[2]["seats"]["S"])
    assert [pairing["finished"] for pairing in club.event["pairings"]] == [False, False, True]
    rolled = club.seated(games[1], "S")
    with rolled.watch() as socket:
        ended = replace(club, http=there).act("end_round")
        table = until(socket, lambda table: table["status"] == "finished")
    assert (table["cut_off"], table["winner"], table["rolls"], table["rematch"]) == (True, None, [], None)
    rolled.look()
    assert refusal(rolled.attempt("resign")) == (409, "wrong_phase")
    assert club.act("end_round") == ended
    assert [[game["cut_off"] for game in each["games"]] for each in ended["pairings"]] == [
        [False, True],
        [True],
        [False, False],
    ]
    assert +Counter(club.points()) == {games[0]["seats"]["N"]: 1, games[2]["seats"]["N"]: 2}
    assert ended["players"][-1]["removed"]

    club.act("rival", rival="beginner")
    odd = club.begin(2)[-1]["games"][0]
    assert club.seated(odd, "S").table["seats"][1]["level"] == "beginner"
    assert not club.act("end_round", round=1)["pairings"][-1]["finished"]
    assert (club.act("finish")["status"], club.event["rounds"], club.running()) == ("finished", 2, [])


def test_a_stand_in_plays_the_whole_pairing_against_the_rival(here):
    club = Club.of(here, 1, rounds=1)
    assert refusal(club.post("actions", {"action": "stand_in", "player": "p1"})) == (409, "wrong_phase")
    club.begin(1)
    club.act("stand_in", player="p1")
    wait_until(lambda: club.look()["status"] == "finished")
    tables = [club.seated(game, "S").table for game in club.event["pairings"][0]["games"]]
    assert [table["seats"][0]["stand_in"] for table in tables] == [False, False]
    assert club.points() == {"p1": sum(table["winner"] == "S" for table in tables)}


def test_points_agree_with_the_tables_when_everything_happens_at_once(here, there):
    club = Club.of(here, 16, games=10)
    clubs = [replace(club, http=http) for http in (here, there)]
    with ThreadPoolExecutor(6) as pool:
        begun = list(pool.map(lambda each: each.begin(1), [replace(each) for each in clubs * 2]))
        assert all(pairings == begun[0] for pairings in begun)
        playing = [pool.submit(replace(each).resign_all) for each in clubs * 2]
        wait_until(lambda: sum(club.points().values()) > 8)
        ended = club.act("end_round")
        [each.result() for each in playing]
    assert club.look() == ended
    wins = Counter()
    for pairing in ended["pairings"]:
        tables = [club.seated(game, "S").table for game in pairing["games"]]
        assert [table["rematch"] for table in tables] == [*(table["id"] for table in tables[1:]), None]
        assert tables[-1]["cut_off"] or len(tables) == 10
        wins.update(pairing["games"][0]["seats"][table["winner"]] for table in tables if table["winner"])
    assert wins == +Counter(club.points())


def test_a_result_is_not_kept_without_the_next_game(here, monkeypatch):
    def fail(*_):
        raise RefusalError(Code.BUSY, "The disk is full.")

    club = Club.of(here, 2)
    game = club.begin(1)[0]["games"][0]
    monkeypatch.setattr(store, "_insert", fail)
    assert refusal(club.seated(game, "S").attempt("resign")) == (503, "busy")
    assert (club.running(), sum(club.points().values())) == ([game], 0)


def test_the_socket_tells_of_joins_presence_rounds_and_results_on_any_server(here, there):
    club = Club.of(here, 1)
    with club.watch(there) as projector:
        assert heard(projector) == club.look()
        ben = club.join("Ben")
        until(projector, lambda event: len(event["players"]) == 2)
        with club.watch() as tablet:
            tablet.send(json.dumps({"token": club.tokens[ben]}))
            until(projector, lambda event: [each["present"] for each in event["players"]] == [False, True])
        game = club.begin(1)[0]["games"][0]
        until(projector, lambda event: event["round"] == 1 and not event["players"][1]["present"])
        club.seated(game, "S").act("resign")
        scored = until(projector, lambda event: event["players"][0]["points"])
        projector.send('{"ping": true}')
        assert heard(projector) == scored == club.look()


def test_bad_requests_are_refused(http):
    for fields in ({"rounds": 0}, {"rounds": 21}, {"games": 3}, {"games": 0}, {"rival": "x"}, {"name": "x" * 41}):
        assert refusal(http.post("/api/events", json={"rounds": 1, **fields})) == (422, "invalid")
    club = Club.of(http, 1)
    for part, body in (("rounds", {"round": 1}), ("actions", {"action": "finish"}), ("players/p1/token", None)):
        assert refusal(club.post(part, body, club.tokens["p1"])) == (403, "not_host")
        assert refusal(club.post(part, body, "guess")) == (401, "bad_token")
    assert refusal(club.post("players/p2/token")) == (422, "invalid")
    table_id = Visitor.host(http).table["id"]
    kinds = [http.get(f"/api/page/codes/{code.upper()}").json()["kind"] for code in (club.event["id"], table_id)]
    assert kinds == ["event", "table"]
    club.event["id"] = table_id
    assert refusal(http.get(club.path)) == refusal(club.post("players", {})) == (404, "no_table")
    with club.watch() as socket, pytest.raises(ConnectionClosed, match="4404"):
        heard(socket)


@pytest.mark.slow
def test_the_largest_event_behind_one_address_meets_no_rate_and_outlasts_a_restart(tmp_path):
    with serve(tmp_path, table_rate="2/minute") as served, client(served.url) as http:
        club = Club.of(http, 256)
        assert refusal(club.post("players", {})) == (409, "no_open_seat")
        for pairing in club.begin(1)[:4]:
            south = club.seated(pairing["games"][0], "S")
            south.act("resign")
            assert http.post(f"{south.path}/rematch", headers=south.headers).status_code == 200
        before = club.look()
    with serve(tmp_path) as served, client(served.url) as http:
        assert replace(club, http=http).look() == before
