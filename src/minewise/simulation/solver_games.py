"""Has the solver play many games, to measure how often it wins."""

from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass

from minewise.core.errors import MinewiseError
from minewise.dealer.ordinary import room_for_mines, scatter
from minewise.simulation.boards import Boards, seed_board
from minewise.solver.logic import Logic
from minewise.solver.self_play import SelfPlay

_SQUARES_A_BATCH = 100_000
"""A batch's size: enough to hide the cost of sending it to a process, and small for a smooth progress bar."""
_SQUARES_A_GUESSING_BATCH = 10_000
_CHECK_SECONDS = 0.5


@dataclass(frozen=True)
class Simulation:
    boards: Boards
    logic: Logic = Logic.FULL
    guess: bool = False
    """Whether to play on with the best guess when nothing is certain."""

    def generate_results(self, games: int, jobs: int) -> Generator[tuple[int, int], None, None]:
        """Yield how many games were played and won, batch by batch. The sums do not depend on `jobs`."""
        squares = _SQUARES_A_GUESSING_BATCH if self.guess else _SQUARES_A_BATCH
        length = max(1, squares // (self.boards.size.width * self.boards.size.height))
        batches = (range(first, min(first + length, games)) for first in range(0, games, length))
        jobs = min(jobs, -(-games // length))
        if jobs <= 1:
            yield from map(self.play, batches)
            return
        yield from self._generate_in_parallel(batches, jobs)

    def _generate_in_parallel(self, batches: Iterator[range], jobs: int) -> Iterator[tuple[int, int]]:
        # Loading these would slow the start of every other command.
        from pebble import ProcessExpired

        from minewise.processes import Worker

        workers = [Worker() for _ in range(jobs)]
        try:
            # Two batches each, so that none waits for its next.
            free = workers * 2
            running: dict[Future[tuple[int, int]], Worker] = {}
            while True:
                if any(worker.is_broken for worker in workers):
                    raise BrokenProcessPool
                for worker, batch in zip(free, batches, strict=False):
                    running[worker.submit(self.play, batch)] = worker
                if not running:
                    return
                done = wait(running, _CHECK_SECONDS, FIRST_COMPLETED).done
                free = [running.pop(task) for task in done]
                yield from (task.result() for task in done)
        except (ProcessExpired, BrokenProcessPool):
            raise MinewiseError(
                "One of the simulation's processes was killed, perhaps for lack of memory. Try fewer --jobs."
            ) from None
        finally:
            Worker.stop_all(workers)

    def play(self, numbers: range) -> tuple[int, int]:
        """Play these games. Each has a seed of its own, so every strategy meets the same boards."""
        boards = self.boards
        grid, mines = boards.size.grid, boards.size.mines
        room = room_for_mines(grid, mines, boards.start, opening=boards.opening)
        first = grid.bit(boards.start)
        won = 0
        for number in numbers:
            game = SelfPlay(grid, scatter(room, mines, seed_board(boards.seed, number)), first)
            won += game.clear_guessing() if self.guess else game.clear(self.logic)
        return len(numbers), won
