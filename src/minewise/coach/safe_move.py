"""The analysis for a player who asks whether there is a safe move."""

from contextlib import suppress
from dataclasses import replace

from minewise.coach.analysis import Analysis, AnalysisQuery, analyse
from minewise.coach.hints import Verdict, find_hint
from minewise.solver.errors import WorkLimitError


def analyse_for_a_safe_move(query: AnalysisQuery) -> Analysis:
    """The analysis, with a hint that proves a safe square if there is one, though a mine be simpler."""
    analysis = analyse(query)
    has_safe = any(0 in row for row in analysis.odds or analysis.certain or ())
    if has_safe and analysis.hint and analysis.hint.verdict is Verdict.MINE:
        # Only a player who keeps flags is offered a mine first.
        with suppress(WorkLimitError):
            return replace(analysis, hint=find_hint(replace(query.position, flags=frozenset()), query.near))
    return analysis
