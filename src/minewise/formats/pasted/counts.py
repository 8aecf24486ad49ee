"""Finds a board's mine count in a sentence. A wrong count gives wrong answers, so one in doubt is left."""

import re
from typing import NamedTuple

_NAMES = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|"
    "seventeen|eighteen|nineteen|twenty"
)
_VALUES = {name: str(value) for value, name in enumerate(_NAMES.split("|"), 1)}
_WORD = re.compile(r"[^\W\d_]+|[0-9]+(?:[-/.,][0-9]+)*|\?")
_CLAUSE_END = re.compile(r"[;!()\[\]|\N{EM DASH}]|[.,](?![0-9])|(?<=\?)| [-\N{EN DASH}] |\b(?:and|but|so)\b")
_COUNT = "(?P<count>0|[1-9][0-9]{0,4})"
_MINES = "(?:mines?|bombs?|minecount)"
_LEFT = "(?:left|remains?|remaining|unflagged|to go|to find)"
_BOARD = "(?:board|game|grid|puzzle|position|level|beginner|intermediate|expert|custom)"
_FILLER = re.compile(rf"\b(?:a|the|there|it|has|is|are|in|all|of|with|total|count|number|size|{_BOARD})\b ?")
_ALONE = re.compile(rf"(?=.*{_MINES})(?:(?:{_MINES}|{_LEFT}) )*+{_COUNT}(?: (?:{_MINES}|{_LEFT}))*+")
_ENDING = (
    rf"(?: (?:here|now|still|overall|altogether|total|in total|in all|to (?:find|flag|place)|"
    rf"(?:on|in) (?:the |this |my |an? )?(?:whole )?(?:{_BOARD}|counter)(?: {_BOARD})?))*+"
    r"(?: (?:what|where|which|how|any|can|is|i|help|please)\b.*| \?)?"
)
"""What may follow a count. "2 mines left of the 3" and "2 mines in the corner" are about a part."""
_REMAINDERS = (
    rf"{_COUNT} (?:more )?(?:{_MINES}|flags?) (?:(?:are|is|still) )*{_LEFT}",
    rf"(?:{_COUNT} (?:more|remaining|unflagged)) {_MINES}",
    rf"(?:last|final|remaining|down to|(?:left|stuck) with)(?: only| just)? {_COUNT} {_MINES}",
    rf"(?:{_MINES} {_LEFT}|{_LEFT} {_MINES}) (?:is )?{_COUNT}",
    rf"counter (?:says|shows|reads|at|is at) {_COUNT}(?: {_MINES})?",
)
_TOTALS = (
    rf"(?:{_BOARD} (?:has|holds|contains)|it has|there are|there is|theres|total of|with) "
    rf"(?:only |just )?{_COUNT} (?:total )?{_MINES}",
    rf"{_COUNT} (?:total {_MINES}|{_MINES} (?:total|in total|in all|altogether|overall))",
    rf"(?:{_MINES} count|(?:total|number of) {_MINES}) (?:is )?{_COUNT}",
)
_PHRASES = [
    (re.compile(rf"(?<![^ ]){phrase}{_ENDING}$"), phrase in _REMAINDERS)
    for phrase in (*_REMAINDERS, *_TOTALS)
]
_DOUBT = re.compile(
    r"[0-9]|\b(?:if|maybe|perhaps|not|(?:is|are|ca|do)nt|least|most|than|or|about|around|near|beside|next|was|were|"
    r"had|when|suppose|assume|assuming|think|guess|flagged|found|marked|corner|row|column|side|top|bottom|"
    r"square|squares|cell|cells|tile|tiles|area|region|why)\b"
)
"""What, earlier in its clause, makes a count a guess, a thing of the past, or that of a part."""
_LONGEST_CLAUSE = 200


class Count(NamedTuple):
    mines: int
    is_remainder: bool


def split_clauses(sentence: str) -> list[str]:
    return _CLAUSE_END.split(sentence)


def is_filler(text: str) -> bool:
    """Whether it says nothing, as "the board is" says nothing beside a size."""
    return not _FILLER.sub("", _to_words(text))


def find_count(clause: str) -> Count | None:
    """The count that a clause in lower case states, such as `mines: 10` or `stuck with two mines left`."""
    if len(clause) > _LONGEST_CLAUSE:
        return None
    words = _to_words(clause)
    for pattern, is_remainder in _PHRASES:
        if match := pattern.search(words):
            return None if _DOUBT.search(words[: match.start()]) else Count(int(match["count"]), is_remainder)
    if match := _ALONE.fullmatch(_FILLER.sub("", words).strip()):
        return Count(int(match["count"]), re.search(_LEFT, words) is not None)
    return None


def _to_words(text: str) -> str:
    return " ".join(_VALUES.get(word, word) for word in _WORD.findall(text))
