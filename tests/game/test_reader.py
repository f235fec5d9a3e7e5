import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from omba import OmbaError, Record
from omba.game.limits import MAX_RECORD_BYTES
from tests.game.strategies import DATA, records

FOLDER = DATA / "records"
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())
CLEAN = (FOLDER / "clean.omba").read_text(encoding="utf-8")
SAVED = sorted(path.name for path in FOLDER.glob("*.omba") if path.name not in EXPECTED["refused"])
REFUSALS = {
    "bad-wrong-roll.omba": "line 8, turn 1: b2 takes 2, 4 or 6 from the reserve, and the roll is 1",
    "bad-out-with-a-move.omba": "line 8, turn 2: West has a move for a 1",
    "bad-seven.omba": "line 8, turn 1: a die shows a whole number from 1 to 6, not 7",
    "bad-after-the-end.omba": "line 9, turn 16: the game is over",
    "bad-wrong-result.omba": "line 6: the Result is W, but by the turns South has won",
    "bad-stray-word.omba": "line 8, turn 2: 'oops' is not a turn",
    "bad-open-comment.omba": "line 8: the comment that opens here is never closed",
    "bad-two-games.omba": "line 10: a second game starts here",
    "bad-empty.omba": "there is no game",
    "bad-utf-16.omba": "this file is not UTF-8",
    "bad-windows-1252.omba": "this file is not UTF-8",
}


@pytest.mark.parametrize("name", SAVED)
def test_one_game_saved_in_many_ways_reads_the_same(name):
    record = Record.parse((FOLDER / name).read_bytes())
    assert [str(turn) for turn in record.turns] == EXPECTED["turns"]
    assert (str(record.position), record.winner) == (EXPECTED["position"], EXPECTED["winner"])
    if name in ("capitals.omba", "small-letters.omba"):
        record = record.tagged(South="Zoë", West="Ben", North="Cy")
    assert str(record) == CLEAN


@pytest.mark.parametrize("name", EXPECTED["refused"])
def test_a_wrong_record_is_refused_with_the_place_and_the_reason(name):
    with pytest.raises(OmbaError, match=f"^{REFUSALS[name]}"):
        Record.parse((FOLDER / name).read_bytes())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("line_end", ["\r", "\r\n", "\r\r\n"])
def test_a_byte_order_mark_and_any_line_end_will_do(encoding, line_end):
    assert str(Record.parse(CLEAN.replace("\n", line_end).encode(encoding))) == CLEAN
    with pytest.raises(OmbaError, match=r"^line 9,"):
        Record.parse(f"{CLEAN}oops".replace("\n", line_end).encode(encoding))


