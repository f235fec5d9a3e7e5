"""The coach's hints and reasons, in English."""

from collections.abc import Iterable

from rich.text import Text

from omba.cli import drawing
from omba.coach.hints import Hint
from omba.coach.reasons import Reason, ReasonCode
from omba.game import Record, Seat

SENTENCES: dict[ReasonCode, str] = {
    "no_safe_face": "It leaves {name} no move on any face.",
    "covers_last_free": "It covers {name}'s last free cube.",
    "blocks_entrance": "It blocks {name}'s entrance.",
    "fewer_faces": "It leaves {name} safe on only {faces}.",
    "covers": "It covers {name}'s cube on {square}.",
    "safer": "It leaves you safe on {faces}, not {other}.",
    "frees_own": "It uncovers your own cube on {square}.",
    "spares_own": "It doesn't cover your own cube.",
    "keeps_covered": "It keeps {name}'s cube on {square} covered.",
    "out_of_reach": "{name} can cover you with only {faces}, not {other}.",
    "keeps_blocking": "It stays on {name}'s entrance.",
    "less_danger": "{name} can put you at risk of going out with {faces}, not {other}.",
    "takes_aim": "It puts {name} within your reach on {faces}, not {other}.",
    "more_moves": "Over the six faces, your choice of moves is then {count}, not {other}.",
    "strikes_next": "However {name} replies, you can cover them after {count} of the 36 pairs of rolls, not {other}.",
    "only_move": "It is the only move.",
    "all_equal": "All the moves are about equally good.",
    "no_plain_reason": "There is no simple reason: it just does best when we look ahead.",
}
BEYOND_REACH = "{name} can't cover you with any face."


def hint_lines(record: Record, roll: int, hint: Hint) -> Text:
    """The move with its number in the menu, its chance, and why."""
    number = record.position.moves(roll).index(hint.move) + 1
    chance = f"Your chance is then {'' if hint.exact else 'about '}{hint.chance:.0%}."
    heading = Text.assemble("Hint: ", (str(hint.move), "bold"), f", number {number}. {chance}")
    lines = [heading, because(record, hint.reasons)]
    if shown := hint.refutation:
        answer = f"if {_name(record, shown.seat)} then rolls a {shown.roll}, {shown.reply}"
        left = f"{'' if hint.exact else 'about '}{shown.chance:.0%}"
        lines.append(Text(f"{shown.tempting} is tempting, but {answer} leaves you a chance of {left}."))
    return Text("\n").join(lines)


def because(record: Record, reasons: Iterable[Reason]) -> Text:
    """The reasons as sentences, said to the mover, with the record's names for the others."""
    return Text(" ".join(_sentence(record, reason) for reason in reasons))


def _sentence(record: Record, reason: Reason) -> str:
    template = BEYOND_REACH if reason.code == "out_of_reach" and not reason.count else SENTENCES[reason.code]
    return template.format(
        name=reason.seat and _name(record, reason.seat),
        square=reason.square,
        faces=f"{reason.count} face{'' if reason.count == 1 else 's'}",
        count=reason.count,
        other=reason.other,
    )


def _name(record: Record, seat: Seat) -> str:
    """Two casual bots share a name, so the seat tells them apart."""
    name = drawing.name(record, seat)
    namesakes = sum(drawing.name(record, each) == name for each in record.start.seats)
    return seat.label if namesakes > 1 else name
