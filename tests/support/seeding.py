"""Puts a known board into a database, as a saved game, so that a test can know every answer."""

from uuid import uuid4

from minewise.core.layout import Layout
from minewise.core.moves import Move, MoveKind
from minewise.dealer.no_guess import DEAL_ROUNDS
from minewise.game.seat import Batch
from minewise.modes.base.deals import DealResult
from minewise.modes.classic.rules import Classic
from minewise.play.games import saved
from minewise.play.games.moving import Delivery, make_moves
from minewise.play.games.starting import Claim, claim_game
from minewise.play.players.identity import LOCAL_CALLER, LOCAL_PLAYER, writing

BEGINNER = [
    ".........",
    ".........",
    "......*..",
    ".........",
    "...*...*.",
    "*........",
    ".....*..*",
    ".*.......",
    "...*..*.*",
]
"""From (0, 0): the 1 at (2, 4) touches the mine at (3, 4) and the covered safe squares (1..3, 5)."""


def seed_game(database, rows=BEGINNER, opened=(0, 0), clock_ms=0, tab="seed", **options):
    """Returns the game's id and its layout."""
    layout = Layout.from_rows(rows)
    setup = Classic(layout.grid.width, layout.grid.height, len(layout.mines), **options)
    with writing(database, LOCAL_PLAYER) as transaction:
        game = claim_game(transaction, LOCAL_PLAYER, Claim(uuid4().hex, tab, setup))
    with database.transaction() as transaction:
        row = saved.find_game(transaction, LOCAL_PLAYER, game.id)
        row.game.state = setup.receive(game.state, DealResult((layout,), 0))
        saved.update_games(transaction, row)
    if opened:
        make_moves(
            database,
            [Delivery(LOCAL_CALLER, game.id, Batch(tab, 0, [Move(MoveKind.OPEN, opened, clock_ms)]))],
        )
    return game.id, layout


def skip_deal_rounds(database, game_id, left):
    with database.transaction() as transaction:
        row = saved.find_game(transaction, LOCAL_PLAYER, game_id)
        row.game.deal_rounds = DEAL_ROUNDS - left
        saved.update_games(transaction, row)
