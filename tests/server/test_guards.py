import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.playing import HERE, Visitor, client, heard, refusal
from tests.support.serving import serve


@pytest.mark.parametrize("host", ["localhost:80", "LOCALHOST.", "127.0.0.2:6622", "[::1]:1", socket.gethostname()])
def test_this_machines_names_and_any_ip_address_are_served(http, host):
    assert http.get("/api/health", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize("host", ["evil.test", "localhost.evil.test", "127.0.0.1.evil.test:80", "[", ""])
def test_a_foreign_host_is_refused(http, host):
    assert refusal(http.get("/", headers={"Host": host})) == (403, "foreign_host")


def test_a_person_at_a_foreign_host_gets_a_page_that_says_what_to_set(http):
    browser = {"Host": "club.test:8443", "Accept": "text/html,*/*;q=0.8"}
    page = http.get("/", headers=browser)
    assert (page.status_code, page.headers["content-type"]) == (403, "text/html; charset=utf-8")
    assert "OMBA_PUBLIC_URL=https://club.test:8443/" in page.text
    marked_up = http.get("/", headers=browser | {"Host": "<b>{x}"}).text
    assert ("<b>" in marked_up, "&lt;b&gt;{x}" in marked_up) == (False, True)
    assert refusal(http.get("/api/health", headers=browser)) == (403, "foreign_host")


@pytest.mark.parametrize("origin", ["http://evil.test", "http://127.0.0.1:1", "null"])
def test_another_sites_page_is_refused_on_sockets_too(http, origin):
    answer = http.post("/api/tables", json={"seats": [HERE, HERE]}, headers={"Origin": origin})
    assert refusal(answer) == (403, "foreign_origin")
    with pytest.raises(InvalidStatus, match="403"), Visitor.host(http).watch(origin=origin):
        pass


def test_a_foreign_host_is_refused_on_sockets_too(server, http):
    address = f"ws://evil.test{Visitor.host(http).path}/live"
    line = socket.create_connection(("127.0.0.1", server.port))
    with pytest.raises(InvalidStatus, match="403"), connect(address, sock=line):
        pass


def test_our_own_page_may_open_a_socket(server, http):
    with Visitor.host(http).watch(origin=server.url) as live:
        assert heard(live)["version"] == 1


def test_another_site_may_link_here_but_not_embed(http):
    def get(mode):
        return http.get("/api/health", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": mode})

    assert get("navigate").status_code == 200
    assert refusal(get("no-cors")) == (403, "foreign_origin")


def test_the_public_url_is_served_whether_or_not_a_proxy_passes_its_host(tmp_path):
    with serve(tmp_path, public_url="https://Club.test/omba/") as server, client(server.url) as http:
        for headers in ({"Host": "club.test"}, {}):
            assert http.get("/api/health", headers={"Origin": "https://club.test", **headers}).status_code == 200
