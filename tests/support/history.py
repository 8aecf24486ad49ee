"""Fills a database with finished games, by copying a few that were played through."""

from contextlib import closing
from random import Random

from sqlalchemy import insert, select

from minewise.core.game import GameState, Rules
from minewise.core.moves import Move, MoveKind
from minewise.dealer.ordinary import deal_ordinary
from minewise.game.session import Session
from minewise.modes.base.mode import ModeState, Nothing
from minewise.modes.classic.rules import Classic
from minewise.play.games.saved import GameRow
from minewise.play.players.identity import LOCAL_CALLER, enrol
from minewise.play.transfer.merging import merge_games
from minewise.store import players, tables
from minewise.store.database import Database
from tests.support.bots import FIRST_OPEN, SETUPS, plan_game

GAMES_A_PLAYER = 200


def play_through(seed, setup):
    mode, random = Classic(**setup), Random(seed)
    layout = deal_ordinary(mode.size.grid, mode.mines, FIRST_OPEN, random)
    game = Session(
        f"past{seed}", mode, ModeState(GameState(Rules(layout.grid, mode.mines), layout), Nothing())
    )
    for made in plan_game(layout, random):
        move = Move(MoveKind(made["kind"]), (made["x"], made["y"]), made["clock_ms"])
        game.state = mode.apply(game.state, move)
        game.log.add([move])
    game.finish()
    return GameRow(game)


def store_history(location, total, setups=SETUPS, owner=None):
    """The games go to players of their own, or all to `owner`."""
    with closing(Database(str(location))) as database:
        enrol(database, LOCAL_CALLER)
        with database.transaction() as transaction:
            players.add_player(transaction, "model")
        models = [play_through(seed, setups[seed % len(setups)]) for seed in range(GAMES_A_PLAYER)]
        merge_games(database, "model", models, None)
        with database.transaction() as transaction:
            rows = {
                table: transaction.execute(select(table)).mappings().all()
                for table in (tables.games, tables.moves, tables.outcomes)
            }
            players.delete_player(transaction, "model")
        for copy in range(total // GAMES_A_PLAYER):
            with database.transaction() as transaction:
                _copy(transaction, rows, owner or f"past{copy}", copy)


def _copy(transaction, rows, player, copy):
    players.add_player(transaction, player)
    games = [{**row, "player_id": player, "id": f"{row['id']}-{copy}"} for row in rows[tables.games]]
    old_numbers = [game.pop("number") for game in games]
    added = insert(tables.games).returning(tables.games.c.number, sort_by_parameter_order=True)
    numbers = dict(zip(old_numbers, transaction.scalars(added, games), strict=True))
    for table, changes in ((tables.moves, {}), (tables.outcomes, {"player_id": player})):
        if copies := [{**row, **changes, "game": numbers[row["game"]]} for row in rows[table]]:
            transaction.execute(insert(table), copies)
