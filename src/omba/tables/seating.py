"""How people get a seat at a table: by making it, by joining it, with a new token, or for a rematch. All pure."""

from collections.abc import Sequence
from dataclasses import replace

from omba.game import Position, Record, Seat
from omba.game.limits import MAX_CUBES
from omba.game.seat import SEATS
from omba.tables.actions import admit, unknown_token
from omba.tables.refusals import Code, RefusalError
from omba.tables.seat_actions import (
    hand_over,
    noting_departure,
    require_drawn_dice,
    require_host,
    require_no_event,
    require_no_rematch,
    require_seat,
)
from omba.tables.table import Departure, Dice, Kind, Player, Table, next_version

Lineup = Sequence[Player | Seat]
"""Who plays a rematch: new players, and the seats of those who stay."""


def new_table(table_id: str, host: str, start: Position, players: Sequence[Player], dice: Dice, now: float) -> Table:
    if start.winner is not None:
        raise RefusalError(Code.INVALID, "That game is already over: start from a position with two or more seats in.")
    if len(players) != len(start.seats):
        raise RefusalError(Code.INVALID, f"That position has {len(start.seats)} seats in, not {len(players)}.")
    return make_table(table_id, host, start, [_seated(player, host) for player in players], dice, now)


def with_next_game(table: Table, next_id: str) -> tuple[Table, Table]:
    """An event's game that has just ended, at the same version, and the pair's next. Stand-ins move on to that."""
    linked, following = rematch(table, next_id, table.changed_at)
    players = {seat: player.without_bot() if player.stand_in else player for seat, player in table.players.items()}
    return replace(linked, version=table.version, players=players), replace(following, event_slot=table.event_slot)


def join(table: Table, guest: str, name: str, now: float, program: bool = False) -> Table:
    """Give the first open seat to the token whose digest is `guest`. A repeat changes nothing."""
    if table.seats_of(guest):
        return table
    _require_newcomer(table, guest)
    return hand_over(table, _open_seats(table)[0], Player(Kind.GUEST, name, holder=guest, program=program), now)


def sit_down(table: Table, guest: str, name: str, now: float, *, returning: bool) -> Table:
    """As `join`, but a guest who left may return with their wins, and others leave that guest's seat till last."""
    if table.seats_of(guest) and guest not in (table.host, *table.departed):
        return table
    departure = table.departed.get(guest)
    if not returning:
        _require_newcomer(table, guest)
    elif not (departure and departure.left):
        raise unknown_token()
    if table.seats_of(guest):
        raise RefusalError(Code.NO_OPEN_SEAT, "A seat that is out can be taken again once the game is over.")
    wins, score = (departure.wins, departure.score) if departure else (0, 0)
    player = Player(Kind.GUEST, name, holder=guest, earlier_wins=wins, earlier_score=score)

    def seat_order(seat: Seat) -> tuple[bool, bool]:
        return table.past(seat).left != returning, returning and table.left_by(seat) != player.name

    return hand_over(table, min(_open_seats(table), key=seat_order), player, now)


def _require_newcomer(table: Table, guest: str) -> None:
    if guest in table.departed:
        raise RefusalError(Code.TOO_LATE, "The seat that this key took has since been given up.")


def _open_seats(table: Table) -> list[Seat]:
    seats = [seat for seat, player in table.players.items() if player.kind is Kind.OPEN]
    if not seats:
        raise RefusalError(Code.NO_OPEN_SEAT, "Every seat is taken.")
    return seats


def reissue(table: Table, actor: str, seat: Seat, guest: str, now: float) -> Table:
    """Give a person's seat, with its name and wins, to the token whose digest is `guest`."""
    admit(table, actor)
    require_seat(table, seat)
    require_drawn_dice(table.dice)
    require_host(table, actor)
    require_no_event(table)
    player = table.players[seat]
    if player.holder is None:
        raise RefusalError(Code.WRONG_PHASE, f"No person sits at {seat.label}.")
    require_no_rematch(table)
    return hand_over(table, seat, replace(player.without_bot(), kind=Kind.GUEST, holder=guest), now)


