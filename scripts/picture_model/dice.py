"""Random choices, and random colours of the kinds that games use."""

import colorsys
from random import Random

import numpy as np

Colour = tuple[int, int, int]
WHITE, BLACK = (255, 255, 255), (0, 0, 0)


class Dice(Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def odds(self, chance: float) -> bool:
        return self.random() < chance

    def maybe(self, chance: float, low: float, high: float) -> float:
        """A value in that range, with that chance, or else 0."""
        return self.uniform(low, high) if self.odds(chance) else 0

    def spread(self, low: float, high: float) -> float:
        """A value in that range, of which the small are likelier."""
        return low * (high / low) ** self.random()

    def hue(self, saturation: float, value: float) -> Colour:
        red, green, blue = colorsys.hsv_to_rgb(self.random(), saturation, value)
        return (int(red * 255), int(green * 255), int(blue * 255))

    def colour(self) -> Colour:
        saturation = self.choice([0, self.uniform(0, 0.15), self.uniform(0.1, 0.5), self.uniform(0.4, 1)])
        return self.hue(saturation, self.choice([self.random(), self.uniform(0.7, 1), self.uniform(0.1, 1)]))

    def vivid(self) -> Colour:
        return self.hue(self.uniform(0.6, 1), self.uniform(0.5, 1))

    def unlike(self, other: Colour, least: int = 70) -> Colour:
        """A colour that shows against another."""
        while distance(colour := self.choice([self.colour, self.vivid])(), other) < least:
            pass
        return colour

    def near(self, colour: Colour, low: float, high: float) -> Colour:
        """The colour, lighter or darker by an amount in that range."""
        amount = self.spread(low, high) * self.choice([-1, 1])
        return shade(colour, amount if 0 <= sum(colour) / 3 + amount <= 255 else -amount)


def distance(first: Colour, second: Colour) -> float:
    """How unlike two colours look. Blue counts least."""
    return max(abs(a - b) * weight for a, b, weight in zip(first, second, (0.8, 1, 0.6), strict=True))


def shade(colour: Colour, amount: float) -> Colour:
    red, green, blue = (int(min(255, max(0, part + amount))) for part in colour)
    return (red, green, blue)


def blend(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (int(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return (red, green, blue)
