"""Each route names its rate."""

from omba.server.openapi import ROUTES
from omba.server.rates import RULES
from tests.support.page import refused, subscribed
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
        "view_rate": [EVENT, "POST page/outlook", "openapi.json"],
        "download_rate": [f"{EVENT}/{file}" for file in ("records.zip", "games.csv", "standings.csv")],
    }
    with serve(tmp_path, warm_up=False, **dict.fromkeys(sharing, "1/hour")) as server, client(server.url) as http:
        for paths in sharing.values():
            assert send(http, paths[0]).status_code in (404, 422)
            assert {refusal(send(http, path)) for path in paths} == {(429, "too_often")}
        assert Visitor.host(http).step()["version"] == 2


def test_the_pages_subscriptions_count_unknown_ids(tmp_path):
    with serve(tmp_path, warm_up=False, unknown_id_rate="2/hour") as server, client(server.url) as http:
        codes = []
        for topic in ("event", "table", "boards"):
            with subscribed(http, topic, "3333333333") as socket:
                codes.append(refused(socket))
        assert codes == ["no_table", "no_table", "too_often"]
