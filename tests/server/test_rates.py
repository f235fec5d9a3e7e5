"""Each route names its rate."""

from omba.server.openapi import ROUTES
from omba.server.rates import RULES
from tests.support.playing import Visitor, client, refusal
from tests.support.serving import serve

EVENT = "events/3333333333"


def send(http, route):
    method, _, path = route.rpartition(" ")
    return http.request(method or "GET", f"/api/{path}")


def test_every_route_names_its_rate_or_says_that_it_needs_none():
    assert [route.path for route in ROUTES if route.endpoint not in RULES] == []


def test_costly_routes_share_their_rates_and_spare_play(tmp_path):
    sharing = {
        "analysis_rate": ["POST page/daily", f"page/{EVENT}/insights"],
        "view_rate": [EVENT, "POST page/lesson", "POST page/outlook", "openapi.json"],
        "download_rate": [f"{EVENT}/{file}" for file in ("records.zip", "games.csv", "standings.csv")],
    }
    with serve(tmp_path, warm_up=False, **dict.fromkeys(sharing, "1/hour")) as server, client(server.url) as http:
        for paths in sharing.values():
            assert send(http, paths[0]).status_code in (404, 422)
            assert {refusal(send(http, path)) for path in paths} == {(429, "too_often")}
        assert Visitor.host(http).step()["version"] == 2


def test_the_pages_action_counts_unknown_ids(tmp_path):
    with serve(tmp_path, warm_up=False, unknown_id_rate="1/hour") as server, client(server.url) as http:
        roll = {"action": "roll", "version": 1}
        answers = [http.post("/api/page/tables/3333333333/actions", json=roll) for _ in range(2)]
        assert [answer.status_code for answer in answers] == [404, 429]
