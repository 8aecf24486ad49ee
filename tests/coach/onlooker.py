"""Reads the coach's pointing as someone at the screen would, and holds each sentence to the position.

It finds a chip's squares only by looking for its mark on the board, so a mark with two meanings makes a
sentence false. A sentence that it cannot read is a failure, so new words need a check here.
"""

import re
from collections import defaultdict

from tests.coach.checker import can_fit
from tests.solver.brute_force import covered_squares, neighbours

_COUNTS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_NUMBER = r"this (?:blank square)?<\w*number:\d?>"
_WORDS = {
    "NUMBERS": rf"({_NUMBER}(?: and {_NUMBER})?|these \w+ \ds<\w*number:>|these \w+ numbers<\w*number:>)",
    "NUMBER": f"({_NUMBER})",
    "SQUARES": r"((?:this square|these squares)<\w+:>)",
    "CHIP": r"(<\w+:>)",
    "ITS": r"(its (?:\w+ )?(?:remaining )?mines?)",
    "MINES": r"(?:only )?(\w+) (?:more )?mines?",
    "ROOM": r"(?:only )?(\w+) squares?",
    "COUNT": r"(\w+)",
}


def count(word):
    return _COUNTS.index(word) if word in _COUNTS else int(word)


def transcribe(pieces):
    """The sentences with each chip as <mark:label>, and the squares that bear each mark."""
    board, text = defaultdict(set), ""
    for piece in pieces:
        if isinstance(piece, str):
            text += piece
        else:
            board[piece.mark].update(piece.squares)
            text += f"<{piece.mark}:{piece.label}>"
    return text.replace("\xa0", " ").lower(), board


