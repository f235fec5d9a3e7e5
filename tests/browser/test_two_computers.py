"""What one desk can't show: a camera's reading of the invitation, and a guest who is really elsewhere."""

import contextlib
import io
import re
import shlex
import subprocess
import sys

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import Error, expect

from tests.browser.conftest import CHROMIUM, QUIET
from tests.browser.player import PHONE, WIDE, Player
from tests.browser.test_friends import invitation, take_seat
from tests.support.namespaces import HOST, two_computers


@contextlib.contextmanager
def omba_on(computer):
    """The address of plain `omba`."""
    command = [*computer, "env", "BROWSER=true", sys.executable, "-m", "omba"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()


@contextlib.contextmanager
def page_on(computer, chromium, script, **options):
    """Playwright talks to its browser through pipes, which need no network."""
    script.write_text(f'#!/bin/sh\nexec {shlex.join([*computer, CHROMIUM or chromium.executable_path])} "$@"\n')
    script.chmod(0o755)
    with chromium.launch(executable_path=script, args=QUIET) as browser:
        yield browser.new_page(locale="en-GB", **options)


def scan(page):
    """What a camera would read from the screen."""
    picture = page.get_by_role("img", name="QR code")
    picture.evaluate("(it) => it.decode()")
    picture.scroll_into_view_if_needed()
    return [code.text for code in zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))]


@pytest.mark.slow
def test_a_guest_on_another_computer_joins_by_the_qr_code_once_the_wifi_button_is_pressed(chromium, tmp_path):
    with (
        two_computers() as (desk, phone),
        omba_on(desk) as url,
        page_on(desk, chromium.browser_type, tmp_path / "desk", viewport=WIDE, color_scheme="dark") as desk_page,
        page_on(phone, chromium.browser_type, tmp_path / "phone", viewport=PHONE) as phone_page,
    ):
        outside = url.replace("127.0.0.1", HOST)
        host, guest = Player(desk_page, url, touch=False), Player(phone_page, outside, touch=False)
        host.page.goto(url)
        host.go("Invite friends")
        host.press("Get the invitation")
        with pytest.raises(Error, match="CONNECTION_REFUSED"):
            guest.page.context.browser.new_page().goto(outside)

        host.press("Let phones on this Wi-Fi join")
        [link] = scan(host.page)
        assert link == invitation(host)
        assert link.startswith(f"{outside}#/table/")
        guest.page.goto(link)
        take_seat(guest, "Ben")
        expect(host.page.locator(".seats")).to_contain_text("Ben")
        for player in (host, guest):
            expect(player.page.get_by_role("img", name="Connected", exact=True)).to_have_count(2)
            assert player.errors == []
