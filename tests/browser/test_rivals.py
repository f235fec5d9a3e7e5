from playwright.sync_api import expect

from tests.browser.matches import NO_FLOW
from tests.support.playing import HERE

SMALL = {"width": 320, "height": 568}
LISTEN = """window.heard = new Set();
new MutationObserver(() => heard.add(document.querySelector(".remark")?.textContent))
    .observe(document.body, { childList: true, subtree: true })"""
FITS = "it => it.lastChild.getBoundingClientRect().right <= it.closest('li').getBoundingClientRect().right"


def bot(level, **more):
    return {"kind": "bot", "level": level, **more}


def test_every_bot_is_a_rival_and_a_full_table_fits_the_smallest_phone(phone):
    phone.sit(HERE, bot("beginner"), bot("gilda"), bot("casual", name="Robbie"), match=9, hints=True)
    expect(phone.page.locator(".seats b")).to_have_text(["You", "Pip", "Gilda", "Robbie"])
    faces = phone.page.locator(".seats .rival-face")
    assert [face.get_attribute("data-rival") for face in faces.all()] == ["pip", "gilda", "bruno"]
    expect(phone.page.locator(".remark")).to_have_text(["Snip snap, hello!"])
    phone.page.set_viewport_size(SMALL)
    assert phone.scrolls() == (False, False)
    tops = [seat.bounding_box()["y"] for seat in phone.page.locator(".seats > li").all()]
    assert max(tops[1:]) < phone.middle("b3")["y"] < phone.middle("b1")["y"] < tops[0]
    scores = phone.page.get_by_role("img", name="Wins: 0 of 9")
    assert [score.evaluate(FITS) for score in scores.all()] == [True] * 4
    phone.assert_accessible()


def test_a_rival_reacts_to_what_is_shown_and_the_score_waits_for_it(browse, server, die):
    phone = browse(server.url, phone=True, script=NO_FLOW)
    die.load(6, 1)
    phone.sit(HERE, bot("otto"), start="S,N,S/.,.,./.,.,. SN S 3", match=3).roll()
    face, remark = phone.page.locator(".seats .rival-face"), phone.page.locator(".remark")
    score = phone.page.locator(".near .wins")
    expect(remark).to_have_text("Let\u2019s dive in!")
    phone.page.evaluate(LISTEN)
    phone.move(None, "b3")
    expect(remark).to_have_text("Splash! I\u2019m out.")
    expect(face).to_contain_class("startled")
    assert phone.page.evaluate("[...heard].filter(Boolean).slice(-2)") == ["My whiskers!", "Splash! I\u2019m out."]
    assert phone.table()["winner"] == "S"
    expect(score).to_have_accessible_name("Wins: 0 of 3")
    phone.press("See the result")
    expect(score).to_have_accessible_name("Wins: 1 of 3")
    expect(face).to_contain_class("glad")
    phone.visit("/games")
    expect(phone.page.locator(".history li")).to_contain_text(["With OttoWon · Set-up position"])
