"""Getting a game its layout. The no-guess search is slow, so it runs in rounds, outside any transaction."""

from dataclasses import dataclass, replace
from random import Random

from minewise.core.grid import Grid, Square
from minewise.dealer.grade import Grade
from minewise.dealer.no_guess import DEAL_ROUNDS, Deal, NoBoardError, try_no_guess
from minewise.dealer.ordinary import deal_ordinary
from minewise.store.games import SavedGame


@dataclass(frozen=True)
class Order:
    """A request for one round of the no-guess search."""

    grid: Grid
    mines: int
    start: Square
    grade: Grade | None


@dataclass(frozen=True)
class Round:
    order: Order
    deal: Deal | None


def search(order: Order) -> Round:
    return Round(order, try_no_guess(order.grid, order.mines, order.start, Random(), order.grade))


def deal(game: SavedGame, start: Square, finished: Round | None) -> Order | None:
    """Give the game its layout, or return the search that is needed for one.

    Raises `NoBoardError` when the last round has found nothing.
    """
    rules = game.state.rules
    if not game.setup.no_guess:
        game.state = replace(game.state, layout=deal_ordinary(rules.grid, rules.mines, start, Random()))
        return None
    order = Order(rules.grid, rules.mines, start, game.setup.grade)
    if finished is None or finished.order != order:
        return order
    if finished.deal is not None:
        game.state = replace(game.state, layout=finished.deal.layout)
        game.grade = finished.deal.grade
        return None
    game.deal_rounds += 1
    if game.deal_rounds >= DEAL_ROUNDS:
        kind = f"{order.grade} no-guess" if order.grade else "no-guess"
        mines = "1 mine" if order.mines == 1 else f"{order.mines} mines"
        raise NoBoardError(f"No {kind} board with {mines} was found for this size and start.")
    return order
