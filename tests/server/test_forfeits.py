"""Withdrawing, returning and being removed, with the games that are forfeited."""

import csv

import pytest

from tests.support.events import Club
from tests.support.playing import client
from tests.support.serving import serve, wait_until


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("forfeits"), die=max) as served, client(served.url) as http:
        yield http


def rows(club, name, delimiter=",", **params):
    text = club.http.get(f"{club.path}/{name}", params=params).content.decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines(), delimiter=delimiter))


@pytest.mark.parametrize("action", ["withdraw", "remove"])
def test_the_opponent_wins_every_unfinished_game_by_forfeit(http, action):
    club = Club.of(http, 2, games=4)
    first = club.begin(1)[0]["games"][0]
    stayer, leaver = first["seats"]["S"], first["seats"]["N"]
    club.seated(first, "S").act("resign")
    club.seated(club.running()[0], "N").act("roll")
    event = club.act(action, player=leaver)
    assert club.act(action, player=leaver) == event
    assert [(it["id"], it["points"], it["played"]) for it in event["players"]] == [(stayer, 3, 1), (leaver, 1, 1)]

    games = event["pairings"][0]["games"]
    assert [(game["winner"], game["forfeit"]) for game in games] == [("N", False), *[("S", True)] * 3]
    tables = [club.seated(game, "S").table for game in games]
    assert [it["rematch"] for it in tables] == [*(it["id"] for it in tables[1:]), None]
    assert [(it["turns"][-1]["text"], it["roll"], it["forfeit"]) for it in tables[1:]] == [("resign:N", None, True)] * 3
    sheet = rows(club, "games.csv")
    assert list(sheet[0])[-4:] == ["north_id", "winner_id", "forfeit", "stand_in"]
    assert [(row["winner_id"], row["forfeit"]) for row in sheet] == [(leaver, "no"), *[(stayer, "yes")] * 3]


def test_a_player_withdraws_and_returns_by_their_own_token_alone(http):
    club = Club.of(http, 2, rounds=3)

    def ask(action, by):
        return club.post("actions", {"action": action, "player": "p1"}, club.tokens[by])

    assert [ask(action, "p2").json()["code"] for action in ("withdraw", "return")] == ["not_host"] * 2
    assert ask("remove", "p1").json()["code"] == "not_host"
    assert [it["withdrawn"] for it in ask("withdraw", "p1").json()["players"]] == [True, False]
    assert [it["games"][0]["seats"] for it in club.begin(1)] == [{"S": "p2", "N": None}]
    assert not any(it["withdrawn"] for it in ask("return", "p1").json()["players"])
    club.act("end_round")
    assert set(club.begin(2)[0]["games"][0]["seats"].values()) == {"p1", "p2"}
    club.act("remove", player="p1")
    assert ask("return", "p1").json()["code"] == "wrong_phase"


def test_the_sheet_marks_the_games_in_which_a_stand_in_played(http):
    club = Club.of(http, 1)
    club.begin(1)
    club.act("stand_in", player="p1")
    wait_until(lambda: not club.running())
    club.begin(2)
    club.act("withdraw", player="p1")
    assert [(row["stand_in"], row["forfeit"]) for row in rows(club, "games.csv")] == [
        *[("yes", "no")] * 2,
        *[("no", "yes")] * 2,
    ]


def test_both_sheets_take_semicolons(http):
    club = Club.of(http, 1)
    club.join("a;b")
    club.begin(1)
    for name in ("standings.csv", "games.csv"):
        assert rows(club, name, ";", separator="semicolon") == rows(club, name)
        assert http.get(f"{club.path}/{name}?separator=tab").json()["code"] == "invalid"
    club.join("a,=1")
    assert rows(club, "standings.csv", ";", separator="semicolon")[-1]["name"] == "a,'=1"
