"""The four levels of reasoning."""

from minewise.solver.choice import Choice


class Logic(Choice):
    """A level of reasoning. Each may also use the ones before it."""

    SINGLE = "single"
    """One number, with the mines already proved around it."""
    PAIRS = "pairs"
    """Two numbers that share covered squares."""
    COUNTER = "counter"
    """Once every mine is proved, the rest is safe."""
    FULL = "full"
    """Anything that holds in every layout that fits the numbers and the mine total."""
