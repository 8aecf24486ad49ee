"""A limit on work. It counts steps, not seconds, so that a position gets the same answer on any machine.

A step is about one state tried against one choice for a box.
"""

from minewise.solver.errors import past_limit

STEP_LIMIT = 2_000_000
BIT_PRODUCTS_A_STEP = 400_000
"""How much long multiplication makes a step. It costs by the product of the two lengths."""


class Budget:
    def __init__(self, limit: int | None = STEP_LIMIT) -> None:
        self.limit = limit
        self.spent = 0

    def spend(self, steps: int) -> None:
        """Account for work that is about to be done. Raises `WorkLimitError` if it is too much."""
        self.spent += steps
        if self.limit is not None and self.spent > self.limit:
            raise past_limit(self.limit)
