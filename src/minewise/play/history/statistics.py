"""The statistics page's three views of the games that the filters select."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from minewise.modes.base.mode import Mode
from minewise.modes.catalogue import MODES
from minewise.play.history.filters import Filters, Kind
from minewise.store import history
from minewise.store.database import Database, Transaction
from minewise.store.history import Category, CategoryTotals, Figure, Selection
from minewise.store.outcomes import Mark, OutcomeRow

PAGE_LENGTH = 20
CHARTED_WINS = 400
MOST_RECORDS = 20
_AVERAGED = (5, 12, 100)
_FIGURES: tuple[Figure, ...] = ("time", "pace", "ioe")
# A win with hints neither adds to a streak nor ends it. Any loss ends it.
_TO_STREAKS = str.maketrans(
    "".join(Mark), "".join(mark if mark is Mark.WON else " " for mark in Mark), Mark.HELPED
)


@dataclass(frozen=True)
class Totals:
    marks: str
    """Oldest first."""

    @property
    def games(self) -> int:
        return len(self.marks)

    @property
    def won(self) -> int:
        return self.count(Mark.WON, Mark.HELPED)

    @property
    def streaks(self) -> tuple[int, int]:
        """The current one, and the best."""
        runs = self.marks.translate(_TO_STREAKS)
        return len(runs.rpartition(" ")[2]), len(max(runs.split(), default=""))

    def count(self, *marks: str) -> int:
        return sum(map(self.marks.count, marks))


@dataclass(frozen=True)
class Average:
    wins: int
    time_ms: float
    pace: float | None
    ioe: float | None


@dataclass(frozen=True)
class GamesView:
    standings: dict[str, CategoryTotals]
    """Of every category. Empty once the player has filtered or sorted."""
    totals: Totals
    forgiven: int
    """How many guesses the Fair rules forgave."""
    today: Totals
    today_best_ms: int | None
    averages: list[Average]
    seconds: list[tuple[int, float]]
    """When each of the latest ranked wins ended, and its time."""
    paces: list[tuple[int, float]]
    history: list[OutcomeRow]
    folded: int
    """Dropped games, which the history leaves out."""
    page: int
    pages: int


@dataclass(frozen=True)
class Bests:
    time_ms: int | None
    pace: float | None
    no_flags_ms: int | None
    no_flags_pace: float | None


@dataclass(frozen=True)
class RecordsView:
    bests: Bests
    records: list[OutcomeRow]
    by_bbbv: list[OutcomeRow]


@dataclass(frozen=True)
class LadderBests:
    category: Category
    time_ms: int
    pace: float | None


@dataclass(frozen=True)
class Statistics:
    categories: list[Category]
    chosen: list[Category]
    ladders: list[LadderBests]
    """If several categories are chosen, those with a win that counts for records, smallest board first."""
    view: GamesView | dict[Figure, list[OutcomeRow]] | RecordsView
    with_records: list[Category]
    """Every category with such a win, whatever the filters. The view of games has standings instead."""

    @property
    def is_timed(self) -> bool:
        """A category begins with its mode's name, unless it has a name of its own."""
        return any(MODES.get(category.key.partition("/")[0], Mode).is_timed for category in self.chosen)


def read_statistics(database: Database, player: str, filters: Filters) -> Statistics:
    with database.reading() as transaction:
        categories = history.list_categories(transaction, player)
        chosen = filters.choose(categories)
        selection = filters.select(player, chosen)
        ladders = _find_ladders(transaction, selection, chosen) if chosen[1:] else []
        # Times on different ladders say nothing of each other, so then no game competes.
        rivals = replace(selection, categories=[]) if ladders[1:] else selection
        view: GamesView | dict[Figure, list[OutcomeRow]] | RecordsView
        if filters.view == "top":
            view = {figure: history.find_best_games(transaction, rivals, figure, 10) for figure in _FIGURES}
        elif filters.view == "records":
            view = _find_records(transaction, rivals)
        else:
            view = _find_games(transaction, selection, rivals, filters, chosen)
        everything = Selection(player, [category.key for category in categories])
        listed = [] if filters.view == "games" else _find_ladders(transaction, everything, categories)
        return Statistics(categories, chosen, ladders, view, [ladder.category for ladder in listed])


def _find_ladders(
    transaction: Transaction, selection: Selection, chosen: list[Category]
) -> list[LadderBests]:
    by_key = {category.key: category for category in chosen}
    bests = history.find_bests_by_category(transaction, selection)
    ladders = [LadderBests(by_key[key], time_ms, pace) for key, time_ms, pace in bests]
    return sorted(ladders, key=lambda ladder: (Kind.of(ladder.category.key).area, ladder.category.key))


def _find_records(transaction: Transaction, selection: Selection) -> RecordsView:
    records = history.find_records(transaction, selection, MOST_RECORDS)
    by_bbbv = history.find_best_by_bbbv(transaction, selection)
    unflagged = replace(selection, no_flags=True)
    # At most one of the categories has records.
    ladders = () if selection.no_flags is False else history.find_bests_by_category(transaction, unflagged)
    bests = Bests(
        records[0].ranked_ms if records else None,
        # The best pace is that of the fastest game of some 3BV.
        max((game.pace for game in by_bbbv if game.pace), default=None),
        *(ladders[0][1:] if ladders else (None, None)),
    )
    return RecordsView(bests, records, by_bbbv)


def _find_games(
    transaction: Transaction,
    selection: Selection,
    rivals: Selection,
    filters: Filters,
    chosen: list[Category],
) -> GamesView:
    """The view of the games in `selection`, of which `rivals` have times that can be compared."""
    totals = Totals(history.find_marks(transaction, selection))
    folded = 0 if filters.outcome == "dropped" else totals.count(Mark.DROPPED)
    shown = [mark for mark in selection.marks or Mark if mark is not Mark.DROPPED]
    pages = max(1, -(-(totals.games - folded) // PAGE_LENGTH))
    page = max(1, min(filters.page, pages))
    listed = replace(selection, marks=shown) if folded else selection
    midnight_ms = filters.start_ms(filters.today)
    today = replace(selection, since_ms=max(midnight_ms, selection.since_ms or 0))
    today_totals = Totals(totals.marks[totals.games - history.count_games(transaction, today) :])
    today_best = (
        history.find_best_games(transaction, replace(rivals, since_ms=today.since_ms), "time", 1)
        if today_totals.won
        else []
    )
    wins = history.find_latest_wins(transaction, rivals, CHARTED_WINS) if totals.won else []
    is_searching = filters.is_narrowed or filters.sort != "newest" or page > 1
    return GamesView(
        {} if is_searching else history.find_standings(transaction, Selection(selection.player)),
        totals,
        history.count_forgiven(transaction, selection),
        today_totals,
        today_best[0].ranked_ms if today_best else None,
        [_average(wins[:count]) for count in _AVERAGED if len(wins) >= count],
        [(win.ended_ms, win.ranked_ms / 1000) for win in reversed(wins)],
        [(win.ended_ms, win.pace) for win in reversed(wins) if win.pace is not None],
        history.find_page(transaction, listed, filters.order(chosen), (page - 1) * PAGE_LENGTH, PAGE_LENGTH),
        folded,
        page,
        pages,
    )


def _average(wins: Sequence[Any]) -> Average:
    paces, ioes = ([win.pace for win in wins if win.pace], [win.ioe for win in wins if win.ioe])
    time_ms = fmean(win.ranked_ms for win in wins)
    return Average(len(wins), time_ms, fmean(paces) if paces else None, fmean(ioes) if ioes else None)
