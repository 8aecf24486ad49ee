"""Plays games by itself, and makes puzzles of the moments at which it has to think."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from minewise.core.grid import Bits, generate_indexes
from minewise.core.layout import Layout
from minewise.core.size import PRESETS, Size
from minewise.dealer.ordinary import deal_ordinary
from minewise.solver.bit_rules import prove_by_pairs, prove_by_singles
from minewise.solver.budget import Budget
from minewise.solver.counting.frontier import Frontier, pack, read_surroundings
from minewise.solver.counting.layout_count import count_layouts
from minewise.solver.counting.regions import split_regions
from minewise.solver.errors import WorkLimitError
from minewise.solver.self_play import SelfPlay
from minewise.training.cropping import Moment, crop
from minewise.training.guesses import has_other_toss
from minewise.training.ideas import Idea, generate_pair_ideas, name_theme, prove_by_numbers
from minewise.training.puzzle import Puzzle, identify
from minewise.training.themes import ENDGAMES, GUESSES, SINGLES, Theme

_BOARDS = {
    Theme.ONE_TWO_ONE: PRESETS["intermediate"],
    Theme.ONE_TWO_TWO_ONE: PRESETS["intermediate"],
    **dict.fromkeys(ENDGAMES, Size(8, 8, 16)),
}
"""The boards on which a theme is commoner than on Expert: fewer mines for long walls, small for endgames."""
_MOMENTS_KEPT = 50
_ENDGAME_SQUARES = range(4, 17)
MOST_GUESS_LAYOUTS = 60
_MOST_PROOF_STEPS = 7
_REPEATS_REMEMBERED = 100_000


def generate_puzzles(random: Random, themes: Sequence[Theme] = tuple(Theme)) -> Iterator[Puzzle]:
    """Puzzles without end. Each round has every theme once, in an order of its own."""
    miner = Miner(random)
    while True:
        for theme in random.sample(themes, len(themes)):
            yield miner.mine(theme)


class Miner:
    """A source of puzzles. A game played for one theme has moments of others, which it keeps for later."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._moments: dict[Theme, deque[Moment]] = {theme: deque(maxlen=_MOMENTS_KEPT) for theme in Theme}
        self._given: set[str] = set()

    def mine(self, theme: Theme) -> Puzzle:
        """A puzzle that this miner has not lately given, even turned or mirrored."""
        if len(self._given) >= _REPEATS_REMEMBERED:
            self._given.clear()
        while True:
            while not self._moments[theme]:
                self._play(theme)
            puzzle = crop(self._moments[theme].pop(), self._random)
            if puzzle and is_fair(puzzle) and (name := identify(puzzle.position)) not in self._given:
                self._given.add(name)
                return puzzle

    def _play(self, theme: Theme) -> None:
        size = _BOARDS.get(theme, PRESETS["expert"])
        start = (self._random.randrange(size.width), self._random.randrange(size.height))
        layout = deal_ordinary(size.grid, size.mines, start, self._random)
        generate = _generate_singles if theme in SINGLES else partial(_generate_stalls, wanted=theme)
        with suppress(WorkLimitError):
            for moment in generate(layout, size.grid.bit(start), self._random):
                self._moments[moment.idea.theme].append(moment)


def _generate_singles(layout: Layout, start: Bits, random: Random) -> Iterator[Moment]:
    """A moment for each round of flagging, and of opening, before single numbers first stall."""
    grid, flags = layout.grid, 0
    opened = layout.flood(start, grid.everything)

    def pick(theme: Theme, numbers: Bits) -> Moment:
        number = 1 << random.choice(list(generate_indexes(numbers)))
        return Moment(layout, opened, flags, Idea(theme, grid.spread(number) & ~(opened | flags), number))

    while True:
        safe = layout.safe_bits & ~opened
        if mines := prove_by_singles(grid.stride, opened, safe) & layout.mine_bits & ~flags:
            yield pick(Theme.ALL_MINES, opened & grid.spread(mines) & ~grid.spread(safe))
        flags |= mines
        hidden = layout.mine_bits & ~flags
        if not (safe := safe & prove_by_singles(grid.stride, opened, hidden)):
            return
        yield pick(Theme.ALL_SAFE, opened & grid.spread(safe) & ~grid.spread(hidden))
        opened |= layout.flood(safe, ~opened)


