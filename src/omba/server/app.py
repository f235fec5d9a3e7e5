"""The application, put together."""

import contextlib
from collections.abc import AsyncIterator, Sequence

from fastapi import FastAPI
from starlette.middleware import Middleware

from omba.app.coach.service import Coaching
from omba.app.events.insights import Insights
from omba.app.events.service import Events
from omba.app.play import Play
from omba.server.api.hub import Hub
from omba.server.api.problems import answer_with_problems
from omba.server.api.services import Services
from omba.server.bot_pool import BotPool
from omba.server.coach_pool import CoachPool
from omba.server.guards import BodyLimit, SameSite
from omba.server.inviting.invitations import Invitations
from omba.server.inviting.wifi import Wifi
from omba.server.logs import RequestLog
from omba.server.openapi import ROUTES
from omba.server.push.notifier import PUSH_SERVICES, Notifier
from omba.server.rates import RatedRoute, Rates
from omba.server.settings import Settings
from omba.server.static import page_app
from omba.storage.cluster import Cluster
from omba.storage.database import database_url, fingerprint, open_for_server
from omba.storage.events import SqlEvents
from omba.storage.store import SqlStore
from omba.storage.subscriptions import SqlSubscriptions
from omba.tables.bots import BotRunner
from omba.tables.dice import Die, fair_die
from omba.tables.presence import Presence
from omba.tables.service import Tables


def create_app(
    settings: Settings, die: Die = fair_die, wifi: Wifi | None = None, push_services: Sequence[str] = PUSH_SERVICES
) -> FastAPI:
    """Opens the database at once, so that one that can't be used stops the server from starting."""
    url = database_url(settings.database)
    store = SqlStore(*open_for_server(url))
    tables = Tables(store, die, settings.patience)
    presence = Presence()
    events = Events(SqlEvents(store), tables, presence)
    play = Play(tables, presence, events.shown_table)
    hub = Hub(events, presence, play.encode, store.versions)
    rates = Rates(settings)
    bots = BotPool(settings.engine_processes)
    coach = CoachPool(settings)
    host = settings.public_url.host if settings.public_url else None
    notifier = Notifier(tables, SqlSubscriptions(store.database), push_services, host)
    services = Services(
        play,
        store,
        Coaching(coach),
        hub,
        rates,
        bots,
        coach,
        fingerprint(url),
        Invitations(settings, wifi),
        site=settings.site,
        events=events,
        insights=Insights(events, coach),
        notifier=notifier,
    )

    @contextlib.asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[dict[str, Services]]:
        with (
            contextlib.closing(store),
            contextlib.closing(bots),
            contextlib.closing(coach),
            contextlib.closing(services.insights),
        ):
            if settings.warm_up:
                bots.compiled.warm_up()
            peers = Cluster(store, tables, presence, hub) if store.is_shared else None
            if peers:
                peers.on_event.append(events.announce)
                peers.on_deleted.append(events.forget)
            async with (
                peers.running() if peers else contextlib.nullcontext(),
                hub.running(),
                BotRunner(tables, bots.choose).running(),
                notifier.running(),
                wifi.running() if wifi else contextlib.nullcontext(),
            ):
                yield {"services": services}

    guards = [Middleware(SameSite, settings), Middleware(BodyLimit)]
    if settings.log_level == "info":
        guards.insert(0, Middleware(RequestLog))
    app = FastAPI(
        lifespan=lifespan,
        middleware=guards,
        openapi_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # Otherwise each request looks for a collector.
    )
    answer_with_problems(app)
    app.router.routes.extend(RatedRoute(route, rates) for route in ROUTES)
    app.router.default = page_app(settings.site)
    return app
