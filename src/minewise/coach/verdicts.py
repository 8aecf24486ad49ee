"""The sentence that leads a review."""

from collections.abc import Sequence

from minewise.coach.judging import Cause, JudgedMove, Judgement
from minewise.coach.words import capital, count, percent, spell
from minewise.core.game import Status

_GUESSES = (Judgement.FORCED_GUESS, Judgement.NEEDLESS_GUESS)


def write_verdict(
    status: Status, moves: Sequence[JudgedMove], fatal: JudgedMove | None, survival: float
) -> str:
    hits = [move for move in moves if move.hit_mine and move is not fatal]
    if fatal:
        lead = {Cause.BAD_LUCK: "Bad luck: ", Cause.MISTAKE: "Avoidable: ", None: ""}[fatal.cause]
        verdict = lead + fatal.text[0].lower() + fatal.text[1:] if lead else fatal.text
        return f"{verdict} Earlier {_word_hits(hits)}." if hits else verdict
    if not moves:
        return "Nothing to review: no square was opened."
    lead = {Status.WON: "Won", Status.LOST: "Out of time", Status.PLAYING: "Unfinished"}[status]
    unjudged = sum(move.judgement is Judgement.NOT_JUDGED for move in moves)
    guesses = [move for move in moves if move.judgement in _GUESSES]
    if hits:
        verdict = f"{lead}: {_word_hits(hits)}."
    elif guesses:
        odds = f"Your chance of surviving {'it' if len(guesses) == 1 else 'them'} was {percent(survival)}."
        verdict = f"{lead}: {_word_guesses(guesses)}. {odds}"
    elif unjudged:
        verdict = f"{lead}: every move that could be judged was proved safe."
    else:
        verdict = f"{'Flawless' if status is Status.WON else lead}: every move was proved safe."
    return f"{verdict} {capital(count(unjudged, 'move'))} could not be judged." if unjudged else verdict


def _word_guesses(guesses: Sequence[JudgedMove]) -> str:
    needless = sum(move.judgement is Judgement.NEEDLESS_GUESS for move in guesses)
    made = f"you guessed {_times(len(guesses))}"
    if not needless:
        return f"{made}, {'when' if len(guesses) == 1 else 'only when'} nothing was safe"
    if needless == len(guesses):
        return f"{made} when a safe square was there to be found"
    return f"{made}, {_times(needless)} when a safe square was there to be found"


def _word_hits(hits: Sequence[JudgedMove]) -> str:
    phrases = {Cause.MISTAKE: "by mistake", Cause.BAD_LUCK: "by bad luck", None: "where it is not judged"}
    tallies = {phrase: sum(move.cause is cause for move in hits) for cause, phrase in phrases.items()}
    causes = [(phrase, tally) for phrase, tally in tallies.items() if tally]
    made = f"you hit a mine {_times(len(hits))}"
    if len(causes) == 1:
        return f"{made}, {causes[0][0]}"
    return f"{made}, {' and '.join(f'{_times(tally)} {phrase}' for phrase, tally in causes)}"


def _times(amount: int) -> str:
    return {1: "once", 2: "twice"}.get(amount, f"{spell(amount)} times")
