"""Save everything, and restore it elsewhere."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from omba import Record
from tests.browser.player import slow
from tests.browser.test_players import chip, fill_in
from tests.browser.test_storage import storage

SAMPLE = (Path(__file__).parents[1] / "data/saved-1.zip").read_bytes()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class Pipe(io.BytesIO):
    """A zip written here has each file's size after the file, as a Mac's has."""

    def seek(self, *_):
        raise OSError


def zipped(files, method=zipfile.ZIP_DEFLATED, stream=io.BytesIO):
    with zipfile.ZipFile(content := stream(), "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


FILES = unzipped(SAMPLE)
RECORDS = {name: text for name, text in FILES.items() if name.endswith(".omba")}
RECORD = next(iter(RECORDS))
ZOE = json.loads(FILES["omba.json"])["players"][0]


def changed(path, value):
    """The sample, with one value of its index replaced."""
    index = within = json.loads(FILES["omba.json"])
    *way, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in way:
        within = within[step]
    within[last] = value
    return zipped({**FILES, "omba.json": json.dumps(index)})


def choose(player, content):
    chosen = {"name": "omba.zip", "mimeType": "application/zip", "buffer": content}
    player.page.locator(".saving input").set_input_files(chosen)


def restore(player, content, says, answer=None):
    choose(player, content)
    if answer:
        player.press(answer)
    expect(player.page.locator(".saving input")).to_have_value("", timeout=60_000)
    expect(player.page.locator(".saving")).to_contain_text(says)


def save(player):
    with player.page.expect_download() as download:
        player.press("Save everything")
    return download.value.path().read_bytes()


def players_in(content):
    return json.loads(unzipped(content)["omba.json"])["players"]


def unfinished(saved_player):
    return [match for match in saved_player["matches"] if "token" in match]


def in_version_2(game):
    """What a finished game of the sample must have become."""
    result = {"outcome": game["result"], "record": FILES[game["file"]].decode()}
    return {name: game[name] for name in ("date", "version", "firstChoices")} | {
        "helped": game["aided"],
        "summary": {"seats": [game["seat"]], "players": game["players"], "winner": game["winner"]},
        "result": result | {name: game[name] for name in game.keys() & {"assessment"}},
    }


def with_games(games):
    """A saved file of one player, who played South in these games."""
    players = [{"seat": seat, "name": "", "kind": "here"} for seat in "SN"]
    usual = {"date": 1, "seat": "S", "result": "lost", "players": players}
    listed = [usual | game | {"file": f"{game['id']}.omba"} for game in games]
    player = {"id": "1-1", "name": "", "picture": "boat", "simple": False, "games": listed, "unfinished": []}
    index = {"format": "omba-saved", "version": 1, "players": [player]}
    return zipped({"omba.json": json.dumps(index)} | {game["file"]: game["record"] for game in listed})


def assert_within(part, whole):
    if isinstance(part, dict):
        for name, value in part.items():
            assert_within(value, whole[name])
    else:
        assert part == whole


def test_a_saved_file_comes_back_whole_and_only_once(phone):
    phone.visit("/progress")
    restore(phone, SAMPLE, "Restored 2 players, with 3 new games.")
    phone.assert_accessible()
    again = save(phone)
    assert {name: text for name, text in unzipped(again).items() if name != "omba.json"} == RECORDS
    assert all(Record.parse(text).finished for text in RECORDS.values())
    for before, after in zip(players_in(SAMPLE), players_in(again), strict=True):
        assert [it["token"] for it in before.pop("unfinished")] == [it["token"] for it in unfinished(after)]
        kept = {game["id"]: game for match in after["matches"] for game in match["games"] if "result" in game}
        assert kept.keys() == {game["id"] for game in before["games"]}
        for old in before.pop("games"):
            assert_within(in_version_2(old), kept[old["id"]])
        assert_within(before, after)

    phone.visit("/")
    phone.press(chip(phone))
    expect(phone.page.locator(".players li")).to_have_text(["Zoé2 stars", "../<b>Bo</b>1 star"])
    phone.press("Name and picture: Zoé")
    fill_in(phone, "Zed")
    phone.press("Close")
    phone.press(phone.page.locator(".game-card").first)
    expect(phone.main).to_have_text("Roll")
    assert phone.turns() == ["3:@c2"]

    phone.visit("/progress")
    kept = players_in(save(phone))
    mac = {f"Mes parties é/{name}": text for name, text in FILES.items()}
    mac |= {"Mes parties é/": "", "__MACOSX/._omba.json": b"\0\5", ".DS_Store": b"\0"}
    windows = {name.replace("/", "\\"): text.decode().replace("\n", "\r\n") for name, text in FILES.items()}
    for content in (
        again,
        zipped(mac, stream=Pipe),
        zipped({name: text.encode("utf-8-sig") for name, text in windows.items()}, zipfile.ZIP_STORED),
    ):
        restore(phone, content, "Restored 2 players, with no new games.")
    assert players_in(save(phone)) == kept


@pytest.mark.slow
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(desk):
    desk.visit("/progress")
    saved, stored = players_in(save(desk)), storage(desk)
    bomb = zipped({**FILES, "big.omba": bytes(201_000_000)})
    for content, cause in [
        (b"", "not a zip file"),
        (RECORDS[RECORD], "not a zip file"),
        (zipped({"holiday.txt": "sun"}), "not a zip file"),
        (SAMPLE[: len(SAMPLE) // 2], "damaged"),
        (zipped(FILES, zipfile.ZIP_STORED).replace(b'"name":"Zo', b'"name":"Jo'), "damaged"),
        (bomb, "too big"),
        (bomb.replace((201_000_000).to_bytes(4, "little"), (9).to_bytes(4, "little")), "damaged"),
        (changed("players", [{**ZOE, "id": f"p{number}"} for number in range(201)]), "at most 200 players"),
        (FILES["omba.json"], "Right-click that folder, choose Compress"),
        (changed("version", 3), "newer Omba"),
        (zipped({**FILES, "omba.json": "{"}), "fault at omba.json"),
        (zipped({"omba.json": FILES["omba.json"]}), f"lacks the record {RECORD}"),
        (zipped({**FILES, RECORD: "3:@b2"}), f"fault at {RECORD}. Line 1"),
        (changed("players.0.games.0.assessment.mistakes.0.position", "x"), f"fault at {RECORD}"),
        (changed("players.0.unfinished.0.table.turns", "3:@b2"), "The file has a fault at"),
        *(
            (changed(path, value), f"fault at {path}")
            for path, value in [
                ("players.0.unfinished.0.table.hints", "yes"),
                ("players.1.name", 7),
                ("players.1.id", "a.b"),
                ("players.1.stars.pip", "***"),
                ("players.1.games.0.date", 1e18),
                ("players.0.games.0.assessment.tally", {"__proto__": 1}),
            ]
        ),
    ]:
        restore(desk, content, cause)
    assert storage(desk) == stored
    assert players_in(save(desk)) == saved


def holding(**values):
    """A script that gives a browser these stored values, unless it has them."""
    return "".join(
        f"localStorage['omba.v1.{name}'] ??= {json.dumps(json.dumps(value))};" for name, value in values.items()
    )


def starred(browse, server, name, rival):
    profile = {"id": "first", "name": name, "picture": "boat", "simple": True}
    script = holding(players=[profile], stars={rival: [True, False, False]})
    return browse(f"{server.url}/#/progress", phone=True, script=script)


def assert_listed(player, texts):
    player.visit("/")
    player.press(chip(player))
    expect(player.page.locator(".players li")).to_have_text(texts)


@pytest.mark.parametrize(("name", "shown"), [("", ["Player 1", "Player 2"]), slow("Mia", ["Mia", "Mia 2"])])
def test_namesakes_of_two_browsers_stay_two(browse, server, name, shown):
    content, here = save(starred(browse, server, name, "pip")), starred(browse, server, name, "otto")
    before = storage(here)
    choose(here, content)
    expect(here.page.get_by_role("dialog")).to_contain_text("Is this the same player?")
    expect(here.page.locator(".saving progress")).to_have_attribute("value", re.compile(r"[1-9]\d"))
    here.assert_accessible()
    here.press("Close")
    expect(here.page.locator(".saving progress")).to_have_count(0)
    assert storage(here) == before

    restore(here, content, "Restored 1 player", answer="No, keep both")
    restore(here, content, "Restored 1 player")
    assert [it["picture"] for it in storage(here)["omba.v1.players"]] == ["boat", "fish"]
    assert_listed(here, [re.compile(rf"{it}\W?1 star") for it in shown])


@pytest.mark.slow
def test_namesakes_are_joined_once_the_user_says_so(browse, server):
    content, here = save(starred(browse, server, "Mia", "pip")), starred(browse, server, "mia", "otto")
    restore(here, content, "Restored 1 player", answer="Yes, join them")
    restore(here, content, "Restored 1 player")
    assert_listed(here, ["mia2 stars"])


def test_a_bare_index_brings_values_and_leaves_the_devices_own_choices(browse, server):
    seat = {"kind": "here", "name": "Ada", "level": "casual"}
    switches = dict.fromkeys(["reroll", "anyEntrance", "realDie", "hints"], True)
    plan = {"players": [seat, seat], "first": "random", "cubes": 5, "match": 2, "patience": None, **switches}
    values = {"plan.device": plan, "seen": [7], "tries": {"key": {"after": 0, "solved": False, "day": "2026-12-01"}}}
    easy, hard = ({"grade": grade, "results": [], "seed": 1, "attempted": False} for grade in ("easy", "hard"))
    there = browse(f"{server.url}/#/progress", script=holding(**values, puzzle=hard))
    here = starred(browse, server, "", "pip")
    here.page.evaluate(holding(puzzle=easy))
    restore(here, unzipped(save(there))["omba.json"], "Restored 1 player", answer="Yes, join them")
    assert_within({f"omba.v1.{name}": it for name, it in values.items()}, storage(here))
    assert storage(here)["omba.v1.puzzle"] == easy


def answering(persists):
    return f"navigator.storage.persist = async () => (window.asked = true, {json.dumps(persists)});"


STAR = holding(stars={"pip": [True, False, False]})
IPHONE = "navigator.standalone = false;"


@pytest.mark.parametrize("refusal", [answering(False), "delete StorageManager.prototype.persist;"])
def test_storage_that_may_be_erased_is_offered_a_remedy_until_it_is_saved(browse, server, refusal):
    player = browse(server.url, phone=True, script=STAR + IPHONE + refusal)
    page = player.page
    page.set_viewport_size({"width": 360, "height": 640})
    for words in ("may erase", "The icon starts empty", "keys to your seats"):
        expect(page.locator(".reminder")).to_contain_text(words)
    expect(page.get_by_role("button", name=re.compile("^Play"))).to_be_in_viewport(ratio=1)
    player.assert_accessible()
    page.wait_for_function("() => performance.getEntriesByType('resource').some((it) => it.name.includes('/zip-'))")
    page.context.set_offline(True)
    assert players_in(save(player))[0]["stars"]["pip"] == [True, False, False]
    expect(page.locator(".reminder")).to_have_count(0)

    page.context.set_offline(False)
    page.evaluate("localStorage['omba.v1.players.reminded'] -= 8 * 24 * 3600 * 1000")
    page.reload()
    player.press("Remind me later")
    expect(page.locator(".reminder")).to_have_count(0)


@pytest.mark.parametrize(("values", "persists", "asked"), [("", False, False), (STAR, True, True)])
def test_no_remedy_is_offered_with_nothing_to_lose_or_storage_that_stays(browse, server, values, persists, asked):
    player = browse(f"{server.url}/#/rules", script=values + answering(persists))
    expect(player.page.locator("h1")).to_be_visible()
    player.visit("/")
    expect(player.page.locator(".challenge")).to_be_visible()
    assert player.page.evaluate("'asked' in window") == asked
    expect(player.page.locator(".reminder")).to_have_count(0)
    assert not player.page.evaluate("performance.getEntriesByType('resource').some((it) => it.name.includes('/zip-'))")


def test_a_file_that_takes_too_long_for_the_share_sheet_is_shared_at_the_next_tap(browse, server):
    too_late = """
        navigator.standalone = true;
        Object.defineProperty(navigator, "userActivation", { value: { isActive: false } });
        navigator.share = async ({ files: [file] }) => { window.shared = file.type };
    """
    player = browse(f"{server.url}/#/progress", phone=True, script=too_late)
    player.press("Save everything")
    expect(player.page.get_by_role("alert").filter(has_text="Your file is ready")).to_be_visible()
    assert not player.page.evaluate("'shared' in window")
    player.press("Try again")
    player.page.wait_for_function("() => window.shared === 'application/zip'")
    expect(player.page.locator(".failures")).to_have_count(0)