def reimported(earlier: Table, table: Table, replaces: int | None) -> Table:
    """A browser may have played on since its last upload. Its copy is accepted only if it `replaces` this version."""
    require_host(earlier, table.host)
    if (earlier.record.start, earlier.dice, earlier.game) != (table.record.start, table.dice, table.game):
        raise RefusalError(Code.INVALID, "Another game has that code.")
    if earlier.seating or earlier.rematch or any(player.kind is Kind.GUEST for player in earlier.players.values()):
        return earlier
    if replaces != earlier.version:
        return earlier
    version = max(table.version, earlier.version + 1)
    return replace(table, version=version, hints=earlier.hints, match=earlier.match, patience=earlier.patience)


def follows(following: Table, table: Table) -> bool:
    """Whether one table could be the rematch of the other."""
    return table.record.finished and (following.host, following.game) == (table.host, table.next_game)


def admit_to_rematch(table: Table, actor: str, lineup: Lineup | None, reroll: bool | None = None) -> None:
    """Any token may ask for a rematch, or for one without those who left. Any other change is the host's."""
    admit(table, actor)
    if table.event_slot and table.finished and not table.rematch:
        raise RefusalError(Code.WRONG_PHASE, "That was the last game of this pairing.")
    if reroll is not None:
        require_no_event(table)
        require_host(table, actor)
    if lineup is not None:
        require_no_event(table)
        kept = [entry for entry in lineup if isinstance(entry, Seat)]
        for seat in kept:
            require_seat(table, seat)
        if len(set(kept)) < len(kept):
            raise RefusalError(Code.INVALID, "A seat can be kept only once.")
        staying = [seat for seat, player in table.players.items() if not player.leaving]
        if list(lineup) != staying or len(staying) == len(table.players):
            require_host(table, actor)


def rematch(
    table: Table, next_id: str, now: float, lineup: Lineup | None = None, reroll: bool | None = None
) -> tuple[Table, Table]:
    """The finished table, pointing to the next game of its series, and that game. A new match starts with no wins."""
    if not table.record.finished:
        raise RefusalError(Code.WRONG_PHASE, "The game isn't over yet.")
    last = table.record.start if reroll is None else replace(table.record.start, reroll=reroll)
    start = last if lineup is None else _empty_board(last, len(lineup))
    players = [
        _kept(table, entry) if isinstance(entry, Seat) else _seated(entry, table.host)
        for entry in lineup or list(table.players)
    ]
    first = next((seat for seat in start.seats if SEATS.index(seat) > SEATS.index(last.turn)), start.seats[0])
    following = make_table(next_id, table.host, replace(start, turn=first), players, table.dice, now)
    following = replace(following, game=table.next_game, hints=table.hints, match=table.match, patience=table.patience)
    return next_version(table, now, rematch=next_id), replace(following, departed=_departed_by(following, table))


def _departed_by(following: Table, table: Table) -> dict[str, Departure]:
    """A guest whom the host's lineup leaves out has been removed."""
    for seat, player in table.players.items():
        if player.holder and player.holder not in table.departed and not following.seats_of(player.holder):
            table = noting_departure(table, seat)
    return {
        guest: replace(how, wins=0, score=0) if table.match_winner else how for guest, how in table.departed.items()
    }


def make_table(table_id: str, host: str, start: Position, players: Sequence[Player], dice: Dice, now: float) -> Table:
    if any(player.kind is Kind.OPEN for player in players):
        require_drawn_dice(dice)
    seated = dict(zip(start.seats, players, strict=True))
    return Table(table_id, host, seated, Record.begin(start), dice, changed_at=now, waiting_since=now)


def _seated(player: Player, host: str) -> Player:
    if player.level is not None:
        return Player.bot(player.level, player.name)
    if player.kind is Kind.HERE:
        return Player(Kind.HERE, player.name, holder=host)
    return Player(Kind.OPEN)


def _kept(table: Table, seat: Seat) -> Player:
    player = table.players[seat]
    wins, score = (0, 0) if table.match_winner else (table.wins(seat), table.score(seat))
    return (
        Player(Kind.OPEN) if player.leaving else replace(player, earlier_wins=wins, earlier_score=score, undo_floor=0)
    )


def _empty_board(last: Position, players: int) -> Position:
    return Position.start(players, min(last.cubes, MAX_CUBES // players), last.reroll, last.any_entrance)
