"""The tolerant reader of records. It reads the whole game, or says where and why it can't."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from omba.game.board import SQUARES
from omba.game.checks import as_seat, wrong_type
from omba.game.errors import NotationError, OmbaError
from omba.game.limits import MAX_RECORD_BYTES, MAX_RECORD_TURNS
from omba.game.position import Position
from omba.game.scanner import TELLING_TAG, Scan, Tag
from omba.game.seat import SEATS
from omba.game.start_tags import described_start, describes_start
from omba.game.tags import DERIVED, GAME, add_tag
from omba.game.text import escape_invisible, excerpt, fold
from omba.game.turn import TURN, Turn, matched_turn

_LINE_END = re.compile("\r\r\n|\r\n?|[\v\x85\u2028\u2029]")
_MAIL_QUOTE = re.compile(r"^(?:[^\S\n]*+>)+", re.MULTILINE)
_GAME_NAMES = {fold(name) for name in (GAME, "Docker", "Докер", "докер", "ДОКЕР")}
_OPENING_TAGS = {"Game", "Start", *(seat.label for seat in SEATS)}

# No group is possessive, since Python before 3.11.5, such as Debian 12's, then loses its place (python/cpython#106052).
_BETWEEN_TURNS = re.compile(
    r"(?:(?<=\w)(?:\s*+[!?]++)?\.?)?"  # Marks such as !? and a full stop.
    r"(?:[\s,;]++|\(?[0-9]++\s*+[.)]++|#[0-9]++[.:]?)*"
    r"(?:\*\s*+\Z)?"
)
_STRAY_ENDING = re.compile(r"[!?]*+[^\w\s,;.\[(#*]|[!?]*+[#*](?![0-9]|(?<=\*)\s*+\Z)")
"""What is joined to a turn and can't be read, as in 5:@c3+, is a fault of that turn and not of the next."""
_BARE_NUMBER = re.compile(r"([0-9]{1,9}+)[\s:,;-]++(?=[0-9]++\s*+:|resign)")
_NUMBER = re.compile("[0-9]+")
_WORD = re.compile(r"[^\s,;]*+")
_LIKE_A_TURN = re.compile(
    r"[0-9]\s*+:\s*+(?:@|out\b|[a-c]\s*+[1-3]\b)"
    r"|[0-9][\s:=.-]*+(?:@|[a-c][1-3][\s>-]*+)[a-c][1-3]"  # A mistyped turn is still no title.
    r"|resigns?\s*+:"
)
_LIKE_A_TAG = re.compile(rf"^ *+(?:\[ *+{TELLING_TAG}\b|{TELLING_TAG} *+[\"\u201c\u201e].*\])", re.MULTILINE)


def read_game(source: str | bytes) -> tuple[list[Position], list[Turn], dict[str, str]]:
    """A record's positions, turns and tags."""
    if not isinstance(source, str | bytes | bytearray | memoryview):
        raise wrong_type(source, "str or bytes", "a record")
    if len(source.encode(errors="replace") if isinstance(source, str) else source) > MAX_RECORD_BYTES:
        raise NotationError.because("record_too_large")
    try:
        return _read(_scan(source if isinstance(source, str) else str(source, "utf-8-sig")))
    except (UnicodeDecodeError, OmbaError) as error:
        # Plain letters in UTF-16 are valid UTF-8 too, with a zero beside each.
        if isinstance(error, UnicodeDecodeError) or (not isinstance(source, str) and 0 in source):
            raise NotationError.because("bad_encoding", encoding="UTF-8") from None
        raise


def _scan(text: str) -> Scan:
    if text.lstrip().startswith("{\\rtf"):
        raise NotationError.because("rich_text")
    return Scan(_MAIL_QUOTE.sub("", _LINE_END.sub("\n", text)))


def _read(scan: Scan) -> tuple[list[Position], list[Turn], dict[str, str]]:
    first_turn = _next_turn(scan, _title_end(scan))
    if not scan.tags and first_turn == len(scan.body):
        raise NotationError.because("empty_record")
    _require_one_game(scan, first_turn)
    tags: dict[str, str] = {}
    for tag in scan.tags:
        if tag.name not in DERIVED:
            with _located(scan, tag):
                add_tag(tags, tag.name, tag.value)
    positions, turns = _replay(scan, first_turn, _start(scan, tags))
    for tag in scan.tags:
        if tag.name == "Result":
            with _located(scan, tag):
                _check_result(tag.value, positions[-1])
    return positions, turns, tags


@contextmanager
def _located(scan: Scan, tag: Tag) -> Iterator[None]:
    try:
        yield
    except OmbaError as error:
        raise scan.placed(error, tag.offset) from None


