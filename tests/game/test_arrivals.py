"""Records as they arrive: from old Windows, mail and chat, or as the wrong file altogether."""

import gzip
import re
from random import Random

import pytest

from omba import OmbaError, Record
from tests.game.strategies import DATA

PLAIN = '[Game "Omba"]\n[South "Ana"]\n\n3:@c2 2:@b2\n'
PICTURE = (DATA.parents[1] / "docs/pictures/game.png").read_bytes()


def arrived(name):
    return (DATA / "arrived" / name).read_bytes()


def refusal(source):
    with pytest.raises(OmbaError) as caught:
        Record.parse(source)
    return caught.value


@pytest.mark.parametrize("name", ["bidi", "quoted", "zero-width"])
def test_a_file_that_has_travelled_is_read(name):
    assert Record.parse(arrived(f"{name}.omba")) == Record.parse("2:@b2")


@pytest.mark.parametrize("name", ["arrived/cp1251.omba", "misread/cp1250.omba"])
def test_a_code_page_is_refused_with_how_to_save_the_file(name):
    error = refusal((DATA / name).read_bytes())
    assert error.code == "bad_encoding"
    assert "Save As and the encoding UTF-8" in str(error)


@pytest.mark.parametrize(
    ("source", "ending"),
    [
        ((DATA / "misread/cubes-tag.omba").read_bytes(), "SN S 6 reroll"),
        ((DATA / "misread/misspelt-start.omba").read_bytes(), "SN N 3"),
        ('[West "A"][East "B"]\n[any_entrance "on"][REROLL "no"]', "WE W 3 any-entrance"),
        ('\n[Rules "Any entrance, reroll"]', "SN S 3 reroll any-entrance"),
        ('\n[Options "6 cubes, reroll"]', "SN S 6 reroll"),
        ('\n[Variant "cubes=4"]', "SN S 4"),
    ],
)
def test_a_tag_that_would_set_up_the_game_is_refused_with_the_start_to_write(source, ending):
    error = refusal(source)
    assert (error.code, error.facts["line"]) == ("needs_start", 2)
    assert f'[Start ".,.,./.,.,./.,.,. {ending}"]' in str(error)


@pytest.mark.parametrize(
    "text", ['[Event "Reroll club"]', '[Event "Cubes 2026"]', '[South "Reroll"]', '[Date "1/2/2026"]', '[Note ""]']
)
def test_other_tags_are_kept(text):
    assert text in str(Record.parse(text))


def test_beside_a_start_any_tag_is_kept():
    assert Record.parse('[Start ".,.,./.,.,./.,.,. SN S 3"][Cubes "6"]').tags["Cubes"] == "6"


@pytest.mark.parametrize("text", ["3:@c2! 2:@b2?! *", "1. 3:@c2 !!, 2. 2:@b2?.\n*\n", "3:@c2 2:@b2*"])
def test_the_marks_of_chess_players_are_read(text):
    assert Record.parse(text) == Record.parse("3:@c2 2:@b2")


@pytest.mark.parametrize(
    ("text", "turn", "word"),
    [
        ("3:@c2 2:@b2 1-0", 3, "1-0"),
        ("3:@c2+ 2:@b2", 1, "3:@c2+"),
        ("3:@c2 2:@b2!#", 2, "2:@b2!#"),
        ("3:@c2 * 2:@b2", 2, "*"),
    ],
)
def test_other_marks_are_refused_where_they_stand(text, turn, word):
    assert refusal(text).facts == {"text": word, "line": 1, "turn": turn}


@pytest.mark.parametrize(
    "text",
    [
        "On Monday, Ben <ben@example.org> wrote:\n" + "".join(f"> > {line}\n" for line in PLAIN.splitlines()),
        f"\u200e[25/12/2026, 10:24] Ben: {PLAIN}",
        f"```\n{PLAIN}```",
        "".join(f"\u2066{line}\u2069\n" for line in PLAIN.splitlines()),
        '[\u200bSouth\u200e "Ana"\u2060]\n3:\u2068@c2\u2069 2:@\u200bb2',
    ],
)
def test_a_paste_is_read(text):
    assert Record.parse(text) == Record.parse(PLAIN)


def test_a_name_keeps_its_joiners():
    assert Record.parse('[South "👩\u200d🚀"]').tags["South"] == "👩\u200d🚀"


def test_an_invisible_cause_is_shown():
    assert "So<U+200B>uth" in str(refusal('[So\u200buth "Ana"]'))


@pytest.mark.parametrize(
    "source", [arrived("two-games.omba"), "1 2:@b2\n2 3:@a2\n1 1:@b1", "#1 2:@b2 #2 3:@a2\n\n#1 1:@b1"]
)
def test_numbers_that_start_again_are_a_second_game(source):
    error = refusal(source)
    assert (error.code, error.facts["line"]) == ("second_game", 3)


@pytest.mark.parametrize("text", ["1. 2:@b2 3:@a2 2. 1:@b1", "1. 2:@b2 1. 3:@a2 2. 1:@b1"])
def test_rounds_may_be_numbered(text):
    assert len(Record.parse(text).turns) == 3


def test_rich_text_is_named():
    assert refusal(arrived("textedit.rtf")).code == "rich_text"


BINARIES = {
    "picture": PICTURE,
    "large picture": PICTURE + bytes(900_000),
    "archive": gzip.compress(PLAIN.encode(), mtime=0),
    "database": b"SQLite format 3" + bytes(4000),
    "document": b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj",
    "sound": b"RIFF" + b"\x05\x00" * 500,
    "noise": Random(1).randbytes(3000),
}


@pytest.mark.parametrize("name", BINARIES)
def test_a_file_that_is_not_text_is_refused(name):
    assert refusal(BINARIES[name]).code == "bad_encoding"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32"])
def test_wide_text_is_refused(encoding):
    assert refusal(PLAIN.encode(encoding)).code == "bad_encoding"


def test_no_pattern_has_a_possessive_group():
    """Python before 3.11.5 gets those wrong, and then reads no record at all."""
    sources = (DATA.parents[1] / "src/omba/game").glob("*.py")
    assert [file.name for file in sources if re.search(r"\)[*+?]\+", file.read_text(encoding="utf-8"))] == []
