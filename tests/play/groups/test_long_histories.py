"""A group's tables read summaries of careers, which must always say what the careers say."""

from contextlib import closing
from datetime import date, timedelta
from random import Random

import pytest
from alembic import command
from sqlalchemy import event, insert, text

from minewise.modes.daily.career import DailyCareer, Day
from minewise.play.games import careers
from minewise.play.games.encoding import encode_record
from minewise.play.groups import membership, tables, views
from minewise.play.groups.access import Visit
from minewise.play.history.deleting import delete_game
from minewise.play.training.progress import Progress, SavedTraining
from minewise.play.transfer.merging import Profile, merge_profile
from minewise.store import engines, players, schema
from minewise.store import tables as stored
from minewise.store.database import Database
from minewise.text.fields import STORED
from tests.support.classes import store_group, store_pupils

SUNDAY = date(2025, 3, 2)
DAYS = [SUNDAY - timedelta(back) for back in range(30)]
KINDS = (None, Day(1), Day(1, cleared=True), *[Day(1, cleared=True, on_the_day=True)] * 12)


def draw_career(random, quick_days=0):
    return DailyCareer(
        {day: kind for day in DAYS if (kind := random.choice(KINDS))},
        dict.fromkeys(random.sample(DAYS, quick_days), KINDS[-1]),
    )


def train(puzzles):
    return Progress.model_validate({"overall": {"rating": 1200.6 + puzzles, "puzzles": puzzles}})


def assert_tables_agree(database, player, group_id, rating):
    with database.reading() as transaction:
        career = careers.find_career(transaction, player, "daily")
    for day in (*(SUNDAY + timedelta(ahead) for ahead in (3, 2, 1)), *DAYS):
        table = tables.read_daily(Visit(database, player, group_id), day)
        assert sum(row.streak for row in table.others) == career.current_streak(day), day
        assert table.can_watch == career.days.get(day, Day()).cleared, day
    ratings = tables.read_tables(Visit(database, player, group_id), SUNDAY).ratings
    assert [score.value for score in ratings] == ([rating] if rating else [])


@pytest.fixture
def database(location):
    with closing(Database(location)) as database:
        yield database


def test_the_tables_follow_merges_and_imports(database):
    random = Random(1)
    for player in "abc":
        with database.transaction() as transaction:
            players.add_player(transaction, player)
        group_id = membership.create_group(database, player, "Club", "A")
        for puzzles in range(3):
            theirs = Profile({}, {"daily": draw_career(random, 8)}, SavedTraining(progress=train(puzzles)))
            merge_profile(database, player, theirs)
            assert_tables_agree(database, player, group_id, puzzles and 1201 + puzzles)


def test_a_deleted_daily_leaves_the_tables_and_its_streak_stays(database):
    [(player, _)] = store_pupils(database, 1, SUNDAY, days=2, games=0, puzzles=0)
    asked = (Visit(database, player, membership.create_group(database, player, "Club", "A")), SUNDAY)
    assert (
        [row.streak for row in tables.read_daily(*asked).rows],
        tables.read_tables(*asked).week[0].value,
    ) == ([2], 8)
    delete_game(database, player, f"daily{SUNDAY:%Y%m%d}")
    table = tables.read_daily(*asked)
    assert (table.rows, [row.streak for row in table.others], table.can_watch) == ([], [2], True)
    assert tables.read_tables(*asked).week[0].value == 4


def test_an_upgrade_sums_up_careers_and_withdraws_the_links_of_those_who_left(location):
    random, engine = Random(2), engines.connect(engines.parse_location(location), writing=True)
    with engine.begin() as connection:
        config = schema._configure()
        config.attributes["connection"] = connection
        command.upgrade(config, "minewise_006")
        connection.execute(text("INSERT INTO groups VALUES ('club', 'Club', 'CODE', 0, 0, 0)"))
        values = "'race', 'club', 1, 'open', 'beginner', '1', 'a', 0, 0, 0, true, null"
        connection.execute(text(f"INSERT INTO races VALUES ({values})"))
        for puzzles, player in enumerate("abc"):
            career = encode_record(draw_career(random), STORED)
            connection.execute(text(f"INSERT INTO players VALUES ('{player}', '{{}}', 0, 0)"))
            connection.execute(insert(stored.careers).values(player_id=player, mode="daily", career=career))
            progress = train(puzzles).model_dump(mode="json")
            connection.execute(insert(stored.training).values(player_id=player, progress=progress))
            values = f"'race', '{player}', 0, 0, 1, 0, 1, false, false, null, null, '', 'link-{player}'"
            connection.execute(text(f"INSERT INTO entries VALUES ({values})"))
        connection.execute(text("INSERT INTO members VALUES ('club', 'a', 'a', 'A', true, false, 0)"))
    engine.dispose()
    with closing(Database(location)) as database:
        for puzzles, player in enumerate("abc"):
            group_id = membership.create_group(database, player, "Own", "A")
            assert_tables_agree(database, player, group_id, puzzles and 1201 + puzzles)
        with database.reading() as transaction:
            links = transaction.scalars(text("SELECT share FROM entries ORDER BY player_id")).all()
        assert links == ["link-a", None, None]


@pytest.mark.parametrize("backend", ["sqlite"])
def test_the_page_reads_no_more_of_long_histories_than_of_short_ones(installs, backend):
    """SQLite counts its own steps, and a row that is read and not needed costs some."""

    def read_page(**history):
        steps, statements, past_races = [], [], history.pop("past_races")
        with closing(Database(installs.new_location(backend))) as database:
            ids = [player for player, _ in store_pupils(database, 3, SUNDAY, **history)]
            visit = Visit(database, ids[1], store_group(database, ids, past_races, SUNDAY))

            @event.listens_for(database._reader, "before_cursor_execute")
            def count(_connection, cursor, statement, *_):
                statements.append(statement)
                cursor.connection.set_progress_handler(lambda: steps.append(1), 1)

            assert len(tables.read_daily(visit, SUNDAY).rows) == 3
            found = tables.read_tables(visit, SUNDAY)
            assert [len(rows) for rows in (found.week, found.best_ms[0].rows, found.ratings)] == [3, 3, 3]
            assert len(views.list_races(visit, 1).past) == 10
        assert not [one for one in statements if "careers" in one or "progress" in one]
        return len(steps)

    short = read_page(days=8, games=9, puzzles=5, past_races=12)
    assert read_page(days=29, games=45, puzzles=500, past_races=60) < 1.02 * short
