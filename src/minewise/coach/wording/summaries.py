"""A proof in one clause, for a review. It follows "because".

The clause is shown without the proof, so it must be true of the position as it stands. It gives the last
step together with the findings that the step leans on.
"""

from collections.abc import Collection

from minewise.coach.proof.clues import Clue, Inference, Proof
from minewise.coach.wording.naming import name_clues, name_number, shown_by
from minewise.core.position import Position
from minewise.text.messages import Message, Tone, Value, place, say

_MOST_NUMBERS_NAMED = 3
_MOST_FINDINGS_BESIDE_NUMBERS = 3


def summarise_proof(position: Position, proof: Proof) -> Message:
    if not proof.clues:
        return say("reason.scan")
    if proof.plain and not proof.steps:
        return _word_step(position, proof.plain[0], (), proof.is_mine)
    last = proof.steps[-1] if proof.steps else None
    if isinstance(last, Inference):
        if last.host.number is None:
            way = "counter" if len(proof.clues) == 1 else "counted"
            return say(f"reason.{way}_{'mine' if proof.is_mine else 'safe'}")
        if _is_brief(last):
            return _add_findings(position, last, _word_step(position, last.host, last.parts, proof.is_mine))
    clues = name_briefly(position, proof.clues)
    return say("reason.empty_unfit" if proof.is_mine else "reason.mine_unfit", clues=clues)


def name_briefly(position: Position, clues: Collection[Clue]) -> Value:
    if any(clue.number is None for clue in clues):
        return say("reason.everything")
    if len(clues) > _MOST_NUMBERS_NAMED:
        return say("reason.nearby", amount=len(clues))
    return name_clues(position, clues)


def _word_step(position: Position, host: Clue, parts: tuple[Clue, ...], is_mine: bool) -> Message:
    number, shown = name_number(position, host), shown_by(position, host)
    if parts:
        key = "reason.crowded" if is_mine else "reason.elsewhere"
        return say(key, number=number, shown=shown, parts=name_clues(position, parts))
    if is_mine:
        return say("reason.no_room", number=number, shown=shown)
    return say("reason.satisfied" if shown else "reason.blank", number=number, shown=shown)


def _is_brief(step: Inference) -> bool:
    """Whether the step and its findings make a short sentence. One number leans on findings of one kind."""
    is_one_kind = len(set(step.given.values())) < 2
    return is_one_kind and (not step.parts or len(step.given) <= _MOST_FINDINGS_BESIDE_NUMBERS)


def _add_findings(position: Position, step: Inference, rest: Message) -> Message:
    if not step.given:
        return rest
    kind: Tone = "mine" if any(step.given.values()) else "safe"
    squares = place(position.grid, map(position.grid.square, sorted(step.given)), kind)
    return say(f"reason.after_{kind}", squares=squares, rest=rest)
