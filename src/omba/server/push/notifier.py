"""Sends one notice for each wait. It works from the database alone, so it adds nothing to a move."""

import asyncio
import contextlib
import logging
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from http import HTTPStatus
from importlib import import_module

from omba.app.validation import invalid
from omba.game.text import plain
from omba.server.api.shapes import NewSubscription
from omba.storage.subscriptions import SqlSubscriptions
from omba.tables.actions import admit
from omba.tables.refusals import Code, RefusalError
from omba.tables.service import Tables
from omba.tables.subscription import SLOW, Subscription, wait_at
from omba.tables.table import Table
from omba.tables.tokens import digest

PUSH_SERVICES = (
    "https://fcm.googleapis.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)
"""Those of Google, Mozilla, Apple and Microsoft. The server posts nowhere else."""

POLL_SECONDS = 1.0
GRACE_SECONDS = 5.0
"""How long a page that shows the table has to report that its player has seen the turn."""
POSTS_AT_ONCE = 100
"""To each service, so that a slow one holds up no other. Further notices wait in the database."""
RETRY_SECONDS = (60, 300, 900)
"""The pauses before a notice that a service couldn't take is posted again."""

logger = logging.getLogger(__name__)


class Notifier:
    def __init__(self, tables: Tables, store: SqlSubscriptions, services: Sequence[str], host: str | None) -> None:
        self._tables = tables
        self._store = store
        self._services = services
        self._host = host
        self._posts: defaultdict[str, set[asyncio.Task[None]]] = defaultdict(set)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        polling = asyncio.create_task(self._poll())
        try:
            yield
        finally:
            tasks = {polling}.union(*self._posts.values())
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def public_key(self, table_id: str, token: str) -> str:
        await self._slow_table(table_id, token)
        await _import_web_push()
        from omba.server.push import web_push

        return web_push.public_key(await self._store.key(web_push.new_key))

    async def subscribe(self, table_id: str, token: str, body: NewSubscription) -> None:
        table = await self._slow_table(table_id, token)
        await _import_web_push()
        from omba.server.push import web_push

        new = Subscription(
            digest(token),
            body["endpoint"],
            body["p256dh"],
            body["auth"],
            plain(body["title"]),
            body.get("name"),
            table.id,
            table.version,
            wait_at(table),
            time.time(),
        )
        if not new.has_seat(table):
            raise RefusalError(Code.NOT_YOUR_TURN, "This token plays no such seat.")
        if not web_push.service_of(new.endpoint, self._services):
            raise invalid("endpoint", "it must be at the push service of Apple, Google, Microsoft or Mozilla")
        if not web_push.has_usable_keys(new):
            raise invalid("p256dh", "it is no public key of a browser")
        await self._store.add(new)

    async def unsubscribe(self, token: str, endpoint: str) -> None:
        await self._store.delete(digest(token), endpoint)

    async def note_seen(self, table_id: str, token: str, version: int) -> None:
        """Seeing another's turn counts too: if a move was taken back, the player is told when it is played anew."""
        table = await self._slow_table(table_id, token)
        # A finished table shows that the next game has begun.
        if table.id != table_id.lower() or table.version == version:
            await self._store.note_seen(digest(token), wait_at(table))

    async def _slow_table(self, table_id: str, token: str) -> Table:
        table = await self._latest(table_id)
        admit(table, digest(token))
        patience = table.patience_or(self._tables.patience)
        if patience is not None and patience < SLOW:
            raise RefusalError(Code.WRONG_PHASE, "Only a table that waits an hour or more sends notices.")
        return table

    async def _latest(self, table_id: str) -> Table:
        table, passed = await self._tables.get(table_id), set()
        while table.rematch and table.id not in passed:  # Tables that a browser uploaded may lead in a circle.
            passed.add(table.id)
            table = await self._tables.get(table.rematch)
        return table

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with contextlib.suppress(RefusalError):  # The store has already told the operator.
                for subscription in await self._store.outdated():
                    try:
                        await self._update(subscription)
                    except RefusalError:
                        pass
                    except Exception:
                        logger.exception("A subscription can't be brought up to date.")

    async def _update(self, old: Subscription) -> None:
        """A subscription that must wait is left outdated, and so comes up again."""
        await _import_web_push()
        from omba.server.push import web_push

        service = web_push.service_of(old.endpoint, self._services)
        if service and len(self._posts[service]) >= POSTS_AT_ONCE:
            return
        table = await self._latest(old.table_id)
        new = replace(old, table_id=table.id, version=table.version)
        if not service or not old.has_seat(table):
            await self._store.delete(old.holder, old.endpoint)
        elif not old.is_due(table):
            await self._store.swap(old, new)
        elif time.time() >= table.waiting_since + GRACE_SECONDS:
            key = await self._store.key(web_push.new_key)
            told = replace(new, known_wait=wait_at(table))
            if await self._store.swap(old, told):
                posting = asyncio.create_task(self._post(service, told, table, key))
                self._posts[service].add(posting)
                posting.add_done_callback(self._posts[service].discard)

    async def _post(self, service: str, subscription: Subscription, table: Table, key: str) -> None:
        from omba.server.push import web_push

        names = " – ".join(player.name for player in table.players.values() if player.name)
        message = {"title": subscription.title, "body": names, "table": table.id}
        with contextlib.suppress(RefusalError):
            for pause in (0, *RETRY_SECONDS):
                await asyncio.sleep(pause)
                # It changes when the table does, and when its player opens the table or stops the notices.
                if pause and not await self._store.has(subscription):
                    return
                outcome = await web_push.post(subscription, message, key, web_push.contact_for(self._host))
                if outcome in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
                    await self._store.delete(subscription.holder, subscription.endpoint)
                elif outcome not in range(HTTPStatus.OK, HTTPStatus.MULTIPLE_CHOICES):
                    cause = outcome if isinstance(outcome, int) else outcome.__name__
                    logger.warning("The push service %s didn't take a notice (%s).", service, cause)
                if not web_push.may_repeat(outcome):
                    return


async def _import_web_push() -> None:
    """In a thread, so that no move waits for it."""
    await asyncio.to_thread(import_module, "omba.server.push.web_push")
