"""Reading a position's text, and checking that the rules allow the position."""

import re
from collections import Counter
from itertools import chain
from typing import NamedTuple

from omba.game.board import RANKS, SIDE, SQUARES, Square
from omba.game.checks import as_seat, as_switch, as_tuple, as_type, shown, whole_number
from omba.game.errors import NotationError, OmbaError
from omba.game.limits import MAX_CUBES
from omba.game.seat import SEATS, Seat, Stack
from omba.game.text import excerpt, fold

_QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e\xab\xbb"
_EMPTY = (".", "-")
_LAST_STACK = re.compile(r"\s*+([.-]|\S*+)")
_ENDING = re.compile(r"(?P<seats>[a-z\s]*+)(?P<cubes>-?[0-9]{1,9}+)(?![0-9.])")
_OPTION = re.compile(r"(?P<reroll>re-?roll\b)|(?P<any_entrance>any[\s_-]*+entrance\b)|[^\s,]++")


class Layout(NamedTuple):
    stacks: tuple[Stack, ...]
    seats: tuple[Seat, ...]
    turn: Seat
    cubes: int
    reroll: bool
    any_entrance: bool


def checked(layout: Layout) -> Layout:
    """The same layout in the game's own types, whatever it came in, provided that the rules allow it."""
    stacks = tuple(tuple(map(as_seat, as_tuple(stack, "a stack"))) for stack in as_tuple(layout.stacks, "stacks"))
    if len(stacks) != len(SQUARES):
        raise OmbaError.because("bad_board")
    seats = _checked_seats(layout.seats)
    turn = as_seat(layout.turn)
    if turn not in seats:
        raise OmbaError.because("not_in", seat=turn)
    cubes = _checked_cubes(layout.cubes, stacks, seats)
    reroll, any_entrance = as_switch(layout.reroll, "reroll"), as_switch(layout.any_entrance, "any_entrance")
    return Layout(stacks, seats, turn, cubes, reroll, any_entrance)


def _checked_seats(given: object) -> tuple[Seat, ...]:
    counts = Counter(map(as_seat, as_tuple(given, "seats")))
    if not counts:
        raise OmbaError.because("no_seats")
    for seat, count in counts.items():
        if count > 1:
            raise OmbaError.because("repeated_seat", seat=seat)
    return tuple(seat for seat in SEATS if seat in counts)


def _checked_cubes(given: object, stacks: tuple[Stack, ...], seats: tuple[Seat, ...]) -> int:
    cubes = whole_number(given, range(1, MAX_CUBES + 1))
    if cubes is None:
        raise OmbaError.because("bad_cubes", value=shown(given))
    owned = Counter(chain.from_iterable(stacks))
    for owner, count in owned.items():
        if count > cubes:
            raise OmbaError.because("too_many_owned", seat=owner, count=count, cubes=cubes)
    total = sum(cubes if seat in seats else owned[seat] for seat in SEATS)
    if total > MAX_CUBES:
        raise OmbaError.because("too_many_cubes", count=total)
    return cubes


def read_layout(text: str) -> Layout:
    """The parts of a position's text, not yet checked against the rules."""
    folded = fold(as_type(text, str, "a position")).strip().strip(_QUOTES)
    if "/" not in folded:
        raise NotationError.because("bad_position", text=excerpt(text))
    ranks = folded.split("/")
    if len(ranks) != SIDE:
        raise NotationError.because("bad_board")
    *upper, lowest = ranks
    *cells, rest = [*chain.from_iterable(rank.split(",") for rank in upper), *lowest.split(",", SIDE - 1)]
    _, last_cell, ending = _LAST_STACK.split(rest, maxsplit=1)
    if len(cells) != len(SQUARES) - 1 or upper[0].count(",") != SIDE - 1 or upper[1].count(",") != SIDE - 1:
        raise NotationError.because("bad_board")
    if "," in last_cell or ending.lstrip().startswith(","):
        raise NotationError.because("bad_board")
    by_square = dict(zip(chain.from_iterable(RANKS), [*cells, last_cell], strict=True))
    stacks = tuple(_read_stack(by_square[square], square) for square in SQUARES)
    return _read_ending(stacks, ending)


def _read_stack(cell: str, square: Square) -> Stack:
    owners = "".join(cell.split()).upper()
    if owners in _EMPTY:
        return ()
    if not owners or not set(owners).issubset(SEATS):
        raise NotationError.because("bad_stack", text=excerpt(owners), square=square)
    return tuple(map(Seat, owners))


def _read_ending(stacks: tuple[Stack, ...], ending: str) -> Layout:
    match = _ENDING.match(ending)
    *seats, turn = (match and match["seats"].upper().split()) or [""]
    # Seats may be spaced out, unless the first of them could be a cube of the last stack.
    if not match or not seats or (len(seats) > 1 and stacks[Square.c1]):
        raise NotationError.because("bad_ending", text=excerpt(ending.upper()))
    options = set()
    for option in _OPTION.finditer(ending, match.end()):
        if option.lastgroup is None:
            raise NotationError.because("bad_option", text=excerpt(option[0]))
        options.add(option.lastgroup)
    in_game = tuple(map(as_seat, "".join(seats)))
    return Layout(stacks, in_game, as_seat(turn), int(match["cubes"]), "reroll" in options, "any_entrance" in options)
