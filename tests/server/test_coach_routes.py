import json
import socket

import pytest

from omba import Position, Record
from omba.coach.puzzles import puzzle
from tests.support.games import played, shuffling
from tests.support.playing import BOT, HERE, OPEN, Visitor, client, refusal
from tests.support.serving import serve

START = str(Position.start())
OVER = str(Position.start().resign("N"))


def post(http, route, **body):
    """The first answer may wait for compiling."""
    return http.post(f"/api/page/{route}", json=body, timeout=120)


def opened(http, content):
    return http.post("/api/page/record", content=content, headers={"Content-Type": "application/octet-stream"})


def test_review_hint_and_analysis_agree_on_every_decision(http):
    record = played("casual", "beginner", "casual", seed=2, cubes=1)
    answer = post(http, "review", record=str(record))
    assert (answer.headers["content-type"], answer.headers["x-accel-buffering"]) == ("application/x-ndjson", "no")
    *parts, last = map(json.loads, answer.text.splitlines())
    assert [part["turn"]["turn"] for part in parts] == list(map(str, record.turns))
    assert [seat["end"] for seat in last["summary"]["seats"]] == [seat == record.winner for seat in "SWN"]
    for position, turn, part in zip(record.positions, record.turns, parts, strict=False):
        reviewed, analysis = part["turn"], post(http, "analysis", position=str(position)).json()
        assert (analysis["chances"], analysis["exact"]) == (reviewed["before"], reviewed["exact"])
        assert analysis["rolls"][turn.roll - 1]["moves"] == reviewed["moves"]
        hint = post(http, "hint", position=str(position), roll=turn.roll).json()
        if turn.move:
            assert (hint["move"], hint["reasons"]) == (reviewed["best"], reviewed["reasons"])
        else:
            assert (hint["reason"], reviewed["best"]) == ("no_move", None)


def test_the_best_move_of_a_match_is_one_that_was_played_and_that_a_hint_gives(http):
    records = [played("master", "pip", seed=seed) for seed in range(4)]
    match = {"records": list(map(str, records)), "seat": "S"}
    rating = post(http, "stars", **match, rival="beginner").json()
    assert (rating["stars"], rating["given_away"]) == ([True, True], pytest.approx(0, abs=1e-6))
    best = rating["best"]
    record = records[best["game"]]
    assert str(record.positions[best["turn"]]) == best["position"]
    assert str(record.turns[best["turn"]]) == f"{best['roll']}:{best['move']}"
    hint = post(http, "hint", position=best["position"], roll=best["roll"]).json()
    assert (hint["move"], hint["reasons"]) == (best["move"], best["reasons"])
    assert post(http, "stars", **match).json() == rating | {"stars": [False, False]}


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [({"rival": "wizard"}, "rival"), ({"records": ["1:@b1"] * 34}, "33 games"), ({"records": ["1:@c3"]}, "c3")],
)
def test_a_wrong_match_is_refused_with_its_cause(http, wrong, cause):
    answer = post(http, "stars", **{"records": [], "seat": "S"} | wrong)
    assert (refusal(answer), cause in answer.text) == ((422, "invalid"), True)


def test_a_record_opens_however_it_was_saved(http):
    record = Record.parse(f'[South "Zoë"]\n[North "{"n" * 99}"]\n2:@b2 resign:S')
    answer = opened(http, str(record).encode("utf-8-sig")).json()
    assert (answer["text"], answer["start"], answer["winner"]) == (str(record), START, "N")
    assert answer["names"] == {"S": "Zoë", "N": "n" * 40}
    assert [(turn["seat"], turn["text"]) for turn in answer["turns"]] == [("S", "2:@b2"), ("S", "resign:S")]


@pytest.mark.parametrize(
    ("text", "reason", "facts"),
    [
        ("", "empty_record", {}),
        ("2:@b2\nhello", "bad_turn", {"line": 2, "turn": 2, "text": "hello"}),
        (shuffling(1001), "too_long_to_review", {"count": 1001, "limit": 1000}),
        (shuffling(10_001), "too_many_turns", {"line": 2, "turn": 10_001}),
    ],
    ids=["empty", "wrong", "long", "endless"],
)
def test_a_record_that_cannot_be_reviewed_is_refused_with_its_cause(http, text, reason, facts):
    for answer in (opened(http, text), post(http, "review", record=text)):
        assert refusal(answer) == (422, "invalid")
        assert (answer.json()["reason"], answer.json()["facts"]) == (reason, facts)


