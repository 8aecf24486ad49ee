"""Reads the coach's sentences as a player would, and holds each to the position by plain backtracking.

It has only the words and the position. A sentence that it cannot read is a failure, so new words need a
check here.
"""

import re

from minewise.text.wording import to_pointed, to_speech
from tests.coach.checker import can_fit
from tests.coach.listener import hear
from tests.coach.onlooker import transcribe
from tests.solver.brute_force import covered_squares, neighbours

_WORDS = {
    "PLACE": r"(rows? (?:rows?|columns?|and|to|[\d,; ])*\d)",
    "NUMBER": r"(the (?:\d|blank square) at row \d+, column \d+)",
    "RISK": r"((?:under |over )?\d+)%",
}


class Reader:
    def __init__(self, position, *, turned=False, layouts=None):
        """`layouts` is all that fit, for the sentences that give a risk."""
        self.position, self.turned, self.layouts = position, turned, layouts
        self.forms = set()
        # What the move opens, the flags beside a chord, and those that have been called wrong.
        self.opened = self.trusted = self.named_flags = frozenset()

    def check(self, text):
        for sentence in text.lower().removesuffix(".").split(". "):
            assert self._read(re.sub("^(avoidable|bad luck): ", "", sentence), self._sentences()), text

    def check_loss(self, loss):
        """The line in a result, as it is spoken, and as it points at the squares that the board marks."""
        pointed, board = transcribe(to_pointed(loss.why))
        marked = {"number": set(loss.numbers), "safe": {loss.safe} - {None}, "wrong_flag": set(loss.flags)}
        assert board == {mark: squares for mark, squares in marked.items() if squares}
        assert not re.search(r"\b(row|column)s?\b", pointed)
        spoken = to_speech(loss.why)
        assert self._hear(spoken) == set().union(*marked.values())

        def showed(clues, squares, is_mine):
            self._hear_numbers(clues)
            if clues == "a scan":
                return squares <= (self.position.known_mines if is_mine else self.position.known_safe)
            numbers = self.position.numbers if re.search("(the|other) numbers", clues) else loss.numbers
            return not can_fit(
                self.position, numbers, "counter" in clues, dict.fromkeys(squares, not is_mine)
            )

        def is_avoidable(risk):
            lowest = min(self._measure({square}) for square in covered_squares(self.position))
            return self._is_risk(risk) and lowest < self._measure(self.opened)

        def is_beaten(risk, better):
            others = covered_squares(self.position)
            is_true = self._is_forced() and any(self._is_risk(better, {square}) for square in others)
            return is_true and is_avoidable(risk) and int(better.split()[-1]) < int(risk.split()[-1])

        def was_pressed(words):
            self._hear_numbers(words)
            (number,) = loss.numbers
            return self.opened | self.trusted <= neighbours(number)

        pressed = "the number you pressed trusted"
        flags = "(?:a wrong flag at .+|wrong flags at .+|this wrong flag<.+|these wrong flags<.+)"
        wrong = f"you pressed (.+), which trusted {flags}"
        guessed = "you had to guess, (?:but|and) your chance of a mine was RISK"
        forms = {
            "avoidable: (.+) showed that the square you opened was a mine": lambda clues: showed(
                clues, self.opened, True
            ),
            "avoidable: you guessed, but (.+) showed that .+ was safe": lambda clues: (
                self._measure(self.opened) < 1 and showed(clues, {loss.safe}, False)
            ),
            f"avoidable: {pressed} .+?, but (.+) showed that .+ was wrong": lambda clues: (
                len(loss.flags) == 1 and showed(clues, set(loss.flags), False)
            ),
            f"avoidable: {guessed}, and another square had RISK": is_beaten,
            f"avoidable: {guessed}, and another square was safer": lambda risk: (
                self._is_forced() and is_avoidable(risk)
            ),
            f"bad luck: {guessed}": lambda risk: self._is_forced() and self._is_risk(risk),
            f"bad luck: you had to guess. {wrong}": lambda number: was_pressed(number) and self._is_forced(),
            f"avoidable: {wrong}": lambda number: (
                was_pressed(number) and is_avoidable(str(round(100 * self._measure(self.opened))))
            ),
        }
        for text in (spoken.lower(), pointed):
            assert self._read(text.removesuffix("."), forms), text

    def is_certain(self, squares, *, is_mine):
        return not any(self._fits_all({square: not is_mine}) for square in squares)

    def _read(self, text, forms):
        for form, is_true in forms.items():
            if found := re.fullmatch(re.sub("|".join(_WORDS), lambda word: _WORDS[word[0]], form), text):
                self.forms.add(form)
                return is_true(*found.groups())
        raise AssertionError(f"Cannot read: {text}")

    def _sentences(self):
        def claim(squares, is_mine, why):
            (square,) = squares
            is_true = self.is_certain(squares, is_mine=is_mine)
            return is_true and (why is None or self._follows(square, is_mine, why))

        def name_flags(flags):
            self.named_flags = self._hear(flags)
            return self.named_flags <= self.trusted

        def clash(flags, clues):
            flags = self._hear(flags)
            return flags <= self.trusted and self._breaks(clues, dict.fromkeys(flags, True))

        because = "(?:, because (.+))?"
        return {
            f"PLACE was safe{because}": lambda square, why: claim(self._hear(square), False, why),
            f"PLACE had to be a mine{because}": lambda square, why: claim(self._hear(square), True, why),
            f"that square had to be safe{because}": lambda why: claim(self.named_flags, False, why),
            "pressing the number opened .+, trusting (?:a wrong flag|wrong flags) at PLACE": name_flags,
            "mines at PLACE together would not fit (.+)": clash,
            "nothing had shown (?:that square|those squares) to be (?:a mine|mines)": lambda: all(
                self._fits_all({flag: False}) for flag in self.named_flags
            ),
            "so the flags around the number could not all be right": lambda: (
                not self._fits_all(dict.fromkeys(self.trusted, True))
            ),
            "one of the squares that were opened had to be a mine": lambda: (
                not self._fits_all(dict.fromkeys(self.opened, False))
            ),
            "the move was a guess, and its chance of a mine was RISK": self._is_risk,
            "pressing the number trusted a flag that was only a guess, and the .+ was RISK": lambda risk: (
                self._is_risk(risk) and not self.is_certain(self.trusted, is_mine=True)
            ),
            "nothing was certain to be safe[,:] (.+)": lambda rest: (
                self._is_forced() and self._read(rest, self._guesses())
            ),
        }

    def _guesses(self):
        def is_safest(risk):
            return self._is_risk(risk) and all(
                self._measure({square}) > self._measure(self.opened) - 0.01
                for square in covered_squares(self.position)
            )

        def is_beaten(risk, rival, rival_risk):
            is_true = self._is_risk(risk) and self._is_risk(rival_risk, self._hear(rival))
            return (
                is_true
                and risk != rival_risk
                and self._measure(self._hear(rival)) < self._measure(self.opened)
            )

        return {
            "it took a guess": lambda: True,
            "and this was the best guess: its chance of a mine was RISK": self._is_risk,
            "and this was (?:about )?as safe as any guess: its chance of a mine was RISK": is_safest,
            "and this was a 50/50 that no number could ever settle": lambda: self._is_risk("50"),
            "and this was a fair guess: its .+ was RISK, but it could settle a lot": self._is_risk,
            "and this was a fair guess: its chance of a mine was RISK, and PLACE had RISK": is_beaten,
            "but there was a better guess: the chance of a mine was RISK, and PLACE had RISK": is_beaten,
        }

    def _follows(self, square, is_mine, why):
        """Whether what the reason states is so, and whether that alone settles the square."""
        given = {}

        def lean_on(squares, kind, rest):
            given.update(dict.fromkeys(self._hear(squares), kind != "safe"))
            are_certain = self.is_certain(given, is_mine=kind != "safe")
            return are_certain and square not in given and self._read(rest, reasons)

        def settles(claims_mine, host, others=""):
            numbers = self._hear_numbers(f"{host} {others}")
            is_beside = square in neighbours(*self._hear(host))
            opposite = given | {square: not is_mine}
            return (
                claims_mine == is_mine and is_beside and not can_fit(self.position, numbers, False, opposite)
            )

        def breaks(claims_mine, clues):
            return claims_mine == is_mine and self._breaks(clues, {square: not is_mine})

        known = self.position.known_mines if is_mine else self.position.known_safe
        its = r"(?:its mine|both its mines|all \w+ of its mines)"
        counter = "(the mine counter|the numbers and the mine counter)(?: together)?"
        room = "(?:no other place for its mine|too few other places for its mines)"
        reasons = {
            "PLACE had to be (a mine|mines), and so (.+)": lean_on,
            "PLACE had to be (safe), and so (.+)": lean_on,
            f"NUMBER had {room}": lambda host: settles(True, host),
            f"NUMBER had {room}, given (.+)": lambda *numbers: settles(True, *numbers),
            f"NUMBER (?:touched no mines|already touched {its})": lambda host: settles(False, host),
            f"NUMBER had to get {its} from other squares, given (.+)": lambda *both: settles(False, *both),
            "a mine there would not fit (.+)": lambda clues: breaks(False, clues),
            "leaving it empty would not fit (.+)": lambda clues: breaks(True, clues),
            f"{counter} left no mine for it": lambda clues: breaks(False, clues),
            rf"{counter} left [\w ]+ for the mines": lambda clues: breaks(True, clues),
            "a scan had shown it": lambda: square in known,
        }
        return self._read(why, reasons)

    def _breaks(self, clues, fixed):
        if "counter" in clues:
            return not can_fit(
                self.position, self.position.numbers if "numbers" in clues else (), True, fixed
            )
        is_unnamed = clues.endswith(" numbers taken together")
        numbers = self.position.numbers if is_unnamed else self._hear_numbers(clues)
        return not can_fit(self.position, numbers, False, fixed)

    def _hear(self, words):
        return frozenset(hear(words, self.position, self.turned))

    def _hear_numbers(self, words):
        named = re.findall(r"the (\d|blank square) at (row \d+, column \d+)", words)
        for shown, square in named:
            assert self.position.numbers[min(self._hear(square))] == (int(shown) if shown.isdigit() else 0)
        return [min(self._hear(square)) for _, square in named]

    def _fits_all(self, fixed):
        if self.layouts is None:
            return can_fit(self.position, self.position.numbers, True, fixed)
        return any(all((square in mines) == fact for square, fact in fixed.items()) for mines in self.layouts)

    def _is_forced(self):
        return all(self._fits_all({square: True}) for square in covered_squares(self.position))

    def _measure(self, squares):
        return sum(not mines.isdisjoint(squares) for mines in self.layouts) / len(self.layouts)

    def _is_risk(self, said, squares=None):
        return abs(100 * self._measure(squares or self.opened) - int(said.split()[-1])) <= (
            0.5001 if said.isdigit() else 1
        )
