"""The parts of a running server, as its routes reach them."""

from dataclasses import dataclass
from pathlib import Path

from starlette.requests import HTTPConnection

from omba.app.coach.service import Coaching
from omba.app.events.insights import Insights
from omba.app.events.service import Events
from omba.app.play import Play
from omba.server.api.hub import Hub
from omba.server.bot_pool import BotPool
from omba.server.coach_pool import CoachPool
from omba.server.inviting.invitations import Invitations
from omba.server.push.notifier import Notifier
from omba.server.rates import Rates
from omba.storage.store import SqlStore


@dataclass(frozen=True, slots=True)
class Services:
    """What routes work with. They reach it directly: a FastAPI dependency would cost more than the rules do."""

    play: Play
    store: SqlStore
    coaching: Coaching
    hub: Hub
    rates: Rates
    bots: BotPool
    coach: CoachPool
    instance: str
    invitations: Invitations
    site: Path | None
    events: Events
    insights: Insights
    notifier: Notifier


def services(connection: HTTPConnection) -> Services:
    found: Services = connection.scope["state"]["services"]
    return found