def _next_turn(scan: Scan, offset: int, number: int = 1) -> int:
    """Where the turn of that number should begin: past any separators and numbering."""
    between = _BETWEEN_TURNS.match(scan.body, offset)
    start = between.end() if between else offset
    # Without a dot or a bracket, a number could be a roll whose move is missing, so it must be in its place.
    bare = _BARE_NUMBER.match(scan.body, start)
    return bare.end() if bare and int(bare[1]) == number else start


def _title_end(scan: Scan) -> int:
    """What stands above the tags is a title, unless dropping it could drop a part of the game."""
    if not scan.tags:
        return 0
    end = scan.tags[0].offset
    if broken := _LIKE_A_TAG.search(scan.body, 0, end):
        raise scan.bad_tag(broken.start())
    turn = _LIKE_A_TURN.search(scan.body, 0, end)
    if not turn:
        return end
    if TURN.match(scan.body, _next_turn(scan, 0)) and _next_turn(scan, end) == len(scan.body):
        return 0  # All the turns come first, and the tags after them.
    raise scan.refusal(turn.start(), "turn_in_title", text=_word_at(scan, turn.start()))


def _require_one_game(scan: Scan, first_turn: int) -> None:
    """A tag may follow the turns, unless it is of the kind that opens a game and a game is already under way."""
    seen = set()
    last_turn = len(scan.body.rstrip())
    for tag in scan.tags:
        if tag.name in _OPENING_TAGS and tag.name in seen and (tag.name == "Game" or tag.offset > first_turn):
            raise scan.refusal(tag.offset, "second_game")
        if tag.name in ("Game", "Start") and first_turn < tag.offset < last_turn:
            raise scan.refusal(tag.offset, "second_game")
        if tag.name == "Game" and fold(tag.value).strip() not in _GAME_NAMES:
            raise scan.refusal(tag.offset, "other_game", text=excerpt(escape_invisible(tag.value)))
        seen.add(tag.name)


def _start(scan: Scan, tags: dict[str, str]) -> Position:
    """The Start tag's position, or else a standard game among those who are named."""
    starts = [tag for tag in scan.tags if tag.name == "Start"]
    for tag in starts:
        if tag.value != starts[0].value:
            raise scan.refusal(tag.offset, "repeated_tag", tag=tag.name)
    if starts:
        with _located(scan, starts[0]):
            return Position.parse(starts[0].value)
    named = tuple(seat for seat in SEATS if seat.label in tags)
    standard = Position(((),) * len(SQUARES), named, named[0]) if len(named) > 1 else Position.start()
    if describing := list(filter(describes_start, scan.tags)):
        with _located(scan, describing[0]):
            meant = described_start(describing, standard)
            raise NotationError.because("needs_start", tag=excerpt(describing[0].name), start=str(meant))
    return standard


def _replay(scan: Scan, offset: int, start: Position) -> tuple[list[Position], list[Turn]]:
    positions = [start]
    turns: list[Turn] = []
    end, past_one = offset, False
    while offset < len(scan.body):
        if number := _turn_number(scan, end, offset):
            if past_one and number == "1":
                raise scan.refusal(offset, "second_game")
            past_one = number != "1"
        match = TURN.match(scan.body, offset)
        if not match and scan.body[offset] == "[":
            raise scan.bad_tag(offset)
        try:
            if not match or _STRAY_ENDING.match(scan.body, match.end()):
                raise NotationError.because("bad_turn", text=_word_at(scan, offset))
            if len(turns) == MAX_RECORD_TURNS:
                raise NotationError.because("too_many_turns")
            turn = matched_turn(match)
            positions.append(positions[-1].after(turn))
        except OmbaError as error:
            raise scan.placed(error, offset, turn=len(turns) + 1) from None
        turns.append(turn)
        end, offset = match.end(), _next_turn(scan, match.end(), len(turns) + 1)
    return positions, turns


def _turn_number(scan: Scan, last_end: int, offset: int) -> str | None:
    """The number that was typed before the turn at that offset."""
    bare = _BARE_NUMBER.match(scan.body, offset)
    numbers = [bare[1]] if bare else _NUMBER.findall(scan.body, last_end, offset)
    return numbers[-1].lstrip("0") if numbers else None


def _word_at(scan: Scan, offset: int) -> str:
    """The word that begins there, as it was typed."""
    word = _WORD.match(scan.body, offset)
    return excerpt(escape_invisible(scan.text[offset : word.end() if word else offset]))


def _check_result(value: str, position: Position) -> None:
    result = fold(value).strip()
    if result in ("*", ""):
        return
    try:
        claimed = None if result == "-" else as_seat(result)
    except OmbaError:
        raise NotationError.because("bad_result", text=excerpt(value)) from None
    if claimed is position.winner:
        return
    if position.winner:
        raise NotationError.because("wrong_result", result=str(claimed or "-"), winner=position.winner)
    raise NotationError.because("early_result", result=str(claimed))