class Onlooker:
    """Follows one proof, a step at a time."""

    def __init__(self, position):
        self.position, self.forms = position, set()
        known = dict.fromkeys(position.known_mines, True) | dict.fromkeys(position.known_safe, False)
        self.facts = [known]
        """What has been shown, and then what holds under each supposition."""
        self._supposed, self._is_broken = [], False

    def check(self, pieces):
        text, self._board = transcribe(pieces)
        assert not re.search(r"\b(row|column)s?\b", text), text
        # What this step has brought in, which is all that its conclusion may rest on.
        self._given, self._numbers, self._counter, self._groups = {}, set(), False, []
        self.concluded = set()
        for sentence in text.removesuffix(".").split(". "):
            assert not self.concluded, f"The conclusion does not come last: {text}"
            assert self._read(re.sub("^(but then|then|now) ", "", sentence)), f"{sentence} | {text}"

    def see(self, words):
        """The squares that some words point at, whose wording must suit how many they are."""
        squares = set()
        for mark, label in re.findall(r"<(\w+):(\d?)>", words):
            shown = self.position.numbers
            assert all((square in shown) == mark.endswith("number") for square in self._board[mark])
            squares |= {square for square in self._board[mark] if not label or shown[square] == int(label)}
        if counted := re.match(r"these (\w+) (?:(\d)s|numbers)<", words):
            assert not counted[2] or {self.position.numbers[at] for at in squares} == {int(counted[2])}, words
            assert len(squares) == count(counted[1]) > 1, words
        elif words.startswith(("this", "these")):
            assert len(squares) == words.count("this") if words.startswith("this") else len(squares) > 1, (
                words
            )
        return squares

    def _read(self, text):
        for form, is_true in self._sentences().items():
            if found := re.fullmatch(re.sub("|".join(_WORDS), lambda word: _WORDS[word[0]], form), text):
                self.forms.add(form)
                return is_true(*found.groups())
        raise AssertionError(f"Cannot read: {text}")

    def _sentences(self):
        mines, safe = (
            r"((?:this mine|these mines)<known_mine:>)",
            r"((?:this|these) safe squares?<known_safe:>)",
        )
        claim, so = "SQUARES (?:is|are) (a mine|mines|safe)", "(?:, so (.+))?"
        return {
            "look at (?:the mine counter|NUMBERS(?:, together with the mine counter)?)": lambda numbers: (
                not numbers or self.see(numbers)
            ),
            f"with {mines} counted and {safe} ruled out, (.+)": lambda one, other, rest: (
                self._lean(one, True) and self._lean(other, False) and self._read(rest)
            ),
            f"with {mines} counted, (.+)": lambda one, rest: self._lean(one, True) and self._read(rest),
            f"with {safe} ruled out, (.+)": lambda one, rest: self._lean(one, False) and self._read(rest),
            claim: self._conclude,
            "((?:this flag|these flags)<mine:>) (?:is|are) right": lambda flags: (
                self.see(flags) <= self.position.flags and self._conclude(flags, "mines")
            ),
            "so (this flag<wrong_flag:>) is wrong": lambda flag: all(
                square in self.position.flags and self.facts[0][square] is False for square in self.see(flag)
            ),
            "SQUARES (?:is|are) out of view, and so counts? as covered": lambda squares: (
                self.see(squares) <= self.position.hidden
            ),
            "SQUARES has already been shown to be (a mine|safe)": self._recall,
            "NUMBER must touch COUNT mines?": lambda number, need: self._take(number) == count(need),
            f"it touches only COUNT covered squares?{so}": lambda room, rest: (
                len(self._free()) == count(room) and self._end(rest)
            ),
            f"NUMBER has ROOM left for ITS{so}": lambda number, room, its, rest: (
                self._take(number) == _size(its) and len(self._free()) == count(room) and self._end(rest)
            ),
            "NUMBER touches no mines, so (.+)": lambda number, rest: (
                not self._take(number) and self._read(rest)
            ),
            r"NUMBER already touches (?:its one mine|both its mines|all \w+ of its mines)CHIP, so (.+)": (
                lambda number, known, rest: self._touches(number, known) == 0 and self._read(rest)
            ),
            r"NUMBER touches (?:a mine|\w+ mines)CHIP": lambda number, known: (
                self._touches(number, known) < 0 and self._end(None)
            ),
            "each of NUMBERS touches only as many covered squares as it needs mines, so (.+)": self._are_full,
            "NUMBER has ITS (?:somewhere )?in SQUARES": lambda number, its, group: (
                self._take(number) == _size(its) and self._group(group) == self._free()
            ),
            "NUMBER needs only COUNT (?:more )?mines?, so SQUARES holds? at most COUNT": (
                lambda number, need, group, most: (
                    self._take(number) == count(need) == count(most) and self._group(group) <= self._free()
                )
            ),
            "NUMBER has room for only COUNT of ITS outside SQUARES, so .+ at least COUNT": self._spills,
            "NUMBER touches (that square too|those squares too|both groups)": self._touches_groups,
            "(?:yet )?it needs MINES": lambda need: self._need() == count(need) and self._end(None),
            "yet it needs MINES, and has ROOM besides": lambda need, room: (
                self._need() == count(need) and len(self._others()) == count(room) and self._end(None)
            ),
            r"it needs MINES, so its [\w ]+CHIP (?:is|are) (a mine|mines|safe)": (
                lambda need, rest, kind: (
                    self._need() == count(need)
                    and self.see(rest) == self._others()
                    and self._conclude(rest, kind)
                )
            ),
            f"suppose (?:also )?that {claim}": self._suppose,
            f"that is impossible, so (?:if what was supposed earlier holds, )?{claim}": self._refute,
            "count the mines": lambda: True,
            "the board has COUNT mines?": lambda total: self._tally(total, "no", ""),
            "the board has COUNT mines?, and (?:it is|they are all) accounted forCHIP": lambda total, known: (
                self._tally(total, total, known)
            ),
            "the board has COUNT mines: COUNT (?:is|are) accounted forCHIP": self._tally,
            "MINES (?:is|are) accounted forCHIP, and the .+ COUNT": lambda found, known, total: (
                self._tally(total, found, known) and self._end(None)
            ),
            "COUNT remains?": lambda left: self._left == count(left),
            "NUMBERS (?:needs|share no squares, so together they need) COUNT of them, in SQUARES": (
                self._use_up
            ),
            "that is too many": lambda: self._left < 0 and self._end(None),
            "no mine is left for any other square, so (.+)": lambda rest: not self._left and self._read(rest),
            f"that leaves ROOM for the last (?:COUNT )?mines?{so}": self._leaves,
        }

    def _take(self, words):
        return self._turn_to(*self.see(words))

    def _turn_to(self, number):
        """Makes the number the subject, and gives the mines that it still needs."""
        self._subject = number
        self._numbers.add(number)
        return self._need()

    def _need(self):
        found = sum(self._given.get(square, False) for square in neighbours(self._subject))
        return self.position.numbers[self._subject] - found

    def _free(self):
        return neighbours(self._subject).intersection(covered_squares(self.position)) - self._given.keys()

    def _others(self):
        return self._free().difference(*self._groups)

    def _group(self, words):
        self._groups.append(self.see(words))
        return self._groups[-1]

    def _lean(self, words, is_mine):
        facts = dict.fromkeys(self.see(words), is_mine)
        self._given |= facts
        return facts.items() <= self.facts[-1].items()

    def _recall(self, words, kind):
        return self._lean(words, kind != "safe") and self._conclude(words, kind)

    def _touches(self, number, known):
        assert self._lean(known, True)
        need = self._take(number)
        assert self.see(known) <= neighbours(self._subject)
        return need

    def _are_full(self, numbers, rest):
        for number in self.see(numbers):
            assert self._turn_to(number) == len(self._free() - self.position.known_safe)
        return self._read(rest)

    def _spills(self, number, room, its, words, least):
        need, group = self._take(number), self._group(words)
        is_counted = need == _size(its) == count(room) + count(least)
        return is_counted and group <= self._free() and len(self._free() - group) == count(room)

    def _touches_groups(self, number, which):
        self._take(number)
        squares = [square for group in self._groups for square in group]
        is_plain = len(self._groups) == 1 + (which == "both groups") and len(set(squares)) == len(squares)
        return is_plain and (len(squares) == 1) == which.startswith("that") and self._free() >= set(squares)

    def _tally(self, total, found, known):
        self._counter, self._left = True, count(total) - count(found)
        is_counted = count(total) == self.position.mine_count and len(self.see(known)) == count(found)
        return is_counted and self._lean(known, True)

    def _use_up(self, numbers, need, words):
        needs, squares = 0, []
        for number in self.see(numbers):
            needs += self._turn_to(number)
            squares += self._free()
        self._left -= needs
        return needs == count(need) and sorted(squares) == sorted(self._group(words))

    def _leaves(self, room, need, rest):
        squares = set(covered_squares(self.position)).difference(self._given, *self._groups)
        return len(squares) == count(room) and self._left == count(need or "one") and self._end(rest)

    def _fits(self, fixed):
        return can_fit(self.position, self._numbers, self._counter, self._given | fixed)

    def _end(self, claim):
        """A step ends on a claim, or else on something that cannot be."""
        self._is_broken = not claim and not self._fits({})
        return self._read(claim) if claim else self._is_broken

    def _conclude(self, words, kind):
        self.concluded, is_mine = self.see(words), kind != "safe"
        self.facts[-1] |= dict.fromkeys(self.concluded, is_mine)
        # Only what is certain may look certain.
        mark = ("supposed_" if self._supposed else "") + ("mine" if is_mine else "safe")
        return f"<{mark}:>" in words and not any(self._fits({at: not is_mine}) for at in self.concluded)

    def _suppose(self, words, kind):
        (square,) = self.see(words)
        self._supposed.append((square, kind != "safe"))
        self.facts.append(self.facts[-1] | dict(self._supposed[-1:]))
        self._is_broken = False
        return "<supposed_" in words

    def _refute(self, words, kind):
        square, was_mine = self._supposed.pop()
        self.facts.pop()
        self.facts[-1][square] = not was_mine
        self.concluded = self.see(words)
        is_opposite = self.concluded == {square} and was_mine == (kind == "safe")
        return self._is_broken and is_opposite and ("<supposed_" in words) == bool(self._supposed)


def _size(its):
    """How many mines "its mine" or "its two remaining mines" are."""
    return count(its.split()[1]) if its.endswith("s") else 1
