import pytest
from playwright.sync_api import expect

from tests.support.nginx import behind_nginx
from tests.support.playing import HERE, OPEN


@pytest.mark.slow
def test_the_page_plays_and_follows_live_behind_nginx_on_https_under_a_sub_path(tmp_path, browse):
    with behind_nginx(tmp_path, path="/omba/") as proxy, proxy.client() as http:
        host = browse(proxy.url.rstrip("/"), ignore_https_errors=True)
        assert host.page.url.startswith(proxy.url)
        answers = []
        host.page.on("response", answers.append)
        host.page.reload()
        with host.page.expect_websocket() as opening:
            host.sit(HERE, OPEN)
        socket = opening.value
        assert socket.url == f"{proxy.url.replace('https', 'wss')}api/page/live"
        invitation = f"{proxy.url}#/table/{host.table_id}"
        host.page.wait_for_function(
            """(link) => document.body.innerText.includes(link)
                || [...document.querySelectorAll("input")].some((field) => field.value === link)""",
            arg=invitation,
        )

        with socket.expect_event("framereceived", lambda text: "Ben" in text):
            http.post(f"/api/tables/{host.table_id}/seats", json={"name": "Ben"}).raise_for_status()
        expect(host.page.locator(".seats")).to_contain_text("Ben")
        host.roll()
        host.take_step("move")

        watcher = browse(invitation, ignore_https_errors=True)
        expect(watcher.page.locator(".seats")).to_contain_text("Ben")
        assert len(watcher.turns()) == 1
        assert [answer.url for answer in answers if answer.status >= 400 or not answer.url.startswith(proxy.url)] == []
        for player in (host, watcher):
            player.page.close()
