"""A class's figures count the same turns as a pupil's own progress."""

import pytest

from tests.support.events import Club
from tests.support.serving import wait_until


@pytest.mark.parametrize("players", [1, 2])
def test_an_events_tables_offer_no_hints(http, players):
    club = Club.of(http, players)
    club.begin(1)
    club.act("remove", player="p1")
    games = club.event["pairings"][0]["games"]
    assert [http.get(f"/api/tables/{game['table']}").json()["hints"] for game in games] == [False, False]


def test_a_move_that_followed_an_undo_is_left_out(http):
    club = Club.of(http, 2)
    (game,) = club.begin(1)[0]["games"]
    south, north = club.seated(game, "S"), club.seated(game, "N")
    for player in (south, north, south, north, south):
        player.look()
        player.step()
        player.step()
    south.act("undo")
    south.step()
    south.act("resign")

    path = f"/api/page/events/{club.event['id']}/insights"
    wait_until(lambda: not http.get(path).json()["pending"], seconds=120)
    (figures,) = (it for it in http.get(path).json()["best"] if it["player"] == game["seats"]["S"])
    asked = {"record": http.get(f"{south.path}/record").text, "seat": "S"}
    own, whole = (http.post("/api/page/assess", json=asked | {"aided": it}).json()["tally"] for it in ([4], []))
    assert figures["decisions"] == own["exact.decisions"] == whole["exact.decisions"] - 1
    assert figures["given_away"] == pytest.approx(own["exact.loss"] / own["exact.decisions"])
