import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from pydantic import TypeAdapter

from omba.app import answers
from omba.game import Position, Record
from tests.support.playing import BOT, HERE, OPEN, Visitor, client, refusal
from tests.support.serving import serve


def at_once(count, request):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(request, range(count)))


@pytest.mark.parametrize("seats", [[HERE, BOT], [BOT, HERE, HERE], [HERE, BOT, {"kind": "bot"}, HERE], [BOT, BOT]])
def test_a_whole_game_agrees_with_its_record_and_outlives_the_server(tmp_path, seats):
    with serve(tmp_path, die=random.Random(len(seats)).choice) as server, client(server.url) as http:
        host = Visitor.host(http, *seats)
        table = host.play_out()
        record = Record.parse(host.record())
    TypeAdapter(answers.Table).validate_python(table, extra="forbid")
    assert table["winner"] == record.winner is not None
    assert [turn["text"] for turn in table["turns"]] == list(map(str, record.turns))
    assert [turn["position"] for turn in table["turns"]] == list(map(str, record.positions[1:]))
    assert all(sum(step["cost"] for step in turn["route"]) == turn["roll"] for turn in table["turns"] if turn["route"])
    with serve(tmp_path) as server, client(server.url) as http:
        assert http.get(host.path).json() == table


def test_the_same_dice_give_the_same_game_between_seeded_bots(tmp_path):
    die = random.Random()
    with serve(tmp_path, die=die.choice) as server, client(server.url) as http:
        games = []
        for _ in range(2):
            die.seed(1)
            games.append(Visitor.host(http, *[{"kind": "bot", "level": "beginner"}] * 3).play_out()["turns"])
    assert games[0] == games[1]


def test_a_roll_lists_its_moves_with_their_routes(http):
    table = Visitor.host(http, start=".,.,./.,.,./.,N,. SN S 3", dice="entered").act("roll", face=4)
    route = [
        {"square": "b1", "cost": 2, "beads": ["up", "across"]},
        {"square": "a1", "cost": 2, "beads": ["across", "down"]},
    ]
    assert table["moves"][0] == {"move": "@a1", "origin": None, "end": "a1", "route": route}
    assert table["start_safe_faces"] == {"S": [2, 4, 5, 6], "N": [1, 2, 3, 4, 5, 6]}


def test_a_cube_on_a1_is_not_taken_for_the_reserve(http):
    host = Visitor.host(http, start=".,.,./.,.,./S,.,. SN S 1")
    assert {move["origin"] for move in host.act("roll")["moves"]} == {"a1"}
    assert host.act("move", move=" A1 → B1 ")["turns"][0]["origin"] == "a1"


def test_seats_fill_clockwise_whoever_starts(http):
    table = Visitor.host(http, HERE, BOT, OPEN, cubes=4, reroll=True, any_entrance=True, first="W").table
    assert table["start"] == ".,.,./.,.,./.,.,. SWN W 4 reroll any-entrance"
    assert [(seat["seat"], seat["name"]) for seat in table["seats"]] == [("S", ""), ("W", "Casual bot"), ("N", "")]


def test_a_move_made_after_an_undo_replaces_the_old_one_everywhere(http):
    host = Visitor.host(http, dice="entered")
    host.act("roll", face=2)
    assert [seat["can_undo"] for seat in host.act("move", move="@a1")["seats"]] == [True, True]
    host.act("roll", face=1)
    assert host.act("undo")["turns"] == []
    assert [turn["text"] for turn in host.act("move", move="@c1")["turns"]] == ["2:@c1"]
    assert host.record().endswith('[Dice "entered"]\n[Takebacks "1"]\n\n2:@c1\n')


def test_a_double_tap_is_one_roll(http):
    host = Visitor.host(http)
    assert sorted(at_once(8, lambda _: host.attempt("roll").status_code)) == [200] + [409] * 7
    assert host.look()["version"] == 2


def test_one_of_twenty_guests_gets_the_last_seat(http):
    host = Visitor.host(http, HERE, OPEN)
    asked = at_once(20, lambda number: http.post(f"{host.path}/seats", json={"name": f"Guest {number}"}))
    (winner,) = [number for number, answer in enumerate(asked) if answer.status_code == 201]
    assert {refusal(answer) for answer in asked if answer.is_error} == {(409, "no_open_seat")}
    assert host.look()["seats"][1]["name"] == f"Guest {winner}"


