"""Turns one inference into a message that names every square it uses."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from minewise.coach.proof.clues import Clue, Facts, Inference
from minewise.core.position import Position, mines_of
from minewise.text.messages import MOST_NAMED, Message, Place, Tone, Value, listing, place, say, sentences

_COLOURS: tuple[Tone, Tone] = ("blue", "orange")


def shown_by(position: Position, clue: Clue) -> int:
    """The figure that the player reads: the number, or the board's mine total."""
    return mines_of(position) if clue.number is None else position.numbers[position.grid.square(clue.number)]


def share_of(inference: Inference, part: Clue) -> frozenset[int]:
    """The squares that a part has in common with the host."""
    return (part.squares & inference.host.squares).difference(inference.given)


def find_facts(position: Position, inference: Inference) -> Facts:
    """What an inference leans on: earlier findings, and the squares that the position gives as known."""
    grid, host = position.grid, inference.host
    reach = _reach(position, [host, *inference.parts])
    facts = dict(inference.given)
    facts |= {grid.index(square): True for square in position.known_mines if grid.bit(square) & reach}
    if inference.is_mine or inference.parts:
        facts |= {grid.index(square): False for square in position.known_safe if grid.bit(square) & reach}
    return facts


def name_number(position: Position, clue: Clue, tone: Tone = "number") -> Message:
    assert clue.number is not None
    shown, square = shown_by(position, clue), _place(position, [clue.number])
    return replace(say("number" if shown else "number.blank", shown=str(shown), square=square), tone=tone)


def name_clues(position: Position, clues: Collection[Clue], tone: Tone = "number") -> Value:
    numbers = sorted((clue for clue in clues if clue.number is not None), key=lambda clue: clue.number or 0)
    if not numbers:
        return say("counter")
    named: Value = replace(say("numbers.many", amount=len(numbers)), tone=tone)
    if len(numbers) <= MOST_NAMED:
        named = listing([name_number(position, clue, tone) for clue in numbers], with_commas=True)
    return named if len(numbers) == len(clues) else say("numbers.and_counter", numbers=named)


def word_claim(position: Position, squares: Collection[int], is_mine: bool) -> Message:
    """The claim that the squares are mines, or are safe."""
    if len(squares) > MOST_NAMED:
        return say("all.mines" if is_mine else "all.safe", amount=len(squares))
    return say("are.mines" if is_mine else "are.safe", squares=_found(position, squares, is_mine))


def word_inference(position: Position, inference: Inference, *, flagged: bool = False) -> Message:
    """An inference in words. `flagged` says to confirm the flags on a single number's mines."""
    writer = _InferenceWriter(position, inference)
    if inference.host.number is None:
        return writer.counter()
    if inference.parts:
        return sentences(*map(writer.part, inference.parts, _COLOURS), writer.host())
    return writer.squeezed(flagged) if inference.is_mine else writer.satisfied()


def _reach(position: Position, clues: Collection[Clue]) -> int:
    numbers = [clue.number for clue in clues if clue.number is not None]
    grid = position.grid
    return (
        grid.spread(sum(1 << number for number in numbers)) if len(numbers) == len(clues) else grid.everything
    )


def _place(position: Position, squares: Iterable[int], tone: Tone | None = None) -> Place:
    return place(position.grid, map(position.grid.square, sorted(squares)), tone)


def _found(position: Position, squares: Iterable[int], is_mine: bool) -> Place:
    return _place(position, squares, "mine" if is_mine else "safe")


def _room(amount: int) -> Message:
    return say("room", amount=amount) if amount else say("room.none")