def _generate_stalls(layout: Layout, start: Bits, random: Random, wanted: Theme) -> Iterator[Moment]:
    """The ideas at each stall. Counting is slow, so it is done only for a theme that takes it.

    Where the player finds nothing they guess, and are lucky, so that every game reaches its end.
    """
    grid = layout.grid
    game = SelfPlay(grid, layout.mine_bits, start)
    while not game.is_cleared:
        flags = layout.mine_bits ^ game.hidden_mines
        ideas: Iterable[Idea | None] = ()
        if proved := prove_by_pairs(grid.stride, game.opened, game.hidden_safe, game.hidden_mines):
            if wanted not in ENDGAMES and (wanted is not Theme.ONE_TWO_TWO_ONE or _has_long_wall(game)):
                pairs = generate_pair_ideas(_read_near(game, proved), flags)
                ideas = {idea.numbers: idea for idea in pairs}.values()
        else:
            if wanted in ENDGAMES:
                ideas = [_find_endgame(game, flags)]
            elif wanted is Theme.CHAIN:
                ideas = [_find_chain(game.frontier())]
            proved = _guess_luckily(game, flags, random)
        yield from (Moment(layout, game.opened, flags, idea) for idea in ideas if idea)
        game.reveal(proved)


def _has_long_wall(game: SelfPlay) -> bool:
    """Whether four numbers face two mines between two safe squares. It spares most stalls a closer look."""
    stride, safe, mines, opened = game.grid.stride, game.hidden_safe, game.hidden_mines, game.opened
    for along, across in ((1, stride), (stride, 1)):
        walls = safe & mines >> along & mines >> 2 * along & safe >> 3 * along
        numbers = opened & opened >> along & opened >> 2 * along & opened >> 3 * along
        if walls & (numbers << across | numbers >> across):
            return True
    return False


def _read_near(game: SelfPlay, squares: Bits) -> Frontier:
    """Only the numbers that can be in a pattern which decides these squares."""
    grid, undecided = game.grid, game.hidden_safe | game.hidden_mines
    numbers = game.opened & grid.spread(undecided) & grid.spread(grid.spread(grid.spread(squares)))
    return Frontier(grid, undecided, 0, read_surroundings(grid, numbers, undecided, game.hidden_mines))


def _find_chain(frontier: Frontier) -> Idea | None:
    chained = prove_by_numbers(frontier)
    return (
        Idea(Theme.CHAIN, chained, frontier.grid.spread(chained) & pack(frontier.clues)) if chained else None
    )


def _find_endgame(game: SelfPlay, flags: Bits) -> Idea | None:
    squares = (game.hidden_safe | game.hidden_mines).bit_count()
    if squares not in _ENDGAME_SQUARES:
        return None
    frontier = game.frontier()
    count = count_layouts(frontier, split_regions(frontier), Budget())
    if certain := count.safe | count.mines:
        return Idea(Theme.COUNTER, certain)
    if count.layouts > MOST_GUESS_LAYOUTS:
        return None
    return Idea(Theme.FIFTY_FIFTY if _find_sealed(game, flags) else Theme.BEST_GUESS)


def _guess_luckily(game: SelfPlay, flags: Bits, random: Random) -> Bits:
    """A safe square to guess. A true 50/50 is left until last, so that it is met among other guesses."""
    choices = game.hidden_safe & ~_find_sealed(game, flags)
    choices = choices & game.grid.spread(game.opened) or choices or game.hidden_safe
    return 1 << random.choice(list(generate_indexes(choices)))


def _find_sealed(game: SelfPlay, flags: Bits) -> Bits:
    """Each mine and safe square side by side, where only flags touch one of the two and not the other."""
    stride, safe, mines, sealed = game.grid.stride, game.hidden_safe, game.hidden_mines, 0
    witnesses = game.grid.everything & ~flags
    for along, across in ((1, stride), (stride, 1)):
        in_line = witnesses | witnesses << across | witnesses >> across
        firsts = (mines & safe >> along | safe & mines >> along) & ~(in_line << along | in_line >> 2 * along)
        sealed |= firsts | firsts << along
    return sealed


def is_fair(puzzle: Puzzle) -> bool:
    """Whether it can be missed, has a short proof of its theme, and has at most half its guesses right."""
    if set(puzzle.covered) in (puzzle.safe, puzzle.mines):
        return False
    if puzzle.theme not in GUESSES:
        proofs = [proof for _, proof in puzzle.proofs]
        length = sum(1 for proof in proofs for step in proof.steps for _ in step.generate_inferences())
        is_argued = all(proof.steps or proof.plain for proof in proofs)
        return length <= _MOST_PROOF_STEPS and is_argued and name_theme(*puzzle.proofs[0]) is puzzle.theme
    if not 0 < 2 * len(puzzle.guesses) <= len(puzzle.covered):
        return False
    return puzzle.theme is Theme.BEST_GUESS or not has_other_toss(puzzle.position, puzzle.guesses)
