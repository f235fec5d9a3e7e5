"""The only network's address that anything here listens on is 127.0.0.2."""

import socket
from types import SimpleNamespace
from urllib.parse import unquote

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from omba.server.inviting import networks, wifi
from tests.support.playing import Visitor, client, heard, refusal
from tests.support.serving import serve, wait_until

NETWORK = "127.0.0.2"
CLOSED = {"urls": [], "wifi": "off", "reachable": False}
ALREADY_THERE = {"urls": [], "wifi": None, "reachable": True}


@pytest.fixture
def interfaces(monkeypatch):
    """A made-up computer, whose cable is unplugged."""
    made_up = {"lo": "127.0.0.1", "tun0": "10.8.0.6", "wlan0": "192.168.1.20", "eth0": "10.0.0.9", "eth1": "1.2.3.4"}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in made_up.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=False)})


def invite(http, **headers):
    return http.get("/api/page/invite", headers=headers).raise_for_status().json()


def switch(http, on, **headers):
    return http.put("/api/page/wifi", json={"on": on}, headers=headers)


def phone_url(served):
    return f"http://{NETWORK}:{served.port}/"


def is_open(served):
    with socket.socket() as probe:
        return probe.connect_ex((NETWORK, served.port)) == 0


def test_the_switch_lets_phones_in_and_then_drops_them(tmp_path):
    with serve(tmp_path, wifi_addresses=[NETWORK]) as served, client(served.url) as http:
        assert (invite(http), is_open(served)) == (CLOSED, False)
        host = Visitor.host(http)
        for _ in range(2):
            assert switch(http, True).json() == {"urls": [phone_url(served)], "wifi": "on", "reachable": True}
            with client(phone_url(served)) as phone, Visitor(phone, "", host.table).watch() as far, host.watch() as own:
                assert heard(far) == heard(own)
                assert invite(phone) == ALREADY_THERE
                assert switch(http, False).json() == CLOSED
                with pytest.raises(ConnectionClosed):
                    heard(far)
                with pytest.raises(httpx.TransportError):
                    phone.get(host.path)
                own.send('{"ping": true}')
                assert heard(own)["id"] == host.table["id"]


def test_the_switch_is_remembered_across_starts_of_plain_omba_alone(tmp_path):
    with serve(tmp_path, wifi_addresses=[NETWORK]) as served, client(served.url) as http:
        switch(http, True)
    assert not is_open(served)
    with serve(tmp_path) as served, client(served.url) as http:
        assert (invite(http), is_open(served)) == ({**CLOSED, "wifi": None}, False)
        assert refusal(switch(http, True)) == (403, "not_local")
    with serve(tmp_path, wifi_addresses=[NETWORK]) as served, client(served.url) as http:
        wait_until(lambda: is_open(served))
        switch(http, False)
    with serve(tmp_path, wifi_addresses=[NETWORK]) as served, client(served.url) as http:
        assert invite(http) == CLOSED


def test_an_open_switch_follows_the_network_as_it_goes_and_comes(tmp_path, monkeypatch):
    monkeypatch.setattr(wifi, "CHECK_SECONDS", 0.02)
    addresses = []
    with serve(tmp_path, wifi_addresses=addresses) as served, client(served.url) as http:
        assert (refusal(switch(http, True)), invite(http)) == ((409, "no_network"), CLOSED)
        addresses.append(NETWORK)
        switch(http, True).raise_for_status()
        addresses.clear()
        wait_until(lambda: not is_open(served))
        assert invite(http) == {**CLOSED, "wifi": "on"}
        addresses.append(NETWORK)
        wait_until(lambda: is_open(served))


def test_an_address_where_the_port_is_taken_is_not_offered(tmp_path):
    with (
        serve(tmp_path, wifi_addresses=[NETWORK]) as served,
        client(served.url) as http,
        socket.create_server((NETWORK, served.port)),
    ):
        assert refusal(switch(http, True)) == (409, "no_network")


def test_only_a_browser_on_this_computer_with_nothing_between_has_the_switch(tmp_path):
    with serve(tmp_path, wifi_addresses=[NETWORK]) as served, client(served.url) as http:
        assert invite(http, Host="localhost:1") == invite(http, Host="[::1]:1") == CLOSED
        for name in "Host", "Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via":
            assert refusal(switch(http, True, **{name: "192.168.1.20"})) == (403, "not_local")
            assert invite(http, **{name: "192.168.1.20"}) == ALREADY_THERE
        assert refusal(switch(http, True, Origin="http://elsewhere.example")) == (403, "foreign_origin")
        assert not is_open(served)
        switch(http, True)
        with client(phone_url(served)) as phone:
            assert refusal(switch(phone, False, Host="localhost")) == (403, "not_local")


@pytest.mark.parametrize(
    "setting", [{"public_url": "https://club.example"}, {"trusted_proxies": "127.0.0.1"}, {"host": "0.0.0.0"}], ids=str
)
def test_a_server_that_is_set_up_for_others_has_no_switch(tmp_path, setting):
    with serve(tmp_path, wifi_addresses=[NETWORK], **setting) as served, client(served.url) as http:
        assert refusal(switch(http, True)) == (403, "not_local")


def test_a_public_url_is_the_address_to_give(tmp_path):
    with serve(tmp_path, public_url="https://club.example/omba") as served, client(served.url) as http:
        assert invite(http) == {**ALREADY_THERE, "urls": ["https://club.example/omba/"]}


@pytest.mark.usefixtures("interfaces")
def test_a_server_on_every_address_offers_them_all(tmp_path):
    """Whatever its `host` says, `serve` listens on loopback alone."""
    with serve(tmp_path, host="0.0.0.0") as served, client(served.url) as http:
        urls = [f"http://{address}:{served.port}/" for address in ("192.168.1.20", "1.2.3.4", "10.8.0.6")]
        assert invite(http) == {**ALREADY_THERE, "urls": urls}


@pytest.mark.usefixtures("interfaces")
def test_the_switch_never_opens_an_address_on_the_internet():
    assert networks.private_addresses() == ["192.168.1.20", "10.8.0.6"]


def test_a_qr_code_is_dark_on_white_with_its_quiet_zone(http):
    answer = http.post("/api/page/qr", json={"text": "<b>é</b>"})
    image = unquote(answer.json()["image"])
    assert image.startswith("data:image/svg+xml")
    assert all(part in image for part in (f"width='{(21 + 2 * 4) * 8}'", "fill='#fff'", "stroke='#000'"))
    assert ("<b>" in image, answer.headers["cache-control"]) == (False, "no-store")


def test_the_longest_text_fits_a_qr_code_and_others_are_refused(http):
    assert http.post("/api/page/qr", json={"text": "🎲" * 500}).status_code == 200
    for text in "", "a" * 501, r"\ud800":
        answer = http.post(
            "/api/page/qr", content=f'{{"text": "{text}"}}', headers={"Content-Type": "application/json"}
        )
        assert refusal(answer) == (422, "invalid")
