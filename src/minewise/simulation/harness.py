"""Scores a bot, or two on the same boards."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import index
from pathlib import Path

from minewise.core.errors import MinewiseError
from minewise.core.grid import Square, to_square
from minewise.core.moves import Move, MoveKind
from minewise.library.playing import First, Game, SizeLike, check_first, replay, to_size
from minewise.simulation.boards import Boards, choose_seed
from minewise.simulation.intervals import paired_interval, wilson_interval
from minewise.simulation.referee import Bot, BotGame

BOT_GAMES = 1000
TIMEOUT = 10
_LOSSES_KEPT = 100
"""How many losses of each kind are kept."""
_REPLAY_MOVE_MS = 250


@dataclass(frozen=True)
class Score:
    """How a bot did, as `simulate` finds it."""

    games: int
    won: int
    avoidable: int
    """The games lost while a square was safe, or on a certain mine."""
    forced: int
    """The games lost on a guess, when nothing was safe."""
    move_ms: float = field(compare=False)
    seed: int
    _boards: Boards = field(repr=False)
    _wins: bytes = field(repr=False)
    _losses: list[tuple[int, BotGame]] = field(repr=False, compare=False)
    against: "Score | None" = None
    """The other bot's score, on the same boards."""

    @property
    def win_rate(self) -> float:
        return self.won / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.won, self.games)

    @property
    def difference(self) -> float | None:
        """This win rate less the other bot's."""
        return (self.won - self.against.won) / self.games if self.against else None

    @property
    def difference_interval(self) -> tuple[float, float] | None:
        if self.against is None:
            return None
        gained = sum(map(int.__gt__, self._wins, self.against._wins))
        return paired_interval(gained, gained - self.won + self.against.won, self.games)

    @cached_property
    def losses(self) -> list[Game]:
        """The first 100 avoidable losses, and then the first 100 forced ones."""
        boards = self._boards
        return [replay(boards.deal(number), _list_moves(boards, lost)) for number, lost in self._losses]


def simulate(
    board: SizeLike,
    bot: Bot | str,
    *,
    against: Bot | str | None = None,
    games: int = BOT_GAMES,
    seed: int | None = None,
    start: Square | None = None,
    first: First = "opening",
    jobs: int = 1,
    timeout: float = TIMEOUT,
    save_losses: str | os.PathLike[str] | None = None,
) -> Score:
    """Have a bot play many games, in `jobs` other processes. `start` is opened for it.

    A bot is a function from a `Position` to the square to open, or "module:function", or "minewise". Raises
    `BotError` if it fails, or takes over `timeout` seconds for a move.
    """
    size = to_size(board)
    check_first(first)
    for name, count in (("games", games), ("jobs", jobs)):
        if index(count) < 1:
            raise MinewiseError(f"The number of {name} must be 1 or more, not {count}.")
    start = size.grid.middle if start is None else to_square(start)
    boards = Boards(size, start, choose_seed() if seed is None else index(seed), first == "opening")
    bots = [bot] if against is None else [bot, against]
    return run_bots(boards, bots, index(games), min(jobs, os.cpu_count() or 1), timeout, save_losses)


def run_bots(
    boards: Boards,
    bots: Sequence[Bot | str],
    games: int,
    jobs: int,
    timeout: float,
    folder: str | os.PathLike[str] | None,
    advance: Callable[[int], None] = lambda games: None,
) -> Score:
    # Loading the means to start processes would slow `import minewise`.
    from minewise.simulation.bot_games import generate_outcomes, pack_bot

    if not timeout > 0:
        raise MinewiseError(f"The timeout must be more than 0 seconds, not {timeout}.")
    # Whatever can be refused is refused before the games, and not after them.
    boards.deal(0)
    packed = list(map(pack_bot, bots))
    if folder is not None:
        _write_losses(Path(folder), "", boards, [])
    scores: list[Score] = []
    for name, source in packed:
        with closing(generate_outcomes(boards, name, source, games, jobs, timeout)) as outcomes:
            scores.append(_add_up(boards, outcomes, advance))
        if folder is not None and len(scores) == 1:
            _write_losses(Path(folder), name, boards, scores[0]._losses)
    return replace(scores[0], against=scores[1]) if scores[1:] else scores[0]


def _add_up(boards: Boards, outcomes: Iterable[BotGame], advance: Callable[[int], None]) -> Score:
    wins = bytearray()
    losses: dict[bool, list[tuple[int, BotGame]]] = {True: [], False: []}
    avoidable, moves, seconds = 0, 0, 0.0
    for number, outcome in enumerate(outcomes):
        wins.append(outcome.won)
        avoidable += outcome.avoidable
        moves += len(outcome.squares)
        seconds += outcome.seconds
        if not outcome.won and len(kept := losses[outcome.avoidable]) < _LOSSES_KEPT:
            kept.append((number, outcome))
        advance(1)
    games, won, move_ms = len(wins), sum(wins), 1000 * seconds / max(moves, 1)
    forced, kept = games - won - avoidable, losses[True] + losses[False]
    return Score(games, won, avoidable, forced, move_ms, boards.seed, boards, bytes(wins), kept)


def _list_moves(boards: Boards, outcome: BotGame) -> list[Move]:
    squares = [boards.start, *outcome.squares]
    return [Move(MoveKind.OPEN, square, _REPLAY_MOVE_MS * turn) for turn, square in enumerate(squares)]


def _write_losses(folder: Path, name: str, boards: Boards, losses: list[tuple[int, BotGame]]) -> None:
    from minewise.formats import replay_game, write_contents

    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number, lost in losses:
            recorded = replay_game(boards.deal(number), _list_moves(boards, lost), player=name)
            kind = "avoidable" if lost.avoidable else "forced"
            (folder / f"{kind}-{boards.seed}-{number + 1}.evf").write_bytes(write_contents(recorded, "evf"))
    except OSError as error:
        raise MinewiseError(f"Cannot save the losses in {folder}: {error.strerror}.") from None
