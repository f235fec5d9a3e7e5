"""The game as a terminal shows it. Colour only repeats what the letters say."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.columns import Columns
from rich.console import Console, ConsoleOptions, Group, RenderResult
from rich.table import Column, Table
from rich.text import Text

from omba.game import FACES, Move, Position, Record, Seat, Step
from omba.game.drawing import Span, board_rows
from omba.game.record import name_of, place_of

# From the 256 colours that terminals agree on, and apart from each other where there are only 16.
COLOURS = {Seat.S: "color(203)", Seat.W: "color(220)", Seat.N: "color(75)", Seat.E: "color(42)"}
PLACES = {2: "second", 3: "third", 4: "fourth"}
TERRAIN = "color(248)"
NAME_WIDTH = 26
WIDTH_BEFORE_FACES = 31
WIDTH_OF_FACES = 8
WIDTH_OF_ROUTES = 17


@dataclass(frozen=True)
class Scene:
    """A record's last position: the board, and beside it (or below, on a narrow screen) the seats."""

    record: Record

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        last_move = next((turn.move for turn in reversed(self.record.turns) if turn.move), None)
        seats = [_seat_summary(self.record, seat) for seat in self.record.start.seats]
        board = _board(self.record.position, last_move, options.ascii_only)
        yield Columns([board, Group("", *seats)], padding=(0, 2))


def cube(seat: Seat, *, out: bool = False) -> Text:
    """A capital on the seat's colour, or a small letter on grey for terrain."""
    if out:
        return Text.assemble((f"[{seat.lower()}]", f"color(16) on {TERRAIN}"))
    return Text.assemble((f"[{seat}]", f"bold color(16) on {COLOURS[seat]}"))


def name(record: Record, seat: Seat) -> str:
    return name_of(record, seat) or seat.label


def about(record: Record, seat: Seat, news: str) -> Text:
    """A line that starts with a seat's cube and name."""
    return Text.assemble(cube(seat), " ", (name(record, seat), "bold"), f" {news}")


def standing(record: Record) -> Text:
    """How the game stands, and among three or four, the places of those who are out."""
    seats = record.start.seats
    at = {place_of(record, seat): seat for seat in seats if len(seats) > 2}
    places = [about(record, at[place], f"is {word}.") for place, word in PLACES.items() if place in at]
    return Text("\n").join([_outcome(record), *places])


def _outcome(record: Record) -> Text:
    turns = f"{len(record.turns):,} turn{'' if len(record.turns) == 1 else 's'}"
    if record.winner:
        return about(record, record.winner, f"wins after {turns}!")
    if record.finished:
        return Text(f"The game stopped after {turns}, with no winner.")
    return about(record, record.position.turn, f"is to roll, after {turns}.")


def faces(values: Iterable[int]) -> str:
    return ", ".join(map(str, values))


def route(move: Move, steps: Sequence[Step]) -> str:
    """Such as `reserve > b1 > b2`."""
    return " > ".join(["reserve" if move.origin is None else str(move.origin), *(str(step.square) for step in steps)])


def costs(steps: Sequence[Step]) -> str:
    return "+".join(str(step.cost) for step in steps)


def covered(position: Position, move: Move) -> Seat | None:
    """Whose cube a move lands on, unless that is terrain."""
    stack = position.stacks[move.end]
    return stack[-1] if stack and stack[-1] in position.seats else None


def menu(position: Position, roll: int, width: int) -> Table:
    """The roll's moves, numbered from 1. A narrow screen goes without the routes."""
    after_mover = position.seats.index(position.turn) + 1
    seats = position.seats[after_mover:] + position.seats[:after_mover]
    safe = Text.assemble("safe after\n", _by_seat([cube(seat) + "   " for seat in seats], width))
    headings: list[str | Column] = ["", "move", "cost", "covers", Column(safe, no_wrap=True)]
    if width >= WIDTH_BEFORE_FACES + WIDTH_OF_FACES * len(seats) + WIDTH_OF_ROUTES:
        headings.append("route")
    table = Table(*headings, box=None, header_style="dim", pad_edge=False)
    for number, move in enumerate(position.moves(roll), 1):
        steps, under, after = position.route(roll, move), covered(position, move), position.play(roll, move)
        cells: list[str | Text] = [
            Text(f"{number:>3}", "bold"),
            Text(str(move), "bold"),
            costs(steps),
            cube(under) if under else "",
            _by_seat([_face_strip(after, seat, gap="") for seat in seats], width),
            route(move, steps),
        ]
        table.add_row(*cells[: len(headings)])
    return table


def _by_seat(parts: list[Text], width: int) -> Text:
    """The seats side by side in the menu, on as many lines as the screen needs."""
    count = max(1, (width - WIDTH_BEFORE_FACES) // WIDTH_OF_FACES)
    return Text("\n").join(Text("  ").join(parts[first : first + count]) for first in range(0, len(parts), count))


def _board(position: Position, last_move: Move | None, ascii_only: bool) -> Text:
    landing = str(last_move.end) if last_move else None

    def painted(span: Span) -> Text:
        if span.owner is None:
            if span.text.strip() == landing:
                return Text(f" {landing}*", "bold")
            return Text(span.text, "dim" if span.role == "frame" else "")
        if span.role == "cube":
            return cube(span.owner, out=span.owner not in position.seats)
        return Text(span.text, f"bold {COLOURS[span.owner]}")

    rows = [Text.assemble(*map(painted, row)) for row in board_rows(position, ascii_only)]
    return Text("\n", no_wrap=True, overflow="crop").join(rows)


def _seat_summary(record: Record, seat: Seat) -> Text:
    position = record.position
    heading = Text.assemble(cube(seat, out=seat not in position.seats), " ", (name(record, seat), "bold"))
    heading.truncate(NAME_WIDTH, overflow="crop")
    if seat not in position.seats:
        detail = Text("out", "dim")
    elif seat == position.winner:
        detail = Text("the winner")
    else:
        detail = Text.assemble(
            ("reserve ", "dim"), f"{position.reserve(seat)}  ", ("safe ", "dim"), _face_strip(position, seat)
        )
    return Text.assemble(heading, "\n    ", detail)


def _face_strip(position: Position, seat: Seat, gap: str = " ") -> Text:
    """Each face in its place, with a dash for one that has no move."""
    safe = position.safe_faces(seat)
    return Text(gap).join(Text(str(face)) if face in safe else Text("-", "bold red") for face in FACES)
