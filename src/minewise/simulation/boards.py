"""The boards of a simulation. Each has a seed of its own, so every player meets the same ones."""

from dataclasses import dataclass
from random import Random

from minewise.core.grid import Square
from minewise.core.layout import Layout
from minewise.core.size import Size
from minewise.dealer.ordinary import deal_ordinary


@dataclass(frozen=True)
class Boards:
    size: Size
    start: Square
    seed: int
    opening: bool = True
    """Whether the start's neighbours are free of mines too."""

    def deal(self, number: int) -> Layout:
        random = seed_board(self.seed, number)
        return deal_ordinary(self.size.grid, self.size.mines, self.start, random, opening=self.opening)


def seed_board(seed: int, number: int) -> Random:
    return Random(f"{seed}/{number}")


def choose_seed() -> int:
    return Random().randrange(10**9)