def test_an_oversized_record_and_broken_text_are_refused(http):
    assert refusal(opened(http, b" " * 1_000_001)) == (413, "too_large")
    body = r'{"record": "2:@b2 \ud800"}'
    answer = http.post("/api/page/review", content=body, headers={"Content-Type": "application/json"})
    assert refusal(answer) == (422, "invalid")


def test_an_upload_that_is_cut_short_is_no_server_error(tmp_path, caplog):
    with serve(tmp_path) as served, client(served.url) as http:
        with socket.create_connection(("127.0.0.1", served.port)) as upload:
            upload.sendall(b"POST /api/page/record HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n2:@b2")
        assert http.get("/api/health").status_code == 200
    assert not caplog.records


def test_a_wrong_or_finished_position_is_refused_with_its_cause(http):
    assert post(http, "analysis", position=OVER).json()["reason"] == "game_over"
    assert post(http, "hint", position=OVER, roll=1).json()["reason"] == "game_over"
    assert refusal(post(http, "analysis", position="nonsense")) == (422, "invalid")
    assert refusal(post(http, "hint", position=START, roll=7)) == (422, "invalid")


@pytest.mark.parametrize(("date", "grade"), [("2027-03-12", "easy"), ("2027-03-13", "medium")])
def test_a_date_has_one_puzzle(http, date, grade):
    which = {"grade": grade, "seed": int(date.replace("-", ""))}
    answer = http.post("/api/page/daily", json={"date": date}, timeout=120).json()
    assert answer == http.post("/api/page/puzzle", json=which).json() | which


@pytest.mark.parametrize("date", ["", "soon", "2027-02-29", "2027-3-9", "20270309", "2027-W10-2", "0000-01-01"])
def test_a_bad_date_is_refused_with_an_example(http, date):
    answer = http.post("/api/page/daily", json={"date": date})
    assert refusal(answer) == (422, "invalid")
    assert "year-month-day" in answer.json()["detail"]


def test_a_puzzle_follows_from_its_grade_and_seed(http):
    answer = post(http, "puzzle", grade="easy", seed=5).json()
    made = puzzle("easy", 5)
    assert (answer["position"], answer["answers"]) == (str(made.position), list(map(str, made.answers)))
    assert answer["moves"][0]["move"] in answer["answers"]
    assert refusal(post(http, "puzzle", grade="cruel", seed=5)) == (422, "invalid")
    assert refusal(post(http, "puzzle", grade="easy", seed=-1)) == (422, "invalid")


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("fresh", {"grade": "easy", "results": [], "seed": 1, "seen": [0] * 1001}, "seen"),
        ("fresh", {"grade": "easy", "results": [], "seed": -1, "seen": []}, "seed"),
        ("schedule", {"solved": True, "today": "9999-12-31"}, "year"),
    ],
)
def test_practice_refuses_what_is_out_of_range(http, route, body, cause):
    answer = http.post(f"/api/page/{route}", json=body)
    assert refusal(answer) == (422, "invalid")
    assert cause in answer.json()["detail"]


def test_an_outlook_gives_the_position_after_going_out(http):
    stuck = ".,.,./.,NS,SN/.,.,. SN S 2"
    outlooks = [http.post("/api/page/outlook", json={"position": at}).json() for at in (stuck, OVER)]
    assert [it["after_out"] for it in outlooks] == [str(Position.parse(stuck).play(1, "out")), None]


def test_hints_are_off_among_guests_unless_the_table_allows_them(tmp_path, location):
    with serve(tmp_path, database=location) as served, client(served.url) as http:
        assert Visitor.host(http, HERE, BOT).table["hints"]
        strict, lenient = Visitor.host(http, HERE, OPEN), Visitor.host(http, HERE, OPEN, hints=True)
        assert (strict.table["hints"], strict.invite().table["hints"]) == (False, False)
        lenient.invite()
        lenient.act("resign")
    with serve(tmp_path, database=location) as served, client(served.url) as http:
        assert http.post(f"{lenient.path}/rematch", headers=lenient.headers).json()["hints"]


def test_all_analyses_share_one_rate_which_spares_play(tmp_path):
    with serve(tmp_path, analysis_rate="2/hour") as served, client(served.url) as http:
        assert [post(http, route).status_code for route in ("analysis", "hint")] == [422, 422]
        for answer in (post(http, "review"), post(http, "stars"), opened(http, ""), post(http, "puzzle")):
            assert refusal(answer) == (429, "too_often")
        assert Visitor.host(http).record()
