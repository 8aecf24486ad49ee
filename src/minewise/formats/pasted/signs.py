"""The signs that people use for squares, in lower case. The manual has them as a table."""

SPACE = " "
NUMBERS = frozenset("12345678")
DIGITS = NUMBERS | {"0"}
COVERED = frozenset(["h", "x", "#", "n", "?", "■", "⬛", "🟦", "-1", "10", "null"])
EMPTY_BRACKETS = "▢"
"""What stands for `[ ]`, which some programs print for a covered square and others for an empty one."""
COVERED_OR_EMPTY = frozenset(".-_·□⬜" + EMPTY_BRACKETS)
"""The signs for a covered square that mean an empty one when another sign is the covered one."""
FLAGS = frozenset(["f", "!", "⚑", "🚩", "11"])
MINES = frozenset("*m💣💥")
SOLVED_MINES = MINES | {"x", "9", "-1"}
"""What a mine may be where every safe square shows its number."""
BOOLEANS = frozenset(["true", "false"])
KNOWN = DIGITS | COVERED | COVERED_OR_EMPTY | FLAGS | SOLVED_MINES | BOOLEANS | {SPACE}
