"""`minewise serve`."""

from typing import Annotated

import typer

from minewise.cli.commands.play import DEFAULT_STORAGE_MB, DatabaseOption, StorageOption


def serve(
    host: Annotated[
        str,
        typer.Option(metavar="H", help="The address to listen on. 0.0.0.0 is all of them."),
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The port.")] = 8000,
    database: DatabaseOption = None,
    workers: Annotated[int, typer.Option(min=1, max=64, metavar="N", help="Server processes.")] = 1,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="IP",
            help="An address or network whose X-Forwarded-For and X-Forwarded-Proto count. Can be repeated.",
        ),
    ] = None,
    storage_mb: StorageOption = DEFAULT_STORAGE_MB,
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="The address in invitations and shared links. By default, the one that the player used.",
        ),
    ] = None,
) -> None:
    """Host the game for many players."""
    # The other commands should not wait for the web and database libraries to load.
    from minewise.web.server.hosted import serve_many

    def announce(address: str, database_name: str) -> None:
        print(f"Minewise is serving at {address} from {database_name}", flush=True)

    serve_many(database, (host, port), workers, storage_mb * 1024, trusted_proxy or [], announce, public_url)
