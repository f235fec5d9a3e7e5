"""What can be asked about events. A change is stored before it is answered or announced."""

import asyncio
import time
from collections.abc import Callable, Sequence

from omba.app import validation as common
from omba.app.encoding import Json, to_json, with_field
from omba.app.events import answers, requests, validation, views
from omba.app.requests import NewGuest
from omba.events import access, host_actions, rounds
from omba.events.event import Event
from omba.events.store import Change, EventStore, Touching
from omba.tables.presence import Presence
from omba.tables.refusals import Code, RefusalError
from omba.tables.service import Tables
from omba.tables.table import Status, Table
from omba.tables.tokens import digest, is_id, joining_token, new_id, new_token


class Events:
    """Listeners hear the id of each event that may have changed, here or in another process."""

    def __init__(self, store: EventStore, tables: Tables, presence: Presence) -> None:
        self.store = store
        self.tables = tables
        self.on_change: list[Callable[[str], None]] = []
        self.on_deleted: list[Callable[[str], None]] = []
        self._presence = presence
        tables.before_change.append(self._lock_before_change)
        tables.on_stored.append(self._notice_result)

    def encode(self, event: Event, token: str = "") -> Json:
        return to_json(views.view(access.seen_by(event, digest(token)), self._presence))

    def announce(self, event_id: str) -> None:
        for listener in self.on_change:
            listener(event_id)

    def forget(self, event_id: str) -> None:
        """Drop a deleted event and its tables from memory."""
        self.tables.forget(lambda table: table.event_slot is not None and table.event_slot.event == event_id)
        for listener in self.on_deleted:
            listener(event_id)
        self.announce(event_id)

    async def get(self, event_id: str) -> Event:
        """The event as the database has it now."""
        return await self._locked_if_due(await self.store.load(_checked(event_id)))

    async def shown(self, event_id: str, token: str) -> Event:
        """The event as that token, or none, may see it."""
        return _shown(await self.get(event_id), token)

    async def present_round(self, event_id: str, token: str) -> Json:
        event = await self.shown(event_id, token)
        return to_json(views.view(event, self._presence, views.pairings_for_page(event)))

    async def shown_table(self, table: Table, token: str) -> Table:
        """Any table as that token, or none, may see it. Those who are playing need no reading of their event."""
        is_on = not table.finished and not access.is_quiet(table.changed_at, time.time())
        if not table.event_slot or (is_on and table.seats_of(digest(token))):
            return table
        event = await self._locked_if_due(await self.store.load_roster(table.event_slot.event))
        return access.table_as_in(_shown(event, token), table)

    async def _lock_before_change(self, table: Table) -> None:
        """A lock that is due is stored first, since the change would hide that the event has been quiet."""
        if table.event_slot and access.is_quiet(table.changed_at, time.time()):
            await self._locked_if_due(await self.store.load_roster(table.event_slot.event))

    async def _locked_if_due(self, event: Event | None) -> Event:
        if event is None:
            raise _no_event()
        is_due = access.as_of(event, time.time()) is not event
        return await self._change(event.id, lambda latest, _: rounds.Changed(latest)) if is_due else event

    async def create(self, body: requests.NewEvent) -> tuple[str, Json]:
        """A new event's id, and the answer for its host."""
        token = new_token()
        event = validation.new_event(body, new_id(), digest(token), time.time())
        await self.store.add(event)
        return event.id, with_field({"token": token}, "event", self.encode(event))

    async def me(self, event_id: str, token: str) -> answers.EventMe:
        player = rounds.admit(await self.get(event_id), digest(token))
        return {"host": player is None, "player": player.id if player else None}

    async def kind_of(self, code: str) -> answers.CodeKind:
        if is_id(code.lower()) and await self.store.load(code.lower()):
            return {"kind": "event"}
        await self.tables.get(code)
        return {"kind": "table"}

    async def join(self, event_id: str, body: NewGuest, bearer: str = "") -> Json:
        name, token = validation.name(body.get("name")), joining_token(event_id, common.key(body.get("key")))
        program = bool(body.get("program"))

        def enter(event: Event, _: Sequence[Table]) -> rounds.Changed:
            access.require_access(event, digest(token if access.is_member(event, digest(token)) else bearer))
            return rounds.Changed(rounds.join(event, digest(token), name, time.time(), program))

        return self._joined(token, await self._change(event_id, enter), bearer)

    async def begin_round(self, event_id: str, token: str, body: requests.NewRound) -> Json:
        number = validation.round_number(body["round"], "round")
        event = await self.get(event_id)
        rounds.require_host(event, digest(token))
        while rounds.is_due(event, number):
            event = await self._try_round(event, number)
        return self.encode(event, token)

    async def act(self, event_id: str, token: str, body: requests.EventAction) -> Json:
        return self.encode(await self._act(event_id, token, validation.action(body)), token)

    async def reissue(self, event_id: str, token: str, player: str) -> Json:
        issued = new_token()
        return self._joined(
            issued, await self._act(event_id, token, host_actions.Reissue(player, digest(issued))), token
        )

    async def delete(self, event_id: str, token: str) -> None:
        event = await self.get(event_id)
        rounds.require_host(event, digest(token))
        await self.store.delete(event.id)
        self.forget(event.id)

    async def _try_round(self, event: Event, number: int) -> Event:
        boards = {new_id(): both for both in await asyncio.to_thread(rounds.draw, event)}
        return await self._change(event.id, lambda latest, _: rounds.begin(latest, number, boards, time.time()))

    async def _act(self, event_id: str, token: str, action: host_actions.Action) -> Event:
        actor = digest(token)
        # Before any table is locked for it.
        host_actions.require_right(await self.shown(event_id, token), actor, action)
        await self._change(
            event_id,
            lambda event, tables: host_actions.act(event, tables, actor, action, time.time(), new_id),
            lambda event: host_actions.touched(event, action),
        )
        return await self.get(event_id)

    async def _change(self, event_id: str, change: Change, touching: Touching | None = None) -> Event:
        def with_lock(event: Event, tables: Sequence[Table]) -> rounds.Changed:
            changed = change(access.as_of(event, time.time()), tables)
            return changed._replace(event=access.after_change(event, changed.event))

        changed = await self.store.change(_checked(event_id), with_lock, touching)
        if changed is None:
            raise _no_event()
        for table in changed.tables:
            self.tables.announce(table)
        self.announce(changed.event.id)
        return changed.event

    def _notice_result(self, table: Table) -> None:
        if table.event_slot and table.status is Status.FINISHED:
            self.announce(table.event_slot.event)

    def _joined(self, token: str, event: Event, bearer: str) -> Json:
        player = rounds.admit(event, digest(token))
        return with_field({"token": token, "player": player and player.id}, "event", self.encode(event, bearer))


def _shown(event: Event, token: str) -> Event:
    access.require_access(event, digest(token))
    return access.seen_by(event, digest(token))


def _checked(event_id: str) -> str:
    if not is_id(event_id.lower()):
        raise _no_event()
    return event_id.lower()


def _no_event() -> RefusalError:
    return RefusalError(Code.NO_TABLE, "No event has that code.")
