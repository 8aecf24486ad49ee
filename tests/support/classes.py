"""Fills a database with a group whose members have copies of one past that was played through."""

import secrets
from datetime import UTC, datetime, time, timedelta
from functools import cache

from sqlalchemy import insert, literal, select

from minewise.core.moves import Move, MoveKind
from minewise.core.size import PRESETS
from minewise.game.session import Session
from minewise.modes.base.deals import DealResult
from minewise.modes.daily.board import layout_on
from minewise.modes.daily.career import DailyCareer
from minewise.modes.daily.rules import Daily
from minewise.play.games import careers
from minewise.play.games.encoding import encode_state
from minewise.play.games.saved import GameRow
from minewise.play.groups import membership, views
from minewise.play.groups.access import Visit
from minewise.play.players.identity import hash_secret
from minewise.play.training.progress import LONGEST_HISTORY, RESULTS_REMEMBERED, Progress, save_progress
from minewise.play.transfer.merging import merge_games
from minewise.store import devices, players, tables
from minewise.store.database import now_ms
from minewise.store.groups import races
from tests.support.bots import SETUPS
from tests.support.history import play_through

_NUMBERS_A_PLAYER = 1_000_000


@cache
def clear_daily(day):
    """The game, and what a career remembers of its day."""
    mode, layout = Daily(day), layout_on(day)
    state = mode.receive(
        mode.begin(DailyCareer(), datetime.combine(day, time(), UTC)), DealResult((layout,), 0)
    )
    game, grid = Session(f"daily{day:%Y%m%d}", mode, state), layout.grid
    for square in (grid.middle, *grid.squares(layout.safe_bits)):
        if not grid.bit(square) & game.board.opened:
            move = Move(MoveKind.OPEN, square, 250 * game.log.count)
            game.state = mode.apply(game.state, move)
            game.log.add([move])
    career, game.state = mode.note(DailyCareer(), game.state, day)
    game.finish()
    return game, career.days[day]


def store_pupils(database, count, today, days, games, puzzles):
    """Players with a streak of `days` up to today. Returns each one's id and their device's token."""
    dailies = {day: clear_daily(day) for day in (today - timedelta(back) for back in reversed(range(days)))}
    progress = Progress.model_validate(
        {
            "overall": {"rating": 1234.0, "puzzles": puzzles},
            "history": [1234] * min(puzzles, LONGEST_HISTORY),
            "results": [secrets.token_hex(16) for _ in range(min(puzzles, RESULTS_REMEMBERED))],
        }
    )
    with database.transaction() as transaction:
        players.add_player(transaction, "model")
        career = DailyCareer({day: kept for day, (_, kept) in dailies.items()})
        careers.save_career(transaction, "model", "daily", career)
        save_progress(transaction, "model", progress)
    others = [play_through(seed, SETUPS[seed % len(SETUPS)]) for seed in range(games)]
    merge_games(database, "model", [*(GameRow(game) for game, _ in dailies.values()), *others], None)
    tokens = [secrets.token_urlsafe(32) for _ in range(count)]
    pupils = [(hash_secret(token)[:32], token) for token in tokens]
    with database.transaction() as transaction:
        for copy, (player, token) in enumerate(pupils, 1):
            players.add_player(transaction, player)
            _copy_model(transaction, player, copy * _NUMBERS_A_PLAYER)
            devices.add_device(transaction, hash_secret(token), player)
        players.delete_player(transaction, "model")
    return pupils


def store_group(database, ids, past_races, today, open_races=0):
    """The first player owns it and made its races, all of which everyone finished. Returns its id."""
    group_id = membership.create_group(database, ids[0], "Class", "Teacher")
    group = views.read_group(Visit(database, ids[0], group_id))
    for number, player in enumerate(ids[1:]):
        membership.join_group(
            database, player, group_id, group.invite.replace("-", ""), f"Pupil {number}", None
        )
    sunday, _ = clear_daily(today - timedelta(today.isoweekday()))
    assert sunday.board.rules.grid == PRESETS["expert"].grid
    layout, then = format(sunday.board.layout.mine_bits, "x"), now_ms() - 3_600_000
    played = {"cleared": 1, "state": encode_state(sunday.board), "moves": sunday.log.latest}
    with database.transaction() as transaction:
        for number in range(1, past_races + open_races + 1):
            race_id = secrets.token_hex(8)
            closes_ms = then + 86_400_000 * (number > past_races)
            terms = ("open", "expert", layout, group.you, then, then, closes_ms)
            races.add_race(transaction, races.Race(race_id, group_id, number, *terms))
            entries = [
                races.RaceEntry(race_id, player, then, then, time_ms=60_000 + place * 37 % 101, **played)
                for place, player in enumerate(ids)
            ]
            transaction.execute(insert(tables.entries), list(map(vars, entries)))
    return group_id


def _copy_model(transaction, player, first_number):
    """All but the older moves of their games."""
    for table in tables.metadata.sorted_tables:
        if "player_id" in table.c:
            changed = {name: table.c[name] + first_number for name in ("number", "game") if name in table.c}
            changed["player_id"] = literal(player)
            rows = select(*(changed.get(column.name, column) for column in table.c))
            transaction.execute(insert(table).from_select(table.c, rows.where(table.c.player_id == "model")))
