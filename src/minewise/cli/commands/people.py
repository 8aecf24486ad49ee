"""`minewise players` and `minewise groups`, for a host. They can run while the server does."""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any

import typer

from minewise.cli.commands.play import DatabaseOption
from minewise.cli.help import PlainCommand, PlainGroup
from minewise.cli.options import JsonOption

if TYPE_CHECKING:
    from minewise.store.database import Database

# Each command imports what it needs, since the others should not wait for the database libraries to load.
players = typer.Typer(cls=PlainGroup, help="See who uses a server, remove a player, or let one back in.")
groups = typer.Typer(cls=PlainGroup, help="See a server's groups, or remove one.")

IdArgument = Annotated[str, typer.Argument(metavar="ID", help="As the list shows it.")]


@players.command("list", cls=PlainCommand)
def list_players(database: DatabaseOption = None, as_json: JsonOption = False) -> None:
    """List every player, with what they store and their names in groups."""
    from minewise.store.groups import usage

    with _opening(database) as opened:
        found = opened.read(usage.list_players)
    rows = [
        (
            *(one.id, _day(one.created_ms), _day(one.seen_ms), one.games, one.stored_kb),
            ", ".join(f"{_quote(known.name)} in {_quote(known.group)}" for known in one.names),
        )
        for one in found
    ]
    _print(found, as_json, ("Id", "Since", "Last seen", "Games", "KB", "Names"), rows)


@players.command("remove", cls=PlainCommand)
def remove_player(player: IdArgument, database: DatabaseOption = None, as_json: JsonOption = False) -> None:
    """Delete a player for good, with their games, names and race results."""
    from minewise.play import hosting

    with _opening(database) as opened:
        hosting.remove_player(opened, player)
    print(json.dumps({"removed": player}) if as_json else f"Removed the player {player}.")


@players.command("recover", cls=PlainCommand)
def recover_player(player: IdArgument, database: DatabaseOption = None, as_json: JsonOption = False) -> None:
    """Make a new recovery code for a player who is locked out. It replaces their last."""
    from minewise.play import hosting

    with _opening(database) as opened:
        code = hosting.recover_player(opened, player)
    advice = f"{code}\nGive this only to that player. They enter it at /join, on any device."
    print(json.dumps({"code": code}) if as_json else advice)


@groups.command("list", cls=PlainCommand)
def list_groups(database: DatabaseOption = None, as_json: JsonOption = False) -> None:
    """List every group, with its owner and its size."""
    from minewise.store.groups import usage

    with _opening(database) as opened:
        found = opened.read(usage.list_groups)
    rows = [
        (
            one.id,
            _day(one.created_ms),
            one.members,
            one.races,
            f"{_quote(one.name)}, owned by {_quote(one.owner)}",
        )
        for one in found
    ]
    _print(found, as_json, ("Id", "Since", "Members", "Races", "Name"), rows)


@groups.command("remove", cls=PlainCommand)
def remove_group(group: IdArgument, database: DatabaseOption = None, as_json: JsonOption = False) -> None:
    """Delete a group for good, with its races. Its members keep their own games."""
    from minewise.play import hosting

    with _opening(database) as opened:
        hosting.remove_group(opened, group)
    print(json.dumps({"removed": group}) if as_json else f"Removed the group {group}.")


@contextmanager
def _opening(location: str | None) -> Iterator["Database"]:
    from minewise.store.database import Database

    with closing(Database(location, must_be_current=True)) as database:
        yield database


def _day(moment_ms: int | None) -> str:
    return "-" if moment_ms is None else str(date.fromtimestamp(moment_ms / 1000))


def _quote(name: str) -> str:
    """A name in quotes, so that it cannot pass for several, or for the words around it."""
    return json.dumps(name, ensure_ascii=False)


def _print(
    records: Sequence[Any], as_json: bool, heads: tuple[str, ...], rows: Sequence[Sequence[object]]
) -> None:
    """Print a table. Names come last, since their width on a terminal cannot be known."""
    if as_json:
        print(json.dumps(list(map(asdict, records))))
        return
    table = [heads, *(list(map(str, row)) for row in rows)]
    widths = [max(len(row[column]) for row in table) for column in range(len(heads) - 1)]
    for row in table:
        line = "  ".join([*map(str.ljust, row, widths), row[-1]]).rstrip()
        print(line.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))
