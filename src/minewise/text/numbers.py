"""Amounts as a person would say them."""

from collections.abc import Sequence

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def spell(amount: int) -> str:
    """An amount as a word if it is small, so that a digit always means a number on the board."""
    return _SMALL[amount] if amount < len(_SMALL) else f"{amount:,}"


def choose_form(forms: Sequence[str], amount: int) -> str:
    """The form for an amount. The forms are for one, two and so on, and the last is for every other."""
    return forms[amount - 1 if 0 < amount < len(forms) else -1]


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {choose_form((noun, plural or noun + 's'), abs(count))}"


def ordinal(place: int) -> str:
    endings = {} if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{place:,}{endings.get(place % 10, 'th')}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(chance: float) -> str:
    """A chance in per cent, rounded half up as the page does, but never to a certainty that it is not."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{int(chance * 100 + 0.5)}%"


def is_clearly_lower(chance: float, other: float) -> bool:
    """Whether it is still the lower once both are rounded."""
    return chance < other and percent(chance) != percent(other)
