"""Decides by plain backtracking whether some numbers prove a claim. It shares nothing with the solver."""

from collections.abc import Iterable, Mapping

from minewise import Position
from minewise.core.grid import Square
from tests.solver.brute_force import covered_squares, neighbours

Rule = tuple[frozenset[Square], int]


def can_fit(
    position: Position, numbers: Iterable[Square], counter: bool, fixed: Mapping[Square, bool]
) -> bool:
    """Whether some layout meets these numbers (and the mine total) with these squares as given."""
    rules = [(_covered_around(position, square), position.numbers[square]) for square in numbers]
    if counter:
        rules.append((frozenset(covered_squares(position)), position.mine_count))
    known = dict.fromkeys(position.known_mines, True) | dict.fromkeys(position.known_safe, False)
    if any(known.get(square, is_mine) != is_mine for square, is_mine in fixed.items()):
        return False
    return _search(rules, known | dict(fixed))


def proves(
    position: Position, numbers: Iterable[Square], counter: bool, square: Square, is_mine: bool
) -> bool:
    return not can_fit(position, numbers, counter, {square: not is_mine})


def _covered_around(position: Position, square: Square) -> frozenset[Square]:
    return frozenset(s for s in neighbours(square) if s in position.grid and s not in position.numbers)


def _search(rules: list[Rule], fixed: Mapping[Square, bool]) -> bool:
    mines = {square for square, is_mine in fixed.items() if is_mine}
    rules = [(squares.difference(fixed), need - len(squares & mines)) for squares, need in rules]
    if any(not 0 <= need <= len(squares) for squares, need in rules):
        return False
    rules = [rule for rule in rules if rule[0]]
    forced = {square: need > 0 for squares, need in rules if need in (0, len(squares)) for square in squares}
    if forced:
        return _search(rules, forced)
    if len(rules) < 2:
        return True
    *local, (pool, total) = sorted(rules, key=lambda rule: len(rule[0]))
    squares = [square for squares, _ in local for square in squares]
    if len(squares) == len(set(squares)) and pool.issuperset(squares):
        # Separate rules inside one large one need only add up, which spares trying each of their layouts.
        return 0 <= total - sum(need for _, need in local) <= len(pool) - len(squares)
    square = max(sorted(squares), key=squares.count)
    return _search(rules, {square: True}) or _search(rules, {square: False})