class _InferenceWriter:
    def __init__(self, position: Position, inference: Inference) -> None:
        self.position = position
        self.inference = inference
        self.unsaid = dict(find_facts(position, inference))
        self.claim = word_claim(position, inference.squares, inference.is_mine)

    def satisfied(self) -> Message:
        host = self.inference.host
        number, mines = name_number(self.position, host), self._take(host, is_mine=True)
        if self.inference.is_broken:
            return say("single.too_many", number=number, mines=mines)
        return say(
            "single.safe" if mines.squares else "single.blank", number=number, mines=mines, claim=self.claim
        )

    def squeezed(self, flagged: bool) -> Message:
        host, squares = self.inference.host, self.inference.squares
        number = name_number(self.position, host)
        cause = say("single.full", number=number, amount=len(squares))
        if self.unsaid:
            cause = say(
                "single.squeezed", number=number, room=_room(len(squares)), its_mines=self._its_mines(host)
            )
            cause = self._leaning(host, cause)
        if flagged:
            return say("single.flagged", flags=_found(self.position, squares, True), cause=cause)
        return say(
            "single.too_few" if self.inference.is_broken else "single.mines", cause=cause, claim=self.claim
        )

    def part(self, part: Clue, colour: Tone) -> Message:
        given = self.inference.given
        need, shared = part.need_after(given), share_of(self.inference, part)
        elsewhere = len(part.squares.difference(given)) - len(shared)
        message = say(
            "part.exactly"
            if not elsewhere
            else "part.at_most"
            if self.inference.is_mine
            else "part.at_least",
            number=name_number(self.position, part, colour),
            share=_place(self.position, shared, colour),
            its_mines=self._its_mines(part),
            needs=self._needs(part),
            elsewhere=elsewhere,
            amount=need if self.inference.is_mine else need - elsewhere,
        )
        return self._leaning(part, message)

    def host(self) -> Message:
        inference = self.inference
        host, (part, *others) = inference.host, inference.parts
        subject = say(
            "host.two_groups" if others else "host.one_group",
            number=name_number(self.position, host, "number" if others else "orange"),
            share=len(share_of(inference, part)),
        )
        keys = ("host.too_many", "host.too_few") if inference.is_broken else ("host.safe", "host.mines")
        return say(
            keys[inference.is_mine],
            host=subject,
            # Said any earlier, these facts would come between "those squares" and the squares meant.
            needs=self._leaning(
                host, say("needs" if inference.is_mine else "needs.only", mines=self._needs(host))
            ),
            room=_room(len(inference.squares)),
            rest=_found(self.position, inference.squares, inference.is_mine),
        )

    def counter(self) -> Message:
        inference = self.inference
        total, left = mines_of(self.position), inference.host.need_after(inference.given)
        mines = self._take(inference.host, is_mine=True)
        found = say("found.at", mines=mines) if len(mines.squares) <= MOST_NAMED else say("found.many")
        key = "over" if left < 0 else "total" if left == total else "some_found" if left else "all_found"
        tally = say(f"counter.{key}", total=total, amount=total - left, found=found, left=left)
        need = sum(part.need_after(inference.given) for part in inference.parts)
        groups = self._counted_groups(need) if inference.parts else None
        if inference.is_mine:
            key = "counter.too_few" if inference.is_broken else "counter.squeezed"
            ending = say(key, room=_room(len(inference.squares)), need=left - need, claim=self.claim)
            return sentences(tally, groups, self._leaning(inference.host, ending))
        if inference.is_broken:
            return sentences(tally, groups, groups and say("counter.too_many"))
        return sentences(tally, groups, say("counter.none_left", claim=self.claim))

    def _counted_groups(self, need: int) -> Message:
        parts = self.inference.parts
        squares = {square for part in parts for square in share_of(self.inference, part)}
        share = replace(say("share.many", amount=len(squares)), tone="blue")
        if len(squares) <= MOST_NAMED:
            share = say("share.named", squares=_place(self.position, squares, "blue"))
        numbers = name_clues(self.position, parts, "blue")
        key = "counter.groups" if len(parts) > 1 else "counter.one_group"
        return self._leaning(self.inference.host, say(key, numbers=numbers, need=need, share=share))

    def _take(self, clue: Clue, *, is_mine: bool) -> Place:
        """The facts of one kind that touch the clue and have not been told yet."""
        reach = _reach(self.position, [clue])
        squares = [square for square, fact in self.unsaid.items() if fact == is_mine and reach >> square & 1]
        for square in squares:
            del self.unsaid[square]
        return _found(self.position, squares, is_mine)

    def _leaning(self, clue: Clue, rest: Message) -> Message:
        mines, safe = self._take(clue, is_mine=True), self._take(clue, is_mine=False)
        if len(safe.squares) > MOST_NAMED:
            return say("with.much_safe", amount=len(safe.squares), rest=rest)
        if not (mines.squares or safe.squares):
            return rest
        key = "with.safe" if not mines.squares else "with.both" if safe.squares else "with.mines"
        return say(key, mines=mines, safe=safe, rest=rest)

    def _needs(self, clue: Clue) -> Message:
        need = clue.need_after(self.inference.given)
        return say("mines" if need == shown_by(self.position, clue) else "mines.more", amount=need)

    def _its_mines(self, clue: Clue) -> Message:
        need = clue.need_after(self.inference.given)
        return say(
            "its_mines" if need == shown_by(self.position, clue) else "its_mines.remaining", amount=need
        )
