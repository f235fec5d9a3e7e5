"""A series that ends when someone has enough wins."""

import pytest

from tests.server.test_table_import import Browser
from tests.support.playing import HERE, OPEN, Visitor, refusal


def score(table):
    return table["game"], table["turn"], [seat["wins"] for seat in table["seats"]], table["match_winner"]


def go_on(visitor, **body):
    answer = visitor.http.post(f"{visitor.path}/rematch", json=body or None, headers=visitor.headers)
    visitor.table = answer.raise_for_status().json()
    return visitor.table


def test_the_start_alternates_until_a_match_is_won_and_the_next_begins_at_nil(http):
    host = Visitor.host(http, match=2)
    starts, winners = [], []
    for loser in "NSSN":
        starts.append(score(host.table))
        winners.append(host.act("resign", seat=loser)["match_winner"])
        assert go_on(host)["match"] == 2
    assert starts == [(1, "S", [0, 0], None), (2, "N", [1, 0], None), (3, "S", [1, 1], None), (1, "N", [0, 0], None)]
    assert winners == [None, None, "N", None]


def test_a_series_without_a_match_has_no_end(http):
    host = Visitor.host(http)
    for _ in range(10):
        assert host.act("resign", seat="N")["match_winner"] is None
        assert go_on(host)["match"] is None
    assert score(host.table) == (11, "S", [10, 0], None)


def test_other_players_after_a_match_all_begin_at_nil(http):
    host = Visitor.host(http, HERE, OPEN, match=1)
    assert host.invite().act("resign")["match_winner"] == "S"
    table = go_on(host, seats=[{"kind": "kept", "seat": "N"}, {"kind": "kept", "seat": "S"}, HERE])
    assert (table["match"], [seat["wins"] for seat in table["seats"]]) == (1, [0, 0, 0])


@pytest.mark.parametrize("wins", [0, 10, -1, 2.5, "3", True])
def test_a_match_takes_one_to_nine_wins(http, wins):
    answer = http.post("/api/tables", json={"seats": [HERE, HERE], "match": wins})
    assert refusal(answer) == (422, "invalid")
    assert "match" in answer.json()["detail"]


def test_a_match_is_carried_from_a_browser_with_its_score(http):
    browser = Browser(match=2)
    browser.act("resign", seat="N")
    browser.table = browser.ask("rematch", browser.table["id"], browser.token)
    for wrong in (1, 10):
        assert refusal(browser.send(http, {**browser.row, "match": wrong})) == (422, "invalid")
    assert browser.carry(http).act("resign", seat="N")["match_winner"] == "S"


def test_a_browsers_row_from_release_0_1_is_played_and_carried(http):
    browser = Browser()
    row = browser.rows[browser.table["id"]]
    del row["match"]
    assert browser.ask("table", row["id"])["match"] is None
    assert browser.carry(http, row).table["match"] is None
    browser.act("resign", seat="N")
    assert (browser.table["winner"], browser.table["match_winner"]) == ("S", None)


def test_only_the_host_sets_reroll_for_a_rematch(http):
    ana = Visitor.host(http, HERE, OPEN)
    ben = ana.invite("Ben")
    assert [(it["place"], it["score"]) for it in ben.act("resign")["seats"]] == [(1, 1), (2, 0)]
    assert http.post(f"{ana.path}/rematch", json={"reroll": True}, headers=ben.headers).status_code == 403
    table = http.post(f"{ana.path}/rematch", json={"reroll": True}, headers=ana.headers).json()
    assert table["start"].endswith(" reroll")
    assert [(it["place"], it["score"]) for it in table["seats"]] == [(None, 1), (None, 0)]
