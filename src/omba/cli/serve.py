"""`omba serve`, and `omba` by itself. The server is imported late, so that other commands start quickly."""

import os
import sys
import threading
from collections.abc import Callable
from typing import Annotated, Any

import typer

from omba.cli.terminal import tell
from omba.game import OmbaError


def serve(
    host: Annotated[str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")] = None,
    port: Annotated[int | None, typer.Option(help="The port, or 0 for any.", show_default="the last one used")] = None,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="A URL, or a file's path.", show_default="in the data folder")
    ] = None,
) -> None:
    """Serve the game, without opening a browser."""
    _serve(lambda _url: None, host=host, port=port, database=database)


def launch() -> None:
    """Serve on this computer and open the browser."""
    _serve(_open_browser)


def _serve(visit: Callable[[str], None], **flags: Any) -> None:
    from omba.server import launching, static
    from omba.server.running import create_server, run
    from omba.server.settings import read_settings

    settings = read_settings(**flags)
    wanted = launching.usual_port(settings) if settings.port is None else settings.port
    listener = launching.listen_if_free(settings.host, wanted)
    if listener is None and settings.port is not None:
        raise OmbaError(f"Port {wanted} is taken. Choose another, or leave it out and Omba will find one.")
    if listener is None and launching.is_serving(settings, wanted):
        url = launching.address(settings.host, wanted)
        typer.echo(f"Omba is already running at {url}")
        visit(url)
        return

    with listener or launching.listen_after(settings.host, wanted) as listener:
        server = create_server(settings)
        port = listener.getsockname()[1]
        if wanted:
            launching.remember_port(settings, port)
        if wanted and port != wanted:
            tell(f"Port {wanted} is taken, so Omba moved to {port}. Browsers keep their games under the old address.")
        if not static.is_built():
            tell(static.NOT_BUILT)
        url = launching.address(settings.host, port)
        typer.echo(f"Omba is at {url}  (Ctrl-C stops it)")
        # Opening a browser can block until it is closed.
        threading.Thread(target=visit, args=[url], daemon=True).start()
        run(server, listener)


def _open_browser(url: str) -> None:
    import webbrowser

    # Without a screen, Python would start a text browser, which takes over the terminal and can't show the game.
    has_screen = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if not (has_screen and webbrowser.open(url)):
        tell(f"No browser could be opened. Open {url} in one yourself, or run `omba play` to play in the terminal.")
