"""The modes in which other programs' games are played, and which of them can set a record."""

from enum import StrEnum

from minewise.core.game import Guessing


class ReplayMode(StrEnum):
    """The mode that a replay was played in. Saves hold these values for good.

    What follows a slash tells apart Metasweeper's variants, which count as one kind.
    """

    CLASSIC = "classic"
    DENSITY = "density"
    WINDOWS_7 = "windows-7"
    NO_GUESS = "no-guess"
    STRICT_NO_GUESS = "no-guess/strict"
    WEAK_NO_GUESS = "no-guess/weak"
    BLESSING = "no-guess/blessing"
    UNKNOWN = "unknown"
    FORGIVING = "guess-forgiving"
    FORGIVING_NO_GUESS = "guess-forgiving/no-guess"
    HINTED = "hinted"
    KNOWN_BOARD = "known-board"

    @property
    def kind(self) -> str:
        """The mode's kind. Games of one kind compete with each other alone."""
        return self.partition("/")[0]

    @property
    def is_ranked(self) -> bool:
        """Whether a win in it can set a record."""
        return self.kind in (self.CLASSIC, self.DENSITY, self.WINDOWS_7, self.NO_GUESS)

    @property
    def guessing(self) -> Guessing:
        if self is ReplayMode.BLESSING:
            return Guessing.FAIR
        return Guessing.STRICT if self in (self.STRICT_NO_GUESS, self.WEAK_NO_GUESS) else Guessing.CHANCE

    @property
    def note(self) -> str:
        """The mode in words, such as "hinted, which sets no record". Classic needs none."""
        if self is ReplayMode.CLASSIC:
            return ""
        return f"{self.kind}, which {'ranks apart' if self.is_ranked else 'sets no record'}"


def reconcile(one: ReplayMode, other: ReplayMode) -> ReplayMode:
    """The mode of a game whose copies differ: the one that is listed later, and so claims less.

    A copy that has lost its mode reads as Classic, and must not overrule one that kept it.
    """
    return max(one, other, key=list(ReplayMode).index)
