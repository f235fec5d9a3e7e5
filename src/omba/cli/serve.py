"""`omba serve`, and `omba` by itself. The server is imported late, so that other commands start quickly."""

import os
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer

from omba.cli.terminal import tell
from omba.game import OmbaError


def _option(metavar: str, meaning: str, default: str | bool = False) -> Any:
    """Defaults are only described here: the settings hold them, since a variable may stand in for the flag."""
    return typer.Option(metavar=metavar, help=meaning, show_default=default)


Database = Annotated[str | None, _option("URL", "An SQLite file's path, or postgresql://...", "in the data folder")]


def serve(
    host: Annotated[str | None, _option("ADDRESS", "The address to listen on.", "127.0.0.1")] = None,
    port: Annotated[int | None, _option("N", "The port, or 0 for any.", "the last one used")] = None,
    database: Database = None,
    workers: Annotated[int | None, _option("N", "Server processes. More than one needs PostgreSQL.", "1")] = None,
    public_url: Annotated[str | None, _option("URL", "The address that players use, behind a proxy or tunnel.")] = None,
    trusted_proxies: Annotated[
        str | None, _option("LIST", "Addresses or networks whose X-Forwarded-For is believed, with commas between.")
    ] = None,
    table_rate: Annotated[str | None, _option("RATE", "New tables from one address, such as 300/minute.")] = None,
    join_rate: Annotated[str | None, _option("RATE", "Requests for a seat from one address.")] = None,
    unknown_id_rate: Annotated[str | None, _option("RATE", "Wrong table codes from one address.")] = None,
    log_level: Annotated[str | None, _option("LEVEL", "error, warning, or info for every request.", "warning")] = None,
    site: Annotated[str | None, _option("DIR", "Serve what `make site` built, so the page works offline too.")] = None,
) -> None:
    """Serve the game, without opening a browser. Each option is also a variable, such as OMBA_PUBLIC_URL."""
    _serve(
        lambda _url: None,
        host=host,
        port=port,
        database=database,
        workers=workers,
        public_url=public_url,
        trusted_proxies=trusted_proxies,
        table_rate=table_rate,
        join_rate=join_rate,
        unknown_id_rate=unknown_id_rate,
        log_level=log_level,
        site=site,
    )


def launch() -> None:
    """Serve on this computer and open the browser."""
    _serve(_open_browser, offer_wifi=True)


def _serve(visit: Callable[[str], None], *, offer_wifi: bool = False, **flags: Any) -> None:
    from omba.server import static
    from omba.server.hosting import startup
    from omba.server.hosting.runner import create_server, run
    from omba.server.hosting.workers import Workers
    from omba.server.logs import start_logging
    from omba.server.settings import read_settings

    settings = read_settings(**flags)
    wanted = startup.usual_port(settings) if settings.port is None else settings.port
    listener = startup.listen_if_free(settings.host, wanted)
    if listener is None and settings.port is not None:
        raise OmbaError(f"Port {wanted} is taken. Choose another, or leave it out and Omba will find one.")
    if listener is None and startup.is_serving(settings, wanted):
        url = startup.address(settings.host, wanted)
        typer.echo(f"Omba is already running at {url}")
        visit(url)
        return

    with listener or startup.listen_after(settings.host, wanted) as listener:
        start_logging(settings.log_level)
        wifi = startup.wifi_for(settings) if offer_wifi else None
        keep_serving = (
            Workers(settings).run if settings.workers > 1 else partial(run, create_server(settings, wifi=wifi))
        )
        port = listener.getsockname()[1]
        if wanted:
            startup.remember_port(settings, port)
        if wanted and port != wanted:
            tell(f"Port {wanted} is taken, so Omba moved to {port}. Browsers keep their games under the old address.")
        if not static.is_built(settings.site):
            tell(static.NOT_BUILT)
        url = startup.address(settings.host, port)
        typer.echo(f"Omba is at {url}  (Ctrl-C stops it)")
        if wifi and wifi.on:
            tell("Phones on this Wi-Fi can join, as last time. The invite screen can turn that off.")
        # Opening a browser can block until it is closed.
        threading.Thread(target=visit, args=[url], daemon=True).start()
        keep_serving(listener)


def _open_browser(url: str) -> None:
    import webbrowser

    # Without a screen, Python would start a text browser, which takes over the terminal and can't show the game.
    has_screen = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if not (has_screen and webbrowser.open(url)):
        tell(f"No browser could be opened. Open {url} in one yourself, or run `omba play` to play in the terminal.")
