"""Turns one inference into a message that names every square it uses."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from minewise.coach.proof.clues import Clue, Facts, Inference
from minewise.coach.wording.naming import Colour, name_clues, name_number, shown_by
from minewise.core.position import Position, mines_of
from minewise.text.messages import MOST_NAMED, Mark, Message, Place, or_pointing, place, say, sentences

_COLOURS: tuple[Colour, Colour] = ("blue", "orange")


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


def word_claim(
    position: Position, squares: Collection[int], is_mine: bool, *, is_supposed: bool = False
) -> Message:
    """The claim that the squares are mines, or are safe."""
    found = _found(position, squares, is_mine, is_supposed)
    if len(squares) > MOST_NAMED:
        return say("all.mines" if is_mine else "all.safe", squares=found)
    return say("are.mines" if is_mine else "are.safe", squares=found)


def word_inference(
    position: Position, inference: Inference, *, flagged: bool = False, is_supposed: bool = False
) -> Message:
    """An inference in words. `flagged` says to confirm the flags on a single number's mines."""
    writer = _InferenceWriter(position, inference, is_supposed)
    if inference.host.number is None:
        return writer.counter()
    if inference.parts:
        return writer.overlapping()
    return writer.squeezed(flagged) if inference.is_mine else writer.satisfied()


def _reach(position: Position, clues: Collection[Clue]) -> int:
    numbers = [clue.number for clue in clues if clue.number is not None]
    grid = position.grid
    return (
        grid.spread(sum(1 << number for number in numbers)) if len(numbers) == len(clues) else grid.everything
    )


def _place(position: Position, squares: Iterable[int], mark: Mark) -> Place:
    return place(position.grid, map(position.grid.square, sorted(squares)), mark)


def _found(position: Position, squares: Iterable[int], is_mine: bool, is_supposed: bool) -> Place:
    if is_supposed:
        return _place(position, squares, "supposed_mine" if is_mine else "supposed_safe")
    return _place(position, squares, "mine" if is_mine else "safe")


def _known(position: Position, facts: Facts, *, is_mine: bool) -> Place:
    squares = [square for square, fact in facts.items() if fact == is_mine]
    return _place(position, squares, "known_mine" if is_mine else "known_safe")


def _lean(mines: Place, safe: Place, rest: Message) -> Message:
    """The sentence, after the facts that it leans on."""
    if not (mines.squares or safe.squares):
        return rest
    key = "with.safe" if not mines.squares else "with.both" if safe.squares else "with.mines"
    told = say(key, mines=mines, safe=safe, rest=rest)
    if len(safe.squares) > MOST_NAMED:
        return or_pointing(say("with.much_safe", amount=len(safe.squares), rest=rest), told)
    return told


def _room(amount: int) -> Message:
    return say("room", amount=amount) if amount else say("room.none")


class _InferenceWriter:
    def __init__(self, position: Position, inference: Inference, is_supposed: bool) -> None:
        self.position = position
        self.inference = inference
        self.unsaid = dict(find_facts(position, inference))
        self.found = _found(position, inference.squares, inference.is_mine, is_supposed)
        self.claim = word_claim(position, inference.squares, inference.is_mine, is_supposed=is_supposed)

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
        cause = say("single.full", number=number, amount=len(squares), shown=shown_by(self.position, host))
        if self.unsaid:
            cause = say(
                "single.squeezed", number=number, room=_room(len(squares)), its_mines=self._its_mines(host)
            )
            cause = self._leaning(host, cause)
        if flagged:
            return say("single.flagged", flags=self.found, cause=cause)
        return say(
            "single.too_few" if self.inference.is_broken else "single.mines", cause=cause, claim=self.claim
        )

    def overlapping(self) -> Message:
        """A step of two or three numbers. Recited, each brings in the facts that it touches.

        On the board those facts all bear one mark, so the pointing form gives them together, at its start.
        """
        mines, safe = (_known(self.position, self.unsaid, is_mine=kind) for kind in (True, False))
        body = sentences(*map(self._part, self.inference.parts, _COLOURS), self._host())
        return or_pointing(body, _lean(mines, safe, body))

    def _part(self, part: Clue, colour: Colour) -> Message:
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
        return or_pointing(self._leaning(part, message), message)

    def _host(self) -> Message:
        inference = self.inference
        host, (part, *others) = inference.host, inference.parts
        subject = say(
            "host.two_groups" if others else "host.one_group",
            number=name_number(self.position, host, "number" if others else "orange"),
            share=len(share_of(inference, part)),
        )
        keys = ("host.too_many", "host.too_few") if inference.is_broken else ("host.safe", "host.mines")
        needs = say("needs" if inference.is_mine else "needs.only", mines=self._needs(host))
        return say(
            keys[inference.is_mine],
            host=subject,
            # Said any earlier, these facts would come between "those squares" and the squares meant.
            needs=or_pointing(self._leaning(host, needs), needs),
            room=_room(len(inference.squares)),
            rest=self.found,
        )

    def counter(self) -> Message:
        inference = self.inference
        total, left = mines_of(self.position), inference.host.need_after(inference.given)
        mines = self._take(inference.host, is_mine=True)
        found = say("found.at" if len(mines.squares) <= MOST_NAMED else "found.many", mines=mines)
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
        group = _place(self.position, squares, "blue")
        share = replace(say("share.many", squares=group), tone="blue")
        if len(squares) <= MOST_NAMED:
            share = say("share.named", squares=group)
        numbers = name_clues(self.position, parts, "blue")
        key = "counter.groups" if len(parts) > 1 else "counter.one_group"
        return self._leaning(self.inference.host, say(key, numbers=numbers, need=need, share=share))

    def _take(self, clue: Clue, *, is_mine: bool) -> Place:
        """The facts of one kind that touch the clue and have not been told yet."""
        reach = _reach(self.position, [clue])
        squares = [square for square, fact in self.unsaid.items() if fact == is_mine and reach >> square & 1]
        for square in squares:
            del self.unsaid[square]
        return _known(self.position, dict.fromkeys(squares, is_mine), is_mine=is_mine)

    def _leaning(self, clue: Clue, rest: Message) -> Message:
        return _lean(self._take(clue, is_mine=True), self._take(clue, is_mine=False), rest)

    def _needs(self, clue: Clue) -> Message:
        need = clue.need_after(self.inference.given)
        return say("mines" if need == shown_by(self.position, clue) else "mines.more", amount=need)

    def _its_mines(self, clue: Clue) -> Message:
        need = clue.need_after(self.inference.given)
        return say(
            "its_mines" if need == shown_by(self.position, clue) else "its_mines.remaining", amount=need
        )