@pytest.mark.parametrize(
    "text",
    [
        '[South "Ana"] 3:@c2 2:@b2',
        '[ south\n"Ana" ]3\n:\n@c2\n,;2 {why {not}?} : @ b2.',
        'Game 2: Sunday, 14:30 [Ana\'s outing]\n[South "Ana"]\n3:@c2 2:@b2',
        '[Game night]\n{a comment}\n[South "Ana"]\n3:@c2 2:@b2',
        'Game "Friday"\n[South "Ana"]\n3:@c2 2:@b2',
        '3:@c2 2:@b2\n\n[Game "Omba"]\n[South "Ana"]',
        '[Game "Docker"]\n3:@c2\n[South "Ana"]\n2:@b2\n[Result "*"]',
        '[South "Ana"][South "Ana"][Result "-"] 1.3:@c2 2) 2:@b2 3.',
        "[Game Omba]\n[South Ana]\n(1) 3:@c2 #2 2:@b2",
        "[South: ‘Ana’]\n1: 3:@c2\n2\t2:@b2",
        "[South „Ana“]\u20283:@c2\u200b2:@b2\x1a",
        "[South «\xa0Ana\xa0»] 3:@c2 {[North 1:@b1} 2:@b2",
    ],
)
def test_a_record_is_read_as_it_was_meant(text):
    assert Record.parse(text) == Record.parse('[South "Ana"]\n\n3:@c2 2:@b2')


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ('3:@c2\n[South "Ana"]\n2:@b2', "turn_in_title", 1),
        ('Title\nAna opened 3:@c2\n[South "Ana"]', "turn_in_title", 2),
        ('3 @c2 2 @b2\n[Result "*"]', "turn_in_title", 1),
        ("[South “Ana] 3:@c2 [North “Ben”] 2:@b2", "bad_tag", 1),
        ('West "Ben"]\n[South "Ana"]\n3:@c2', "bad_tag", 1),
        ('[West Ben\n[South "Ana"]\n3:@c2', "bad_tag", 1),
        ('[South "Ana]\n[North "Ben"]\n3:@c2', "bad_tag", 1),
        ('[South "Ana”]\n3:@c2', "bad_tag", 1),
        ('[South "Ana"]\n[Event]\n3:@c2', "bad_tag", 2),
        ('[South "Ana"]\nA title\n[North "Ben"]', "bad_turn", 2),
        ("3:@c2\n{open 2:@b2\n{closed}", "open_comment", 2),
        ("3:@c2\n}", "bad_turn", 2),
        ("3:@c2\n4:\n2:@b2", "bad_turn", 2),
        ("3:@c2\n2:@b", "bad_turn", 2),
        ("3:@c2\n2", "bad_turn", 2),
        ("3:@c22:@b2", "bad_turn", 1),
        ("3:@d2", "bad_square", 1),
        ("resign:X", "bad_seat", 1),
        ("resign:W", "not_in", 1),
        ('[South "Ana"]\n3:@c2\n[South "Ben"]\n2:@b2', "second_game", 3),
        ('[South "Ana"]\n3:@c2\n[Game "Omba"]\n2:@b2', "second_game", 3),
        ('[Game "Omba"]\n[Game "Omba"]', "second_game", 2),
        ('[South "Ana"]\n[SOUTH "Ben"]', "repeated_tag", 2),
        ('[Start "a"]\n[Start "b"]', "repeated_tag", 2),
        ('\n[Start "SN S 3"]', "bad_position", 2),
        ('[Game "Chess"]', "other_game", 1),
        ('[Result "1-0"]', "bad_result", 1),
        ('[Result "S"]\n3:@c2', "early_result", 1),
        ('[Result "-"]\nresign:S', "wrong_result", 1),
        ('[Takebacks "some"]', "bad_takebacks", 1),
        ("{only a comment}", "empty_record", None),
        ("3:@c2".encode("utf-16")[:-1], "bad_encoding", None),
        (bytearray("3:@c2", "utf-16-le"), "bad_encoding", None),
    ],
)
def test_half_a_game_is_never_read_in_silence(text, code, line):
    with pytest.raises(OmbaError) as refusal:
        Record.parse(text)
    assert (refusal.value.code, refusal.value.facts.get("line")) == (code, line)


@pytest.mark.parametrize(
    ("text", "ending"), [('[East "E"][West "W"]', "WE W 3"), ('[East "E"]', "SN S 3"), ("1:@b1", "SN S 3")]
)
def test_without_a_start_the_names_give_the_seats(text, ending):
    assert str(Record.parse(text).start) == f".,.,./.,.,./.,.,. {ending}"


@given(records(tags={"South": "Ana"}), st.data())
def test_a_break_or_a_comment_anywhere_gives_the_whole_game_or_a_line(record, data):
    text = str(record)
    at = data.draw(st.integers(0, len(text)))
    typed = data.draw(st.sampled_from(["\n", "{hm}", "\nA title\n", "{", "}", "[", '"']))
    try:
        outcome = Record.parse(text[:at] + typed + text[at:]).turns
    except OmbaError as error:
        outcome = "line" if "line" in error.facts else error
    assert outcome in (record.turns, "line")


PIECES = [*(char.encode() for char in '[]{}"“”\\\n :.1\0'), b"\xff\xfe", b"Start", b"Result", b"3:@c2", b"resign:"]


@given(st.binary() | st.lists(st.sampled_from(PIECES)).map(b"".join))
def test_any_bytes_give_a_record_or_an_omba_error(data):
    try:
        record = Record.parse(data)
    except OmbaError:
        return
    assert Record.parse(str(record)) == record


# A reader that took quadratic time on any of these would not finish within hours.
@pytest.mark.parametrize("head", ["", '[a "', "[a “", '[Start "', "3:a1"])
@pytest.mark.parametrize("filler", [" ", "1", "[", "{", "” ", "\\", "[south ", "1 ", "-", ".,"])
@pytest.mark.slow
def test_a_megabyte_of_anything_is_dealt_with(head, filler):
    text = head + filler * ((MAX_RECORD_BYTES - 30) // len(filler.encode())) + '"]\n[South "Ana"]'
    with suppress(OmbaError):
        assert Record.parse(text).turns == ()


@pytest.mark.parametrize("source", [b" " * (MAX_RECORD_BYTES + 1), "ë" * 600_000], ids=["bytes", "text"])
def test_more_than_a_megabyte_is_refused(source):
    with pytest.raises(OmbaError, match="1 MB at most"):
        Record.parse(source)
