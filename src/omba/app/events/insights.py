"""What an event's finished games show. The coach judges each once, and only when someone wants to know."""

import asyncio
import contextlib
import logging
from collections import Counter, defaultdict
from functools import partial

from cachetools import LRUCache

from omba.app.coach.service import CoachExecutor
from omba.app.events import answers
from omba.app.events.service import Events
from omba.coach.class_stats import share_of, starters_chance
from omba.events.event import Event, Pairing
from omba.game import FACES
from omba.tables.refusals import RefusalError

ENOUGH_DECISIONS = 5
"""With fewer, one who lost at once and had nothing to get wrong would come first."""

_EVENTS_KEPT = 100
_WAIT_SECONDS = 2.0

logger = logging.getLogger(__name__)


class _Sums:
    def __init__(self) -> None:
        self.judged: set[str] = set()
        self.play: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.dice: Counter[str] = Counter()
        self.exact: float | None = None

    def pending(self, event: Event) -> list[tuple[Pairing, str]]:
        games = ((pairing, game) for pairing in event.pairings for game in pairing.games)
        return [(pairing, game.table) for pairing, game in games if game.finished and game.table not in self.judged]


class Insights:
    def __init__(self, events: Events, executor: CoachExecutor) -> None:
        self._events = events
        self._executor = executor
        self._sums: LRUCache[str, _Sums] = LRUCache(_EVENTS_KEPT)
        self._judging: dict[str, asyncio.Task[None]] = {}
        events.on_deleted.append(self._forget)

    async def of(self, event: Event) -> answers.Insights:
        """Waits briefly for the coach. Unfinished work continues in the background."""
        sums = self._sums.setdefault(event.id, _Sums())
        if event.id not in self._judging:
            self._judging[event.id] = task = asyncio.create_task(self._judge(event, sums))
            task.add_done_callback(lambda _: self._judging.pop(event.id))
        await asyncio.wait([self._judging[event.id]], timeout=_WAIT_SECONDS)
        return _view(event, sums)

    def close(self) -> None:
        for task in self._judging.values():
            task.cancel()

    def _forget(self, event_id: str) -> None:
        self._sums.pop(event_id, None)
        if task := self._judging.get(event_id):
            task.cancel()

    async def _judge(self, event: Event, sums: _Sums) -> None:
        """What a busy coach or database leaves undone stays pending, for the next to ask."""
        try:
            with contextlib.suppress(RefusalError):
                if sums.exact is None:
                    sums.exact = await self._executor.review(partial(starters_chance, event.start))
                for pairing, table_id in sums.pending(event):
                    await self._add(sums, pairing, table_id)
        except Exception:
            logger.exception("An event's game can't be judged.")

    async def _add(self, sums: _Sums, pairing: Pairing, table_id: str) -> None:
        # Straight from the store, so that old games don't push those in play out of memory.
        if table := await self._events.tables.store.load(table_id):
            # An event offers no hints, so an undo is the only help.
            helped = [index for past in table.pasts.values() for index in past.undone]
            share = await self._executor.review(partial(share_of, table.tagged_record(), helped))
            sums.judged.add(table_id)
            sums.dice.update(share.dice)
            for seat, player in pairing.seats.items():
                if player:
                    sums.play[player].update(share.play[seat])


def _view(event: Event, sums: _Sums) -> answers.Insights:
    best = [_accuracy(it.id, sums.play[it.id]) for it in event.field if sums.play[it.id]["decisions"]]
    return {
        "best": sorted(best, key=lambda it: (it["few"], it["given_away"], -it["decisions"])),
        "pending": len(sums.pending(event)),
        "rolls": [sums.dice[f"face.{face}"] for face in FACES],
        "starters": {"games": sums.dice["games"], "wins": sums.dice["starter_won"], "exact": sums.exact},
        "survival": [
            {"safe_faces": safe, "rolls": sums.dice[f"rolls.{safe}"], "survived": sums.dice[f"survived.{safe}"]}
            for safe in (0, *FACES)
        ],
    }


def _accuracy(player: str, play: Counter[str]) -> answers.Accuracy:
    count = int(play["decisions"])
    return {"player": player, "given_away": play["loss"] / count, "decisions": count, "few": count < ENOUGH_DECISIONS}
