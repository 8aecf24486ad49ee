"""The sentence that leads a review."""

from collections import Counter
from collections.abc import Sequence

from minewise.core.game import Status
from minewise.reviewing.judging import Cause, JudgedMove, Judgement
from minewise.text.messages import Message, listing, or_briefly, say, sentences

_GUESSES = (Judgement.FORCED_GUESS, Judgement.NEEDLESS_GUESS)


def write_verdict(
    status: Status, moves: Sequence[JudgedMove], fatal: JudgedMove | None, survival: float
) -> Message:
    if fatal:
        hits = [move for move in moves if move.hit_mine and move is not fatal]
        # The page shows the verdict beside every move, where it can neither point nor hold a proof.
        verdict = or_briefly(fatal.words, say(f"summary.{_choose_summary(fatal)}", risk=fatal.risk or 0.0))
        if fatal.cause:
            verdict = say(f"verdict.{fatal.cause}", move=verdict)
        return sentences(verdict, say("verdict.earlier", hits=_word_hits(hits)) if hits else None)
    if not moves:
        return say("verdict.empty")
    is_flawless = status is Status.WON and all(move.judgement is Judgement.PROVED_SAFE for move in moves)
    return _word_play("verdict.flawless" if is_flawless else f"verdict.{status}", moves, survival)


def write_verdict_after(result: Message, moves: Sequence[JudgedMove], survival: float) -> Message:
    """A verdict that follows `result`, and so says only how the game was played."""
    return sentences(result, _word_play("verdict.play", moves, survival) if moves else None)


def _choose_summary(fatal: JudgedMove) -> str:
    if fatal.wrong_flags:
        return "wrong_flag"
    is_poor = fatal.judgement is Judgement.FORCED_GUESS and fatal.is_mistake
    return "poor_guess" if is_poor else fatal.judgement


def _word_play(key: str, moves: Sequence[JudgedMove], survival: float) -> Message:
    odds = None
    unjudged = sum(move.judgement is Judgement.NOT_JUDGED for move in moves)
    guesses = [move for move in moves if move.judgement in _GUESSES]
    if hits := [move for move in moves if move.hit_mine]:
        how = _word_hits(hits)
    elif guesses:
        how = _word_guesses(guesses)
        if risked := [move for move in guesses if move.risk]:
            key_of_odds = "verdict.survival" if risked == guesses else "verdict.survival_needless"
            odds = say(key_of_odds, guesses=len(risked), chance=survival)
    else:
        how = say("how.proved_if_judged" if unjudged else "how.proved")
    forgiven = sum(move.is_forgiven for move in moves)
    return sentences(
        say(key, how=how),
        odds,
        say("verdict.forgiven", amount=forgiven) if forgiven else None,
        say("verdict.unjudged", amount=unjudged) if unjudged else None,
    )


def _word_guesses(guesses: Sequence[JudgedMove]) -> Message:
    needless = sum(move.judgement is Judgement.NEEDLESS_GUESS for move in guesses)
    if not needless and not all(move.best_square for move in guesses):
        # A 50/50 may have been taken while other squares were safe.
        return say("how.unavoidable", all=len(guesses))
    key = "how.forced" if not needless else "how.needless" if needless == len(guesses) else "how.mixed"
    return say(key, all=len(guesses), needless=needless)


def _word_hits(hits: Sequence[JudgedMove]) -> Message:
    tallies = Counter(move.cause for move in hits)
    causes = {cause: say(f"cause.{cause or 'unknown'}") for cause in (*Cause, None) if tallies[cause]}
    counted = [say("cause.counted", amount=tallies[cause], cause=words) for cause, words in causes.items()]
    return say("how.hits", all=len(hits), causes=listing(counted if len(causes) > 1 else [*causes.values()]))
