import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import SOURCES, catalogue, slow
from tests.support.playing import BOT, HERE

SPILLING = """() => [...document.querySelectorAll("button, .prompt")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1)
    .filter((box) => box.innerText && !box.closest(".board"))
    .map((box) => box.innerText)"""


def assert_speaks(player, language):
    expect(player.control(catalogue(language)["home.rivals"])).to_be_visible()
    expect(player.page.locator("html")).to_have_attribute("lang", language)


def assert_fits(player):
    assert player.scrolls() == (False, False)
    assert player.page.evaluate(SPILLING) == []


@pytest.mark.parametrize(
    ("locale", "language"), [("de-AT", "de"), slow("ru", "ru"), slow("fr-CA", "fr"), slow("it", "it"), ("ja", "en")]
)
def test_the_browser_chooses_the_language_and_no_other_is_loaded(browse, server, locale, language):
    player = browse(server.url, locale=locale)
    assert_speaks(player, language)
    loaded = player.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    code = "".join(player.page.request.get(url).text() for url in loaded if re.search(r"\.js(on)?$", url))
    languages = [path.stem for path in SOURCES.glob("ui/language/*.json")]
    assert [each for each in languages if catalogue(each)["home.motto"] in code] == [language]


def test_a_chosen_language_outlasts_the_visit(browse, server):
    player = browse(server.url, locale="de")
    player.page.get_by_role("combobox", name="Sprache").select_option(label="Русский")
    assert_speaks(player, "ru")
    player.page.reload()
    assert_speaks(player, "ru")


@pytest.mark.parametrize(
    ("language", "explanation"),
    [("de", "Zeile 3, Zug 2: Nord kann mit einer 2 ziehen"), ("ru", "Строка 3, ход 2: Север остаётся в игре")],
)
def test_a_wrong_record_is_explained_in_the_language_with_its_line(browse, server, language, explanation):
    words, player = catalogue(language), browse(f"{server.url}/#/open", locale=language)
    player.page.get_by_label(words["open.paste"]).fill('[South "Ana"]\n\n3:@c2 2:out')
    player.press(words["review.button"])
    expect(player.page.get_by_role("alert")).to_contain_text(explanation)


@pytest.mark.parametrize("language", ["de", slow("ru"), slow("fr"), slow("it")])
def test_long_words_fit_a_small_phone_from_the_roll_to_the_result(browse, server, die, language):
    words, phone = catalogue(language), browse(server.url, phone=True, locale=language)
    die.load(3)
    phone.sit(HERE, BOT)
    expect(phone.main).to_have_text(words["table.roll"])
    assert_fits(phone)
    phone.press(phone.main)
    expect(phone.main).to_have_text(words["move.pickEnd"])
    assert_fits(phone)
    phone.press(words["hint.button"])
    expect(phone.page.locator(".seats .near")).to_contain_text(words["faces.after"], timeout=60_000)
    assert_fits(phone)

    phone.sit(HERE, BOT, start=".,.,./.,SSSN,./.,.,. SN S 3", dice="entered")
    expect(phone.control("6")).to_be_visible()
    assert_fits(phone)
    phone.press("6")
    expect(phone.main).to_have_text(words["out.result"])
    assert_fits(phone)
    phone.press(phone.main)
    expect(phone.main).to_have_text(words["result.rematch"])
    assert_fits(phone)
