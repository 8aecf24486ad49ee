"""Finds the mistakes in a player's games, and brings them back. The slow functions run in a worker."""

from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import islice
from random import Random

from minewise.core.visible import position_of
from minewise.play.fields import as_moment
from minewise.play.games.records import OwnRecord, read_record
from minewise.play.players.identity import writing
from minewise.play.training.progress import Mistake, find_mistakes, save_mistakes
from minewise.play.training.repeats import Repeats, gather_repeats, identify_puzzle
from minewise.reviewing.frames import ReplayFrames
from minewise.reviewing.lapses import list_lapses
from minewise.store import training
from minewise.store.database import Database
from minewise.training.explaining import PuzzleView
from minewise.training.mistakes import cut_out, recall

GAMES_STUDIED = 50
"""Older games than a player's latest are studied only when asked for by name."""
MISTAKES_AT_ONCE = 20
_MOST_MOVES = 10_000


@dataclass(frozen=True)
class MistakeView:
    id: str
    game_id: str
    made_ms: int
    lost_game: bool
    waited_ms: int
    """How long the player hesitated over it, if that was long."""
    is_own: bool
    """False if the position did not fit a small board, so that another of its theme stands in."""
    puzzle: PuzzleView
    games: int
    """How many games it was made in. The other fields are of one of them."""


def read_unstudied(database: Database, player: str, game_id: str | None) -> OwnRecord | None:
    """The game named, or else the latest that has not been studied. A very long one is cut short."""
    waiting = [game_id] if game_id else database.read(training.list_unstudied, player, GAMES_STUDIED)
    if not waiting:
        return None
    record = read_record(database, player, waiting[0])
    return replace(record, moves=record.moves[:_MOST_MOVES])


def find_in_review(record: OwnRecord, frames: ReplayFrames) -> list[Mistake]:
    game = record.game
    lapses = {lapse.index: lapse for lapse in list_lapses(frames.review)}
    steps = enumerate(islice(record.generate_steps(), max(lapses, default=-1) + 1))
    positions = {index: position_of(before) for index, (before, _, _) in steps if index in lapses}
    found: dict[object, Mistake] = {}
    for index, lapse in lapses.items():
        theme, cutting = cut_out(positions[index], lapse.hint)
        mistake = Mistake(
            id=sha256(f"{game.id} {index}".encode()).hexdigest()[:32],
            game_id=game.id,
            made_ms=as_moment(record.row.updated_ms),
            theme=theme,
            cutting=cutting,
            lost_game=lapse.lost_game,
            waited_ms=0,
        )
        # One safe square can be overlooked for several moves.
        found.setdefault(identify_puzzle(mistake), mistake).waited_ms += lapse.waited_ms
    return list(found.values())


def save_study(database: Database, record: OwnRecord, found: list[Mistake]) -> None:
    """Keep a game's mistakes. Studying it again changes nothing."""
    player = record.row.player
    with writing(database, player) as transaction:
        known = {mistake.id for mistake in find_mistakes(transaction, player)}
        save_mistakes(transaction, player, [mistake for mistake in found if mistake.id not in known])
        training.mark_studied(transaction, record.row.number)


def read_due(database: Database, player: str, game_id: str | None) -> list[Repeats]:
    """The mistakes that are due, or else all of one game. Those that lost a game come first.

    The first time of each is the one to tell of: that game's, or else the latest loss.
    """
    mistakes = database.read(find_mistakes, player)
    mistakes.sort(key=lambda mistake: (mistake.game_id != game_id, not mistake.lost_game))
    found = gather_repeats(mistakes)
    wanted = [one for one in found if (one.times[0].game_id == game_id if game_id else one.soonest.is_due)]
    return wanted[:MISTAKES_AT_ONCE]


def show_mistakes(mistakes: list[Repeats]) -> list[MistakeView]:
    return list(map(_show_mistake, mistakes))


def _show_mistake(repeats: Repeats) -> MistakeView:
    mistake = repeats.times[0]
    return MistakeView(
        mistake.id,
        mistake.game_id,
        mistake.made_ms,
        mistake.lost_game,
        mistake.waited_ms,
        mistake.cutting is not None,
        recall(mistake.theme, mistake.cutting, repeats.tries, Random()),
        len({one.game_id for one in repeats.times}),
    )