def test_a_name_wins_and_loses_no_seat(http):
    host = Visitor.host(http, {"kind": "here", "name": "Ana"}, OPEN, OPEN)
    assert refusal(host.attempt("roll")) == (409, "wrong_phase")
    visitors = [host, host.invite("Ana"), host.invite("")]
    me = [http.get(f"/api/page/tables/{host.table['id']}/me", headers=each.headers).json() for each in visitors]
    assert me == [{"host": True, "seats": ["S"]}, {"host": False, "seats": ["W"]}, {"host": False, "seats": ["N"]}]
    assert [seat["kind"] for seat in host.table["seats"]] == ["here", "guest", "guest"]
    assert host.table["status"] == "playing"


def test_a_bot_that_starts_waits_for_the_last_guest(http):
    host = Visitor.host(http, BOT, OPEN)
    assert host.look()["status"] == "waiting"
    assert len(host.invite().wait_for_bots()["turns"]) == 1


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ('<b>"A\\n\\"]{x}</b>\'); --', '<b>"A\\n\\"]{x}</b>\'); --'),
        ("A\r\nB\x1b[31m\x00C\u202e", "A  B [31m C"),
        ("🎲" * 40, "🎲" * 40),
    ],
)
def test_a_hostile_name_stays_text_and_reads_back(http, typed, kept):
    host = Visitor.host(http, {"kind": "here", "name": typed}, OPEN)
    host.invite(typed)
    tags = Record.parse(host.record()).tags
    assert [seat["name"] for seat in host.look()["seats"]] == [tags["South"], tags["North"]] == [kept, kept]


def test_everyone_reaches_the_same_rematch_with_the_same_token(http):
    host = Visitor.host(http, HERE, OPEN)
    guest = host.invite("Ben")
    assert refusal(http.post(f"{host.path}/rematch", headers=host.headers)) == (409, "wrong_phase")
    finished = host.act("resign")
    assert refusal(http.post(f"{host.path}/rematch")) == (401, "bad_token")
    tables = at_once(6, lambda number: http.post(f"{host.path}/rematch", headers=[host, guest][number % 2].headers))
    (next_id,) = {answer.json()["id"] for answer in tables}
    assert host.look() == finished | {"version": finished["version"] + 1, "rematch": next_id}
    guest.table = tables[0].json()
    table = guest.act("roll")
    assert (table["turn"], table["game"], [seat["wins"] for seat in table["seats"]]) == ("N", 2, [0, 1])


def test_an_id_is_read_in_any_letter_case(http):
    table = Visitor.host(http).table
    assert http.get(f"/api/tables/{table['id'].upper()}").json() == table


def test_the_outlook_covers_every_face(http):
    outlook = http.post("/api/page/outlook", json={"position": " .,n,./w,swn,./.,.,s sn n 3"}).json()
    position = Position.parse(outlook["position"])
    assert outlook["position"] == ".,N,./W,SWN,./.,.,S SN N 3"
    assert [reach["origin"] for reach in outlook["reach"]] == [None, "b2", "b3"]
    assert {(move["roll"], move["move"], move["position"]) for move in outlook["moves"]} == {
        (roll, str(move), str(position.play(roll, move))) for roll in range(1, 7) for move in position.moves(roll)
    }
    assert refusal(http.post("/api/page/outlook", json={"position": "nonsense"})) == (422, "invalid")


def test_the_document_describes_every_refusal_as_a_problem(http):
    paths = http.get("/api/openapi.json").json()["paths"]
    assert set(paths["/api/tables/{id}/actions"]["post"]["responses"]) == {
        *map(str, (200, 401, 403, 404, 409, 413, 422, 429, 503))
    }
    for operation in (operation for path in paths.values() for operation in path.values()):
        for status, response in operation["responses"].items():
            kinds = [] if status == "204" else list(response["content"])
            assert (kinds == ["application/problem+json"]) == (status >= "400")
