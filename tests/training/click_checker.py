"""Checks a click puzzle by brute force, from what the player sees. It shares no code with the package."""

from itertools import combinations, count


class Seen:
    def __init__(self, rows, mine_count):
        self.symbols = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
        self.mine_count = mine_count
        self.around = {
            (x, y): frozenset(
                at for at in self.symbols if at != (x, y) and abs(at[0] - x) <= 1 and abs(at[1] - y) <= 1
            )
            for x, y in self.symbols
        }
        self.opened = frozenset(at for at, symbol in self.symbols.items() if symbol.isdigit())
        self.flags = frozenset(at for at, symbol in self.symbols.items() if symbol == "F")

    def list_layouts(self):
        """Every way in which the mines could lie. Flags are not trusted."""
        ways, placed = [frozenset()], self.opened
        for number in sorted(self.opened):
            fresh, placed = self.around[number] - placed, placed | self.around[number]
            ways = [
                way.union(more)
                for way in ways
                if (needs := int(self.symbols[number]) - len(way & self.around[number])) >= 0
                for more in combinations(fresh, needs)
            ]
        rest = self.symbols.keys() - placed
        fitting = [way for way in ways if len(way) <= self.mine_count]
        return [way.union(more) for way in fitting for more in combinations(rest, self.mine_count - len(way))]

    def play(self, mines, state, kind, square):
        """The open squares and the flags after a click, which must be a right one."""
        opened, flags = state
        if kind == "flag":
            assert square in mines
            return opened, flags | {square}
        if kind == "chord":
            assert square in opened
            assert len(self.around[square] & flags) == len(self.around[square] & mines)
        waiting, opened = list(self.around[square] - flags) if kind == "chord" else [square], set(opened)
        while waiting:
            if (at := waiting.pop()) not in opened:
                assert at not in mines
                opened.add(at)
                if not self.around[at] & mines:
                    waiting += self.around[at]
        return frozenset(opened), flags

    def count_fewest(self, mines, kinds=("open", "flag", "chord"), flags=None):
        """Tries every right click in every state, a click at a time."""
        safe = self.symbols.keys() - mines
        states = {(self.opened, self.flags if flags is None else flags)}
        met = set(states)
        for clicks in count():
            if any(opened == safe for opened, _ in states):
                return clicks
            states = {
                self.play(mines, state, kind, square)
                for state in states
                for kind in kinds
                for square in self._list_targets(mines, safe, state, kind)
            } - met
            met |= states
        raise AssertionError

    def _list_targets(self, mines, safe, state, kind):
        opened, flags = state
        if kind == "chord":
            return [
                at for at in opened if self.around[at] & mines <= flags and self.around[at] & safe - opened
            ]
        return mines - flags if kind == "flag" else safe - opened


def check_way(view):
    """Checks that a puzzle's view proves its layout, and that its way wins. Gives the board and its mines."""
    mines = frozenset(
        (x, y) for y, row in enumerate(view.layout) for x, sign in enumerate(row) if sign == "*"
    )
    seen = Seen(view.rows, len(mines))
    assert [way for way in seen.list_layouts() if seen.flags <= way] == [mines]
    state = seen.opened, seen.flags
    for click in view.best_way:
        state = seen.play(mines, state, click.kind, click.square)
    assert state[0] == seen.symbols.keys() - mines
    return seen, mines
