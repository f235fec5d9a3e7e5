"""A browser takes a table from the server."""

from tests.server.test_table_import import Browser
from tests.support.playing import HERE, client, refusal
from tests.support.serving import serve


def held(table, token):
    return {"games": [{"id": table["id"], "token": token, "version": table["version"]}]}


def test_the_server_gives_up_only_the_version_that_its_host_has_read(location, tmp_path):
    with serve(tmp_path, database=location, warm_up=False) as server, client(server.url) as http:
        browser = Browser()
        path, before = f"/api/tables/{browser.carry(http).table['id']}", held(browser.table, browser.token)
        roll = {"action": "roll", "version": browser.table["version"]}
        table = http.post(f"{path}/actions", json=roll, headers=browser.headers).json()
        assert refusal(http.post("/api/page/give-up", json=before))[1] == "stale_version"
        for route in ("rows", "give-up"):
            assert refusal(http.post(f"/api/page/{route}", json=held(table, "another")))[1] == "bad_token"

        (browser.rows[table["id"]],) = http.post("/api/page/rows", json=before).json()
        assert http.post("/api/page/give-up", json=held(table, browser.token)).status_code == 204
        assert refusal(http.get(path))[1] == "no_table"
    here = browser.ask("table", table["id"])
    assert [here[key] for key in ("version", "roll", "moves")] == [table[key] for key in ("version", "roll", "moves")]


def test_a_table_for_guests_stays(http):
    made = http.post("/api/tables", json={"seats": [HERE, {"kind": "open"}]}).json()
    assert refusal(http.post("/api/page/give-up", json=held(made["table"], made["token"])))[1] == "too_late"
    guest = http.post(f"/api/page/tables/{made['table']['id']}/seats", json={"name": "Ben"}).json()
    for token, code in ((made["token"], "too_late"), (guest["token"], "not_host")):
        for route in ("rows", "give-up"):
            assert refusal(http.post(f"/api/page/{route}", json=held(guest["table"], token)))[1] == code
