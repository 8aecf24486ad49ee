"""How long the statistics page takes with a long history, beside the same page with a short one.

Run from the project's root: `.venv/bin/python -m benchmarks.statistics_page`.
"""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import httpx

from minewise.store.database import Database
from tests.support.api import Tab
from tests.support.seeding import seed_game
from tests.support.server import Server

VISITS = 15


def copy_games(path: Path, total: int) -> None:
    """Repeat the one real game, as a win with its own id and time, until there are that many."""
    with closing(sqlite3.connect(path)) as connection, connection:
        [have] = connection.execute("SELECT count(*) FROM games").fetchone()
        for table, key in (("games", "id"), ("outcomes", "game_id")):
            names = [
                row[1] for row in connection.execute(f"PRAGMA table_info({table})") if row[1] != "number"
            ]
            values = [{key: ":id", "ranked_ms": ":ms"}.get(name, name) for name in names]
            source = f"SELECT {','.join(values)} FROM {table} WHERE rowid = 1"
            copy = f"INSERT INTO {table} ({','.join(names)}) {source}"
            connection.executemany(
                copy, ({"id": f"copy{n}", "ms": 9000 + n % 977} for n in range(have, total))
            )


def time_visits(client: httpx.Client, url: str) -> float:
    return median(time_visit(client, url) for _ in range(VISITS))


def time_visit(client: httpx.Client, url: str) -> float:
    began = time.perf_counter()
    client.get(url).raise_for_status()
    return (time.perf_counter() - began) * 1000


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "games.db")
        try:
            with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False) as client:
                with closing(Database(str(server.database))) as database:
                    Tab(client, seed_game(database)[0]).win(9000)
                for total in (50, 50_000):
                    copy_games(server.database, total)
                    paths = ("/statistics", "/statistics?page=2500", "/")
                    times = [f"{path} {time_visits(client, server.url + path):.0f} ms" for path in paths]
                    print(f"{total:6} games:", ", ".join(times))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
