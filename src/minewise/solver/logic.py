"""The four levels of reasoning."""

from minewise.solver.choice import Choice


class Logic(Choice):
    """Each level may also use the ones before it, and compares as greater than them."""

    SINGLE = "single"
    """One number, with the mines already proved around it."""
    PAIRS = "pairs"
    """Two numbers that share covered squares."""
    COUNTER = "counter"
    """Once every mine is proved, the rest is safe."""
    FULL = "full"
    """Anything that holds in every layout that fits the numbers and the mine total."""

    # Text would compare by the alphabet, which puts "full" below "single".
    def __lt__(self, other: str) -> bool:
        return _STRENGTH[self] < _STRENGTH[Logic(other)]

    def __le__(self, other: str) -> bool:
        return _STRENGTH[self] <= _STRENGTH[Logic(other)]

    def __gt__(self, other: str) -> bool:
        return not self <= other

    def __ge__(self, other: str) -> bool:
        return not self < other


_STRENGTH = {logic: strength for strength, logic in enumerate(Logic)}
