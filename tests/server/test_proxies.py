import json

import httpx
import pytest

from tests.support.nginx import behind_nginx
from tests.support.playing import HERE, OPEN, Visitor, client, heard, refusal
from tests.support.serving import serve


def create(http, claimed=None):
    headers = {"X-Forwarded-For": claimed} if claimed else {}
    return http.post("/api/tables", json={"seats": [HERE, HERE]}, headers=headers).status_code


@pytest.mark.parametrize("path", ["/omba/", "/"])
def test_invitations_and_live_updates_work_through_nginx(tmp_path, path):
    with behind_nginx(tmp_path, path=path) as proxy, proxy.client() as http:
        assert http.get("/api/page/invite").json() == {"urls": [proxy.url], "wifi": None, "reachable": True}
        assert refusal(http.put("/api/page/wifi", json={"on": True})) == (403, "not_local")
        assert refusal(http.get("/api/health", headers={"Host": "evil.test"})) == (403, "foreign_host")
        assert refusal(http.get("/api/health", headers={"Origin": "https://evil.test"})) == (403, "foreign_origin")
        host = Visitor.host(http, HERE, OPEN)
        with proxy.watch(host.table["id"]) as watcher:
            assert heard(watcher) == host.table
            guest = host.invite("Ben")
            assert heard(watcher) == guest.table
            watcher.send(json.dumps({"token": guest.token}))
            assert [seat["present"] for seat in heard(watcher)["seats"]] == [False, True]
    log = (tmp_path / "access.log").read_text()
    assert [text in log for text in (host.table["id"], host.token, guest.token)] == [True, False, False]


def test_each_address_behind_nginx_has_its_own_rate_and_cannot_claim_another(tmp_path):
    with behind_nginx(tmp_path, "--table-rate", "1/hour") as proxy:
        for address in ("127.0.0.2", "127.0.0.3"):
            with proxy.client(address) as http:
                assert [create(http), create(http, "192.0.2.1")] == [201, 429]
        past_nginx = httpx.HTTPTransport(local_address="127.0.0.4")
        with httpx.Client(base_url=f"http://127.0.0.1:{proxy.omba_port}", transport=past_nginx) as http:
            assert [create(http, "192.0.2.2"), create(http, "192.0.2.3")] == [201, 429]


def test_a_forwarded_client_is_the_last_stranger_and_counts_by_its_ipv6_network(tmp_path):
    settings = {"trusted_proxies": "127.0.0.0/8, 10.0.0.1", "table_rate": "1/hour"}
    with serve(tmp_path, **settings) as server, client(server.url) as http:
        for first, same in [
            ("192.0.2.1", "192.0.2.9, 192.0.2.1, 10.0.0.1"),
            ("192.0.2.2", "::ffff:192.0.2.2"),
            ("2001:db8:0:1::1", "2001:db8:0:1::2"),
            ("2001:db8:0:2::1", "2001:db8:0:2::1"),
            ("nonsense", "more nonsense"),
        ]:
            assert [create(http, first), create(http, same)] == [201, 429]
