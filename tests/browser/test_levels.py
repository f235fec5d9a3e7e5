from functools import partial

import pytest
from playwright.sync_api import expect

from omba.server import bot_pool
from tests.support.serving import serve, warm_up_once_there_is


@pytest.mark.slow
def test_levels_are_described_and_the_master_says_that_it_is_warming_up(browse, tmp_path, monkeypatch):
    monkeypatch.setattr(bot_pool, "warm_up", partial(warm_up_once_there_is, tmp_path / "go"))
    with serve(tmp_path, die=min, warm_up=True) as server:
        phone = browse(server.url, phone=True)
        phone.visit("/setup/computer")
        level = phone.page.get_by_label("North: rival")
        expect(level.locator("option")).to_have_text(["Pip", "Gilda", "Otto", "Bruno", "Inka", "Mora"])
        expect(level).to_have_accessible_description(phone.words["rival.pip.about"])
        level.select_option("mora")
        expect(level).to_have_accessible_description(phone.words["rival.mora.about"])
        phone.assert_accessible()
        phone.press("Start the game")
        phone.roll()
        phone.move(None, "b1")
        expect(phone.prompt).to_contain_text("Mora is warming up")
        expect(phone.log).to_contain_text("Mora is warming up")
        (tmp_path / "go").touch()
        expect(phone.log).to_contain_text("Mora rolled 1", timeout=120_000)
        expect(phone.prompt).not_to_contain_text("warming up")
