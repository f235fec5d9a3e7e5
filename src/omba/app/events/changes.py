"""An event as its sockets are sent it. Each text is made once, however many follow the event."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from omba.app.encoding import Json, to_json
from omba.app.events import views
from omba.events import access
from omba.events.event import Event
from omba.tables.presence import Presence

Rows = tuple[Json, ...]


class Part(NamedTuple):
    """What one page holds of an event."""

    fields: dict[str, object]
    players: Rows
    pairings: Rows

    def since(self, earlier: "Part | None") -> str:
        """The fields that differ, and the edits of each list."""
        old = earlier or Part({}, (), ())
        fields = to_json({name: value for name, value in self.fields.items() if old.fields.get(name, ...) != value})
        players, pairings = _edits(old.players, self.players), _edits(old.pairings, self.pairings)
        return f'{{"fields":{fields},"players":{players},"pairings":{pairings}}}'


@dataclass(eq=False)
class Snapshot:
    event: Event
    presence: Presence

    def seen_by(self, actor: str) -> "Snapshot":
        access.require_access(self.event, actor)
        return self if actor == self.event.host else self._for_others or self

    def part(self, player: str | None) -> Part:
        """The present round. With a player, only their own board of it."""
        return self._round._replace(pairings=self._own_pairings[player]) if player else self._round

    @cached_property
    def places(self) -> set[str]:
        return set(views.places(self.event))

    @cached_property
    def whole(self) -> Json:
        return to_json(views.view(self.event, self.presence))

    @cached_property
    def _for_others(self) -> "Snapshot | None":
        seen = access.seen_by(self.event, "")
        return None if seen is self.event else Snapshot(seen, self.presence)

    @cached_property
    def _round(self) -> Part:
        view = views.view(self.event, self.presence, views.pairings_for_page(self.event))
        fields = {name: value for name, value in view.items() if name not in ("players", "pairings")}
        return Part(fields, tuple(map(to_json, view["players"])), tuple(map(to_json, view["pairings"])))

    @cached_property
    def _own_pairings(self) -> dict[str | None, Rows]:
        pairs = list(zip(views.pairings_for_page(self.event), self._round.pairings, strict=True))
        forfeits = tuple(row for pairing, row in pairs if views.has_forfeit(pairing))
        own: dict[str | None, Rows] = defaultdict(lambda: forfeits)
        for pairing, row in pairs:
            if not views.has_forfeit(pairing):
                own.update(dict.fromkeys(pairing.seats.values(), (*forfeits, row)))
        return own


@lru_cache(maxsize=8)
def _edits(old: Rows, new: Rows) -> str:
    """The new list, in which `[start, end]` stands for a slice of the old one."""
    index = {row: at for at, row in enumerate(old)}
    edits: list[Json | list[int]] = []
    for row in new:
        if (at := index.get(row)) is None:
            edits.append(row)
        elif edits and isinstance(last := edits[-1], list) and last[1] == at:
            last[1] += 1
        else:
            edits.append([at, at + 1])
    return f"[{','.join(map(to_json, edits))}]"
