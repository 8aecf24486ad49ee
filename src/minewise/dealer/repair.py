"""Turns a layout into one that needs no guess, for boards on which chance would take too long.

The board is played, and wherever play is stuck one square of the frontier gains or loses a mine. Gains and
losses take turns, so the density stays even, and mines are not pushed ahead of the play into far corners.
Changing a hidden square never undoes a deduction from one or two numbers, so one pass does nearly all the
work. Further passes mend what the rarer changes broke, until one goes through untouched.
"""

from random import Random

from minewise.core.grid import Bits, Grid
from minewise.dealer.grade import Grade, logic_within
from minewise.dealer.ordinary import scatter
from minewise.solver.logic import Logic
from minewise.solver.self_play import SelfPlay

_SPARE_STALLS = 3000
"""How many stalls an attempt may have beyond one for each square."""
_FULL_USES_SOUGHT: dict[Grade | None, int] = {Grade.HARD: 1, Grade.FIENDISH: 2}


class Repair:
    """One attempt at a board with this many mines in `room`."""

    def __init__(self, grid: Grid, room: Bits, count: int, random: Random) -> None:
        self.grid = grid
        self.room = room
        self.count = count
        self.random = random
        self.mines = scatter(room, count, random)
        self.stalls = 0
        self.counting_steps = 0

    def run(self, start: Bits, grade: Grade | None) -> Bits | None:
        """The mines of a board that can be cleared within the grade, or None if the attempt fails."""
        before = self.mines
        while self._play_through(start, grade):
            if self.mines == before:
                return self.mines
            while surplus := self._surplus():
                self.mines ^= self._pick(self.mines if surplus > 0 else self.room ^ self.mines)
            before = self.mines
        return None

    def _play_through(self, start: Bits, grade: Grade | None) -> bool:
        game = SelfPlay(self.grid, self.mines, start)
        stall_limit = self.room.bit_count() + _SPARE_STALLS
        moved = True
        while moved and not game.is_cleared and self.stalls < stall_limit:
            self.stalls += 1
            logic = logic_within(grade, game)
            if logic is Logic.FULL and game.uses[Logic.FULL] >= _FULL_USES_SOUGHT.get(grade, 0):
                # Counting at every stall is slow, and later changes can undo what it proves.
                logic = Logic.COUNTER
            moved = game.advance(logic) or self._change_frontier(game) or self._breach_wall(game)
        self.counting_steps += game.counting_steps
        return game.is_cleared

    def _change_frontier(self, game: SelfPlay) -> bool:
        near = self.grid.spread(game.opened)
        safe, mines = near & game.hidden_safe, near & game.hidden_mines
        if not mines:
            return False
        # Strict turns could go round for ever, so a surplus only makes a removal more likely.
        surplus = self._surplus()
        removing = self.random.randrange(2 + abs(surplus)) > 0
        removing ^= surplus < 0
        square = self._pick(mines if removing else safe)
        self.mines ^= square
        game.hidden_mines ^= square
        game.hidden_safe ^= square
        game.reveal(0)
        return True

    def _breach_wall(self, game: SelfPlay) -> bool:
        """Take a mine out of a wall that cuts off safe squares. False if holes are what cuts them off."""
        hidden = game.hidden_safe | game.hidden_mines
        wall = self.mines & self.grid.spread(game.opened)
        wall = wall & self.grid.spread(game.hidden_safe) or wall & self.grid.spread(hidden)
        if not wall:
            return False
        square = self._pick(wall)
        self.mines ^= square
        game.hidden_safe |= square
        game.reveal(square)
        return True

    def _surplus(self) -> int:
        return self.mines.bit_count() - self.count

    def _pick(self, squares: Bits) -> Bits:
        """One of the squares at random, found by halving so that a large board costs little more."""
        rank = self.random.randrange(squares.bit_count())
        index = 0
        while (half := squares.bit_length() // 2) > 0:
            lower = squares & (1 << half) - 1
            if rank < (below := lower.bit_count()):
                squares = lower
            else:
                squares >>= half
                rank -= below
                index += half
        return 1 << index
