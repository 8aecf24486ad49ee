"""`minewise play`."""

import threading
import webbrowser
from typing import Annotated

import typer


def play(
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            metavar="N",
            envvar="MINEWISE_PORT",
            help="The port. By default the last one used, or a free one if that is busy.",
        ),
    ] = None,
    database: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="MINEWISE_DATABASE",
            help="A database URL or an SQLite file. By default, a file in your data folder.",
        ),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", envvar="MINEWISE_NO_BROWSER", help="Only print the address.")
    ] = False,
) -> None:
    """Start the game and open it in the browser."""
    # The other commands should not wait for the web and database libraries to load.
    from minewise.web.local import serve_locally

    def announce(address: str) -> None:
        print(f"Minewise is running at {address} (Ctrl-C stops it)", flush=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve_locally(database, port, announce)
