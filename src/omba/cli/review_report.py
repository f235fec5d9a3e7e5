"""A review as the terminal shows it."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from omba.cli import drawing
from omba.cli.advice import because
from omba.coach.headline import Cause, Headline
from omba.coach.review import ReviewedTurn
from omba.coach.summary import SeatReview, Summary
from omba.game import Record

HEADLINES: dict[Headline, str] = {
    "won_by_dice": "won with the dice on their side.",
    "won_by_gifts": "was given chances, and took them.",
    "won_by_play": "played well, and won.",
    "won_by_resignation": "won by a resignation.",
    "won_from_start": "was ahead from the start, and won.",
    "lost_by_dice": "lost to the dice.",
    "lost_by_moves": "lost by their moves, more than by the dice.",
    "lost_by_slips": "made no mistake worth naming, but small losses added up.",
    "lost_by_both": "lost by the dice and by their moves.",
    "lost_by_others": "lost by the others' choices.",
    "lost_by_stand_in": "lost by their stand-in's moves.",
    "lost_from_start": "was behind from the start, and lost.",
    "resigned": "resigned.",
    "unfinished": "is still in.",
}
CAUSES: dict[Cause, str] = {
    "start": "The start",
    "dice": "Dice",
    "own": "Own moves",
    "stand_in": "Stand-in's moves",
    "others": "Others' moves",
    "resignations": "Resignations",
}


def report(record: Record, turns: Sequence[ReviewedTurn], summary: Summary) -> Iterator[RenderableType]:
    """The verdict comes last, where a long game leaves it on the screen."""
    if turns:
        yield from (_turn_table(turns), "")
    yield from (_totals_table(summary), "")
    yield "Chances of winning and shares are in per cent. " + ("All are exact." if summary.exact else "~ is estimated.")
    yield "\nMistakes, the costliest first:" if summary.mistakes else "\nNo mistakes were found."
    for index in summary.mistakes:
        mistake = turns[index]
        cost = f"{'' if mistake.exact else 'about '}{100 * mistake.loss:.1f}% in winning chances"
        yield drawing.about(record, mistake.seat, f"gave away {cost} with {mistake.turn}, on turn {index + 1}.")
        yield Padding.indent(Text(f"{mistake.best} was better. ") + because(record, mistake.reasons), 4)
    yield ""
    yield drawing.standing(record)
    for account in summary.seats:
        yield drawing.about(record, account.seat, HEADLINES[account.headline])
        if credit := _credit(account, turns):
            yield Padding.indent(Text(credit), 4)


def _credit(account: SeatReview, turns: Sequence[ReviewedTurn]) -> str:
    said = []
    if account.real_decisions:
        said.append(f"Good moves where it mattered: {account.good_moves} of {account.real_decisions}.")
    if account.best_turn is not None:
        said.append(f"The finest was {turns[account.best_turn].turn}, on turn {account.best_turn + 1}.")
    if account.stand_in_turns:
        said.append(f"Turns left out, because a stand-in played them: {account.stand_in_turns}.")
    return " ".join(said)


def _turn_table(turns: Sequence[ReviewedTurn]) -> Table:
    table = _table(_figures(""), "", "turn", *map(_figures, ("luck", "loss", "chance")), "")
    for number, reviewed in enumerate(turns, 1):
        table.add_row(
            str(number),
            drawing.cube(reviewed.seat),
            str(reviewed.turn),
            _change(reviewed.luck),
            f"{100 * reviewed.loss:.1f}" if round(100 * reviewed.loss, 1) else "",
            f"{'' if reviewed.exact else '~'}{100 * reviewed.after.get(reviewed.seat, 0):.1f}",
            _remark(reviewed),
        )
    return table


def _remark(reviewed: ReviewedTurn) -> Text:
    if reviewed.mistake:
        return Text(f"{reviewed.best} was better", "bold")
    return Text("stand-in" if reviewed.stand_in else "well found" if reviewed.credit else "")


def _totals_table(summary: Summary) -> Table:
    seats, rough = summary.seats, "" if summary.exact else " ~"
    table = _table("", *(_figures(drawing.cube(account.seat)) for account in seats))
    table.add_row(f"At the start{rough}", *(f"{100 * account.start:.1f}" for account in seats))
    table.add_row(f"At best{rough}", *(f"{100 * account.highest:.1f}" for account in seats))
    table.add_row(f"At worst{rough}", *(f"{100 * account.lowest:.1f}" for account in seats))
    table.add_row("At the end", *(f"{100 * account.end:.1f}" for account in seats), style="bold")
    if any(account.shares for account in seats):
        table.add_row(f"Share of the result{rough}")
    for cause, name in CAUSES.items():
        shares = [round(100 * account.shares.get(cause, 0)) for account in seats]
        if any(shares):
            table.add_row(f"  {name}", *(str(share or "") for share in shares))
    table.add_row("Rolls of 1 to 6", *(" ".join(map(str, account.rolls)) for account in seats))
    return table


def _table(*columns: Column | str) -> Table:
    return Table(*columns, box=None, header_style="", pad_edge=False)


def _figures(heading: Text | str) -> Column:
    return Column(heading, justify="right")


def _change(change: float) -> str:
    return f"{100 * change:+.1f}" if round(100 * change, 1) else "0.0"
