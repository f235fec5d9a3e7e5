"""Whoever comes, goes or asks twice, nobody is stranded or seated twice."""

import asyncio
import contextlib

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from omba.game import Position, Turn
from omba.tables import actions
from omba.tables.actions import Resign, Roll, Undo, act
from omba.tables.refusals import RefusalError
from omba.tables.rows import from_row, to_row
from omba.tables.seat_actions import PATIENCE, Free, GoOn, Leave, Return, SeatBot, Sit, StandIn
from omba.tables.seating import admit_to_rematch, rematch
from omba.tables.service import Tables
from omba.tables.table import Dice, Kind, Status
from omba.tables.tokens import digest
from tests.tables.test_actions import PLAYERS

anyone = st.integers(0, 11)


class Rows:
    """A store that keeps only rows, so whatever a row forgets is lost."""

    def __init__(self):
        self.rows = {}

    async def add(self, table):
        self.rows[table.id] = to_row(table)
        return True

    async def load(self, table_id, known=None):
        return from_row(self.rows[table_id])

    async def swap(self, old, *new):
        assert from_row(self.rows[old.id]) == old
        self.rows |= {table.id: to_row(table) for table in new}
        return True


class Seats(RuleBasedStateMachine):
    @initialize(kinds=st.sampled_from(["hg", "gg", "hgg", "hhg", "ggb", "hggg"]), match=st.sampled_from([None, 2]))
    def lay(self, kinds, match):
        self.tables = Tables(Rows(), min, patience=0)
        players = [PLAYERS[kind] for kind in kinds]
        self.host, table = asyncio.run(self.tables.create(Position.start(len(kinds)), players, Dice.DRAWN, match=match))
        self.id, self.tokens, self.joined, self.stood_in = table.id, [self.host], {}, []
        self.first, self.left, self.removed = table.id, {}, set()

    @property
    def table(self):
        return from_row(self.tables.store.rows[self.id])

    def attempt(self, request):
        """The answer, or None after a refusal, which must have changed nothing."""
        before = self.table
        with contextlib.suppress(RefusalError):
            return asyncio.run(request)
        assert self.table == before
        return None

    def act_twice(self, token, action):
        version = self.table.version
        before = self.table
        if self.attempt(self.tables.act(self.id, token, version, action)) and isinstance(action, Free | Leave):
            seat = action.seat or before.seats_of(digest(token))[0]
            self.note_loss(before, seat, left=isinstance(action, Leave))
        assert self.attempt(self.tables.act(self.id, token, version, action)) is None

    def note_loss(self, table, seat, left=False):
        for token in self.tokens[1:]:
            if digest(token) == table.players[seat].holder and left:
                self.left[token] = standing(table, seat)
            elif digest(token) == table.players[seat].holder:
                self.left.pop(token, None)
                self.removed.add(token)

    def go_on_to(self, following):
        if self.table.match_winner:
            self.left = dict.fromkeys(self.left, (0, 0))
        self.id, self.joined, self.stood_in = following.id, {}, []

    def players(self):
        table = self.table
        return [token for token in self.tokens if token == self.host or table.seats_of(digest(token))]

    def pick(self, among, number):
        return list(among)[number % len(among)]

    @rule(key=st.sampled_from("abcdef"))
    def join_or_repeat(self, key):
        before = self.table
        answer = self.attempt(self.tables.join(self.id, "Anna", key))
        if token := self.joined.get(key):
            assert self.table == before
            assert answer == ((token, before) if before.seats_of(digest(token)) else None)
        elif before.open_seat:
            self.joined[key] = answer[0]
            self.tokens.append(answer[0])

    @rule(who=anyone, action=st.sampled_from([Leave(), Return(), Undo(), Resign()]))
    def act_for_oneself(self, who, action):
        self.act_twice(self.pick(self.players(), who), action)

    @rule(who=anyone, seat=anyone, action=st.sampled_from([Free, Leave, Sit, SeatBot, GoOn]))
    def act_on_a_seat(self, who, seat, action):
        self.act_twice(self.pick(self.players(), who), action(self.pick(self.table.players, seat)))

    @rule(who=anyone)
    def stand_in(self, who):
        self.act_twice(self.pick(self.players(), who), StandIn(self.table.position.turn))

    @rule(seat=anyone)
    def reissue(self, seat):
        before, seat = self.table, self.pick(self.table.players, seat)
        if answer := self.attempt(self.tables.reissue(self.id, self.host, seat)):
            self.note_loss(before, seat)
            self.tokens.append(answer[0])

    @precondition(lambda self: self.table.status is Status.PLAYING)
    @rule()
    def play(self):
        table = self.table
        if table.due_bot:
            roll = table.roll or 1
            self.stood_in += [len(table.record.turns)] * table.mover.stand_in
            asyncio.run(self.tables.play_for_bot(table, Turn(roll, next(iter(table.position.moves(roll)), None))))
        else:
            (token,) = (token for token in self.tokens if digest(token) == table.mover.holder)
            self.act_twice(token, actions.Move(table.position.moves(table.roll)[0]) if table.roll else Roll())

    @precondition(lambda self: self.table.record.finished)
    @rule(who=anyone, fewer=st.booleans())
    def rematch_twice(self, who, fewer):
        token, table = self.pick(self.players(), who), self.table
        staying = [seat for seat, player in table.players.items() if not player.leaving]
        lineup = staying if fewer and 2 <= len(staying) < len(table.players) else None
        first, again = (asyncio.run(self.tables.rematch(self.id, token, lineup)) for _ in range(2))
        assert first == again
        assert lineup is None or first.status is Status.PLAYING
        self.go_on_to(first)

    @precondition(lambda self: self.table.record.finished)
    @rule(seat=anyone)
    def rematch_without(self, seat):
        table = self.table
        dropped = self.pick(table.players, seat)
        lineup = [PLAYERS["g"] if each == dropped else each for each in table.players]
        if not any(digest(token) == table.players[dropped].holder for token in self.left):
            self.note_loss(table, dropped)
        self.go_on_to(asyncio.run(self.tables.rematch(self.id, self.host, lineup)))

    @rule()
    def fill_and_finish(self):
        """Random play seldom gets to a series' later games."""
        while self.table.open_seat:
            self.tokens.append(asyncio.run(self.tables.join(self.id, "Ben"))[0])
        for seat, player in self.table.players.items():
            for token in self.tokens:
                if digest(token) == player.holder:
                    self.act_twice(token, Resign(seat))

    def sit_down(self, old_token):
        """By the series' first invitation. It must succeed wherever a seat is open, or is to be."""
        table = self.table
        is_due = table.record.finished and any(player.leaving for player in table.players.values())
        is_out = old_token and table.seats_of(digest(old_token)) and not table.record.finished
        answer = self.attempt(self.tables.sit_down(self.first, old_token, "Cy", None))
        assert bool(answer) == bool((table.open_seat or is_due) and not is_out and old_token not in self.removed)
        if answer and is_due:
            self.go_on_to(answer[1])
        return answer

    @rule()
    def a_watcher_sits_down(self):
        if answer := self.sit_down(""):
            token, table = answer
            assert [standing(table, seat) for seat in table.seats_of(digest(token))] == [(0, 0)]
            self.tokens.append(token)

    @precondition(lambda self: self.left or self.removed)
    @rule(who=anyone)
    def come_back(self, who):
        token = self.pick([it for it in self.tokens if it in self.left or it in self.removed], who)
        if answer := self.sit_down(token):
            assert [standing(answer[1], seat) for seat in answer[1].seats_of(digest(token))] == [self.left.pop(token)]
            assert asyncio.run(self.tables.sit_down(self.first, token, "Cy", None)) == answer

    @invariant()
    def the_latest_game_knows_who_left_and_who_was_removed(self):
        known = {guest: how.left for guest, how in self.table.departed.items()}
        assert known == {digest(token): token in self.left for token in [*self.left, *self.removed]}

    @invariant()
    def no_guest_has_two_seats(self):
        guests = [player.holder for player in self.table.players.values() if player.kind is Kind.GUEST]
        assert len(guests) == len(set(guests))

    @invariant()
    def the_stand_ins_turns_are_marked(self):
        assert self.table.stood_in == self.stood_in

    @invariant()
    def any_one_player_can_get_the_game_going(self):
        for actor in map(digest, self.players()):
            table = self.table
            if table.record.finished:
                admit_to_rematch(table, actor, None)
                table = rematch(table, "next", table.changed_at)[1]
                if actor != table.host and not table.seats_of(actor):
                    continue
            while seat := table.open_seat:
                table = after_waiting(table, actor, GoOn(seat))
            if not table.due_bot and table.mover.holder != actor:
                table = after_waiting(table, actor, StandIn(table.position.turn))
            assert table.due_bot or after_waiting(
                table, actor, actions.Move(table.position.moves(table.roll)[0]) if table.roll else Roll()
            )


def standing(table, seat):
    return table.wins(seat), table.score(seat)


def after_waiting(table, actor, action):
    return act(table, actor, table.version, action, min, table.waiting_since + PATIENCE + 1)


TestSeats = Seats.TestCase
TestSeats.settings = settings(max_examples=60, stateful_step_count=40)
