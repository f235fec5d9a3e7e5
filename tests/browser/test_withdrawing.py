"""A pupil goes home in mid-round, and the host brings them back."""

from playwright.sync_api import expect

from tests.browser.test_classroom import join
from tests.browser.test_desk import confirm, host_an_event


def test_a_partner_wins_by_forfeit_and_the_pupil_comes_back(desk, browse):
    host_an_event(desk)
    link = desk.page.url
    ada, ben = (join(browse, link, name) for name in ("Ada", "Ben"))
    desk.press("Start round 1")
    for pupil in (ada, ben):
        pupil.page.wait_for_url("**/table/*")
    ada.page.goto(link)
    ada.press("I\u2019m going home")
    confirm(ada, "I\u2019m going home")
    expect(ben.page.get_by_text("By forfeit: a player has left").first).to_be_visible()
    ben.press("Back to the event")
    expect(ben.page.locator(".event-rows small")).to_have_text(["2 by forfeit", "Withdrawn"])

    desk.page.get_by_role("button", name="Change").last.click()
    desk.press("Bring back")
    expect(ben.page.locator(".event-rows small")).to_have_text(["2 by forfeit", ""])
