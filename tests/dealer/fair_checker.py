"""A player who reads only the printed board, and shares no code with the solver."""

from collections import defaultdict
from itertools import product

from minewise import Game


class Checker:
    """What is certain on a board, as far as its numbers have been read."""

    def __init__(self, width, height, mines):
        self.total = mines
        squares = list(product(range(width), range(height)))
        self.near = {
            (x, y): set(
                product(range(max(x - 1, 0), min(x + 2, width)), range(max(y - 1, 0), min(y + 2, height)))
            )
            for x, y in squares
        }
        self.numbers, self.mines, self.unknown = {}, set(), set(squares)
        self.live = set()

    def read(self, game):
        rows = str(game).split("\n")
        assert all(rows[y][x] == str(number) for (x, y), number in self.numbers.items()), "a number changed"
        fresh = {(x, y): int(rows[y][x]) for x, y in self.unknown if rows[y][x].isdigit()}
        self.numbers |= fresh
        self.unknown -= fresh.keys()
        self.live = {square for square in self.live | fresh.keys() if self.near[square] & self.unknown}

    def list_rules(self):
        rules = (
            (self.near[square] & self.unknown, self.numbers[square] - len(self.near[square] & self.mines))
            for square in sorted(self.live)
        )
        return [rule for rule in rules if rule[0]]

    def find_safe(self):
        """Some safe squares, or none only if there is none. The mines that it finds are noted."""
        while True:
            rules = self.list_rules()
            if safe := {square for squares, need in rules if not need for square in squares}:
                return safe
            mines = {square for squares, need in rules if need == len(squares) for square in squares}
            if not mines:
                return self.settle()
            self._note(mines)

    def settle(self):
        """All the safe squares. Every certain mine is noted."""
        safe, mines = self.find_certain()
        self._note(mines)
        return safe

    def _note(self, mines):
        self.mines |= mines
        self.unknown -= mines

    def find_certain(self, *supposed):
        """The safe squares and the mines. A set of mine totals is an integer, with a bit for each."""
        parts = [_list_totals(*part) for part in _split([*self.list_rules(), *supposed])]
        if inside := self.unknown.difference(*(choices for _, choices in parts)):
            fewer = (1 << len(inside)) - 1
            parts.append((fewer | fewer << 1, dict.fromkeys(inside, (fewer, fewer << 1))))
        left, certain = self.total - len(self.mines), (set(), set())
        for part in parts:
            others = 1
            for other in parts:
                others = others if other is part else _add(other[0], others)
            fitting = sum(1 << held for held in range(left + 1) if others >> left - held & 1)
            for square, totals in part[1].items():
                for value in (0, 1):
                    if not totals[1 - value] & fitting:
                        certain[value].add(square)
        return certain

    def is_toss(self, square):
        """Whether its mines swap with those of other squares unseen, in every layout. Call `settle` first."""
        (safe, mines), (safe_if, mines_if) = (self.find_certain(({square}, value)) for value in (0, 1))
        one, other = mines & safe_if, safe & mines_if
        outside = self.near.keys() - self.mines - one - other
        return len(one) == len(other) and all(
            len(self.near[each] & one) == len(self.near[each] & other) for each in outside
        )


def _add(some, others):
    total = 0
    while some:
        total |= others * (some & -some)
        some &= some - 1
    return total


def _split(rules):
    """Each group of linked rules, with its squares in the order that they were reached."""
    touching = defaultdict(list)
    for rule in rules:
        for square in rule[0]:
            touching[square].append(rule)
    seen = set()
    for first in sorted(touching):
        if first not in seen:
            order, waiting = [], [first]
            while waiting:
                if (square := waiting.pop()) not in seen:
                    seen.add(square)
                    order.append(square)
                    for squares, _ in sorted(touching[square], key=lambda rule: -len(rule[0] - seen)):
                        waiting += sorted(squares - seen)
            yield order, [rule for rule in rules if not rule[0].isdisjoint(order)]


def _list_totals(order, rules):
    """The totals that the squares can hold, and for each square those with it safe and with it a mine."""
    layers, links, later = [{tuple(need for _, need in rules): 1}], [], set(order)
    for square in order:
        later.remove(square)
        room = {place: len(squares & later) for place, (squares, _) in enumerate(rules) if square in squares}
        layers.append(defaultdict(int))
        links.append([])
        for (needs, totals), value in product(layers[-2].items(), (0, 1)):
            if all(0 <= needs[place] - value <= most for place, most in room.items()):
                after = tuple(need - value * (place in room) for place, need in enumerate(needs))
                layers[-1][after] |= totals << value
                links[-1].append((needs, value, after))
    onward, choices = dict.fromkeys(layers[-1], 1), {}
    for place in reversed(range(len(order))):
        earlier, choices[order[place]] = defaultdict(int), [0, 0]
        for needs, value, after in links[place]:
            if rest := onward.get(after, 0) << value:
                earlier[needs] |= rest
                choices[order[place]][value] |= _add(rest, layers[place][needs])
        onward = earlier
    return sum(onward.values()), choices


def generate_turns(size, random, **rules):
    """Opens what is safe, or else any square that could be. Yields the game and its checker at each turn."""
    game, checker = Game(size, seed=random.getrandbits(64), **rules), Checker(*size)
    while game.status == "playing":
        for square in sorted(checker.find_safe()) or [random.choice(sorted(checker.unknown))]:
            game.open(square)
        checker.read(game)
        yield game, checker
