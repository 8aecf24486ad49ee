"""Lays an argument out as steps, each with its words and the squares to colour."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from minewise.coach.clues import Argument, Clue, Facts, Inference, Link, Supposition
from minewise.coach.patterns import Pattern, name_pattern
from minewise.coach.sentences import share_of, word_inference, word_plain
from minewise.coach.words import capital, state
from minewise.core.grid import Square, describe
from minewise.core.position import Position
from minewise.solver.budget import Budget
from minewise.solver.survey import survey

Squares = tuple[Square, ...]


@dataclass(frozen=True)
class Step:
    text: str
    numbers: Squares = ()
    """The numbers that it cites."""
    blue: Squares = ()
    """The numbers and covered squares that the text calls blue."""
    orange: Squares = ()
    safe: Squares = ()
    """What it proves. These and `mines` are always true, even inside a supposition."""
    mines: Squares = ()
    given_safe: Squares = ()
    """What it leans on, proved by earlier steps or known from the start."""
    given_mines: Squares = ()
    supposed_safe: Squares = ()
    """What would follow from the supposition under way, up to and with this step."""
    supposed_mines: Squares = ()
    guess: Square | None = None
    """The square that it offers as the best guess."""
    pattern: Pattern | None = None


def write_steps(position: Position, argument: Argument) -> list[Step]:
    return list(_Narrator(position).generate_steps(argument))


class _Narrator:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.grid = position.grid
        self.found_mines = set(position.known_mines)

    def generate_steps(self, argument: Argument) -> Iterator[Step]:
        if argument.plain:
            yield self._plain(argument)
        for link in argument.links:
            yield from self._generate_link(link, {})
            if link.is_mine:
                self.found_mines.update(self._squares(link.squares))
        if not (argument.plain or argument.links):
            yield self._unargued(argument)

    def _plain(self, argument: Argument) -> Step:
        mines = self._squares({square for clue in argument.plain for square in clue.squares})
        self.found_mines.update(mines)
        text = word_plain(self.position, argument.plain, flagged=self.position.flags.issuperset(mines))
        return self._leaning(Step(text, mines=mines), argument.plain, {})

    def _unargued(self, argument: Argument) -> Step:
        square = self.grid.square(argument.square)
        text = "This square has already been shown to be safe."
        if argument.clues:
            clues = "these numbers and the counter" if argument.uses_counter else "these numbers"
            text = (
                "No short argument shows this, but the mines can be placed in only so many ways. "
                f"In every way that fits {clues}, {describe(square)} {state(argument.is_mine)}."
            )
        return self._proving(Step(text, self._places(argument.clues)), [argument.square], argument.is_mine)

    def _generate_link(self, link: Link, supposed: dict[int, bool]) -> Iterator[Step]:
        """Yield the link's steps. Inside a supposition, add what it concludes to `supposed`."""
        if isinstance(link, Supposition):
            *earlier, last = self._generate_supposition(link, supposed)
            yield from earlier
        else:
            last = self._inference(link, supposed)
        if not supposed:
            yield self._proving(last, link.squares, link.is_mine)
        elif isinstance(link, Supposition):
            supposed[link.square] = link.is_mine
            yield last
        else:
            if not link.is_broken:
                supposed |= dict.fromkeys(link.squares.difference(supposed), link.is_mine)
            yield self._supposing(last, supposed)

    def _generate_supposition(self, link: Supposition, outer: Facts) -> Iterator[Step]:
        supposed = {**outer, link.square: not link.is_mine}
        square = describe(self.grid.square(link.square))
        lead = "Suppose also" if outer else "Suppose"
        yield self._supposing(Step(f"{lead} that {square} {state(not link.is_mine)}."), supposed)
        for inner in link.links:
            yield from self._generate_link(inner, supposed)
        lead = "That is impossible, so under the earlier supposition" if outer else "That is impossible, so"
        verdict = Step(f"{lead} {square} {state(link.is_mine)}.")
        yield self._supposing(verdict, {**outer, link.square: link.is_mine}) if outer else verdict

    def _inference(self, link: Inference, supposed: Facts) -> Step:
        text = word_inference(self.position, link)
        pattern = None
        if supposed:
            text = f"{'Now' if link.parts else 'But then' if link.is_broken else 'Then'} {text}"
        elif link.host.number is None:
            text = f"The counter settles it: {text}"
        elif link.parts and (
            named := name_pattern(self.position, link, self.found_mines | self._sure_flags())
        ):
            pattern, remark = named
            text = f"{text} {remark}"
        groups = [self._places([part]) + self._squares(share_of(link, part)) for part in link.parts]
        if link.host.number is None:
            groups = [tuple(square for group in groups for square in group)]
        elif len(groups) == 1:
            groups.append(self._places([link.host]))
        blue, orange, *_ = [*groups, (), ()]
        step = Step(capital(text), blue=blue, orange=orange, pattern=pattern)
        given = {square: fact for square, fact in link.given.items() if square not in supposed}
        return self._leaning(step, [link.host, *link.parts], given)

    def _sure_flags(self) -> frozenset[Square]:
        """The flags that single numbers confirm."""
        return self.position.flags.intersection(self.grid.squares(survey(self.position, Budget(None)).mines))

    def _leaning(self, step: Step, clues: Iterable[Clue], given: Facts) -> Step:
        clues = list(clues)
        numbers = self._places(clues)
        area = (
            self.grid.spread(self.grid.bits(numbers)) if len(numbers) == len(clues) else self.grid.everything
        )
        safe, mines = self._split(given)
        return replace(
            step,
            numbers=numbers,
            given_safe=safe + tuple(self.grid.squares(area & self.grid.bits(self.position.known_safe))),
            given_mines=mines + tuple(self.grid.squares(area & self.grid.bits(self.position.known_mines))),
        )

    def _proving(self, step: Step, squares: Iterable[int], is_mine: bool) -> Step:
        proved = self._squares(squares)
        return replace(step, mines=proved) if is_mine else replace(step, safe=proved)

    def _supposing(self, step: Step, supposed: Facts) -> Step:
        safe, mines = self._split(supposed)
        return replace(step, supposed_safe=safe, supposed_mines=mines)

    def _split(self, facts: Facts) -> tuple[Squares, Squares]:
        mines = {square for square, is_mine in facts.items() if is_mine}
        return self._squares(facts.keys() - mines), self._squares(mines)

    def _places(self, clues: Iterable[Clue]) -> Squares:
        return self._squares(clue.number for clue in clues if clue.number is not None)

    def _squares(self, indexes: Iterable[int]) -> Squares:
        return tuple(map(self.grid.square, sorted(indexes)))
