"""What the terminal says about a game."""

from rich.text import Text

from omba.cli import drawing
from omba.game import Position, Record
from omba.game.record import seat_of_turn

HELP = """\
The last player left in wins. Each turn you roll, and spend exactly that many
points on one cube: a new one from your reserve, or one on top of a stack.

  A step goes left, right, up or down the board, never to a square twice.
  It costs 1, and 1 more for each level that the cube climbs or descends.
  A new cube comes in by your entrance, which your letter marks on the edge.
  A covered cube can't move. If your roll has no move, you are out.

"safe" lists the rolls that a seat could play as the board stands.
A * marks where the last move ended. Cubes like [s] are of a seat that is out.

  2, @c2, b1-c2   play a move, by its number or as it is written
  hint            see the best move, and why
  undo            take back the last move
  board           draw the board again
  save [FILE]     save the game, and keep that file up to date
  resign          give up
  quit            save and leave, as Ctrl-C does"""


def welcome(position: Position) -> Text:
    lines = ["Spend each roll exactly. The last player who can move wins. Type help for more."]
    if position.reroll:
        lines.append("With a cube in reserve, a roll that has no move is rolled again.")
    if position.any_entrance:
        lines.append("Cubes may come in by any entrance.")
    return Text.assemble(("Omba\n", "bold"), "\n".join(lines))


def last_turn(record: Record) -> Text:
    turn, before = record.turns[-1], record.positions[-2]
    place = f", in {drawing.PLACES[len(before.seats)]} place" if len(record.start.seats) > 2 else ""
    if turn.roll is None:
        return drawing.about(record, seat_of_turn(record, len(record.turns) - 1), f"resigns{place}.")
    if turn.move is None:
        return drawing.about(
            record, before.turn, f"rolls {turn.roll}, has no move, and is out{place}.{_why_out(before)}"
        )
    steps = before.route(turn.roll, turn.move)
    news = f"rolls {turn.roll}: {drawing.route(turn.move, steps)}"
    if len(steps) > 1:
        news += f" ({drawing.costs(steps)})"
    if (under := drawing.covered(before, turn.move)) and under != before.turn:
        news += f", on top of {drawing.name(record, under)}"
    return drawing.about(record, before.turn, news)


def _why_out(position: Position) -> str:
    """What each cube could have spent, and which faces would have been safe."""
    reasons = []
    for origin, ends in position.reach().items():
        spendable = sorted({face for faces in ends.values() for face in faces})
        cube = "A cube from the reserve" if origin is None else f"The cube on {origin}"
        reasons.append(f"{cube} could spend {drawing.faces(spendable)}." if spendable else f"{cube} is stuck.")
    if safe := position.safe_faces(position.turn):
        reasons.append(f"The safe rolls were {drawing.faces(safe)}.")
    else:
        reasons.append("No roll was safe." if reasons else "Every cube is covered, so no roll was safe.")
    return "".join(f"\n    {reason}" for reason in reasons)
