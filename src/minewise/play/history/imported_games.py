"""The identity of an imported game, and what becomes of one that arrives again, by any route."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from minewise.core.moves import MoveKind
from minewise.formats.replay_mode import reconcile
from minewise.game.session import Session
from minewise.modes.imported.rules import Imported
from minewise.play.games import saved
from minewise.play.games.counting import count_games, recount_game
from minewise.play.games.saved import GameRow
from minewise.store import training
from minewise.store.database import Transaction


def identify(whole: GameRow) -> str:
    """The id of an imported game: the same whatever its date, its mode, or what a format makes of its marks.

    Ids are stored, so what is hashed must never change.
    """
    board = whole.game.board
    assert board.layout is not None
    moves = whole.game.log.read()
    opens = [(move.square, move.clock_ms) for move in moves if move.kind is MoveKind.OPEN and move.clock_ms]
    facts = (board.layout.rows, board.opened, whole.replay_ms, opens)
    return sha256(repr(facts).encode()).hexdigest()[:32]


def add_imported(
    transaction: Transaction, player: str, arriving: Sequence[GameRow], *, reads_names: bool = False
) -> tuple[int, int]:
    """Add those that are new, and correct the others. Returns how many were added, and how many corrected.

    A game that is here keeps its date. `reads_names` says that the names come from the replays' own files,
    and so are better than any that is stored.
    """
    here = saved.find_games(transaction, {(player, row.game.id) for row in arriving})
    new: dict[str, GameRow] = {}
    corrected: dict[str, GameRow] = {}
    for row in arriving:
        game = row.game
        if stored := here.get((player, game.id)):
            if _learn_from(stored.game, game, reads_names):
                corrected[game.id] = stored
        elif game.id in new:
            _learn_from(new[game.id].game, game, reads_names)
        else:
            new[game.id] = row.copy_for(player)
    saved.add_games(transaction, list(new.values()))
    count_games(transaction, list(new.values()))
    for row in corrected.values():
        saved.rewrite_game(transaction, row)
        recount_game(transaction, row)
    for row in arriving:
        if row.former_id:
            training.move_mistakes(transaction, player, row.former_id, row.game.id)
    return len(new), len(corrected)


def _learn_from(game: Session, copy: Session, reads_names: bool) -> bool:
    """Whether the copy knew better."""
    if not (isinstance(game.mode, Imported) and isinstance(copy.mode, Imported)):
        return False
    before = (game.mode, game.state.extra)
    game.mode = replace(game.mode, played_as=reconcile(game.mode.played_as, copy.mode.played_as))
    if (name := copy.state.extra.player) and (reads_names or not game.state.extra.player):
        game.state = replace(game.state, extra=replace(game.state.extra, player=name))
    if game.result and game.mode != before[0]:
        game.finish()
    return (game.mode, game.state.extra) != before
