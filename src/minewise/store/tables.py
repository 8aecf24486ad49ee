"""The schema as it stands. A change here needs a migration; a test compares the two."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    false,
    literal_column,
)

Json = dict[str, Any]

metadata = MetaData()

# SQLite numbers rows by itself only for this exact type, which holds 64 bits there anyway.
_GameNumber = BigInteger().with_variant(Integer, "sqlite")


def _owner(*, primary_key: bool = False) -> Column[str]:
    key = ForeignKey("players.id", ondelete="CASCADE")
    return Column("player_id", String(32), key, nullable=False, primary_key=primary_key)


def _game(*, primary_key: bool = True) -> Column[int]:
    key = ForeignKey("games.number", ondelete="CASCADE")
    return Column("game", _GameNumber, key, nullable=False, primary_key=primary_key)


installs = Table(
    "installs",
    metadata,
    Column("id", String(32), primary_key=True),
    # Where `minewise play` listens if it can.
    Column("last_port", Integer),
    # Where it last did, so that a second one can find it.
    Column("running_port", Integer),
)

players = Table(
    "players",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("settings", JSON, nullable=False),
    Column("stored_kb", Integer, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    # Nothing can reach them, and they wait to be erased.
    Column("is_closed", Boolean, nullable=False, server_default=false()),
)

# A device has joined `target`, and the games of `source` are still being copied.
joins = Table(
    "joins",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("source", String(32), ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("target", String(32), ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    # Whether that device was the only way in to `source`, whose groups and links then go along.
    Column("ends_source", Boolean, nullable=False),
)

devices = Table(
    "devices",
    metadata,
    Column("token_hash", String(64), primary_key=True),
    _owner(),
    # When it last wrote anything, to within a day.
    Column("seen_ms", BigInteger, nullable=False),
    Index("devices_by_player", "player_id"),
)

codes = Table(
    "codes",
    metadata,
    _owner(primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("code_hash", String(64), nullable=False),
    Column("expires_ms", BigInteger),
    Index("codes_by_hash", "code_hash", unique=True),
)

allowances = Table(
    "allowances",
    metadata,
    Column("key", String(64), primary_key=True),
    # When all that was spent will have been earned back.
    Column("whole_ms", BigInteger, nullable=False),
    Column("spent_ms", BigInteger, nullable=False, server_default="0"),
)

careers = Table(
    "careers",
    metadata,
    _owner(primary_key=True),
    Column("mode", String(16), primary_key=True),
    Column("career", JSON, nullable=False),
)

# It repeats a part of each Daily career, and is saved with it.
cleared_dailies = Table(
    "cleared_dailies",
    metadata,
    _owner(primary_key=True),
    Column("day", Date, primary_key=True),
    # The streak that ends on that day, or 0 if it was cleared later.
    Column("streak", Integer, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("number", _GameNumber, primary_key=True),
    _owner(),
    # The page chooses it, and an import repeats it, so it is unique only for its player.
    Column("id", String(32), nullable=False),
    Column("slot", String(64), nullable=False),
    Column("ladder", String(64), nullable=False),
    Column("setup", JSON, nullable=False),
    Column("retry_of", String(32)),
    Column("rules", JSON, nullable=False),
    Column("state", JSON, nullable=False),
    Column("extra", JSON, nullable=False),
    Column("grade", String(16)),
    Column("deal_rounds", Integer, nullable=False),
    Column("move_count", Integer, nullable=False),
    # The moves after the last full run in `moves`, so that saving one changes one row.
    Column("latest_moves", LargeBinary, nullable=False),
    # The tab that may move. Null once the game is over, or has been left for a newer one in its slot.
    Column("writer", String(32)),
    Column("result", JSON(none_as_null=True)),
    # The winning time, if the game counts for records.
    Column("ranked_ms", BigInteger),
    Column("created_ms", BigInteger, nullable=False),
    Column("updated_ms", BigInteger, nullable=False),
    Index("games_by_id", "player_id", "id", unique=True),
    Index("games_by_time", "player_id", "ladder", "ranked_ms"),
)
Index(
    "games_waiting",
    games.c.player_id,
    games.c.slot,
    unique=True,
    sqlite_where=games.c.writer.is_not(None),
    postgresql_where=games.c.writer.is_not(None),
)
IS_DAILY = games.c.slot.like(literal_column("'daily/%'"))
"""A query must say exactly this, with no parameter, to use the index."""
Index("games_of_dailies", games.c.player_id, games.c.slot, sqlite_where=IS_DAILY, postgresql_where=IS_DAILY)

# The ids of an imported game's copies, which an earlier release's merges made.
game_aliases = Table(
    "game_aliases",
    metadata,
    Column("player_id", String(32), primary_key=True),
    Column("id", String(32), primary_key=True),
    _game(primary_key=False),
    Index("game_aliases_by_game", "game"),
)

moves = Table(
    "moves",
    metadata,
    _game(),
    Column("first", Integer, primary_key=True),
    Column("packed", LargeBinary, nullable=False),
)

pointer_paths = Table(
    "pointer_paths",
    metadata,
    _game(),
    Column("player_id", String(32), nullable=False),
    # Whether it is kept only while its game is a recent one.
    Column("lapses", Boolean, nullable=False),
    Column("kb", Integer, nullable=False),
    Column("packed", LargeBinary, nullable=False),
    Index("pointer_paths_by_player", "player_id", "lapses", "game"),
)

outcomes = Table(
    "outcomes",
    metadata,
    _game(),
    Column("player_id", String(32), nullable=False),
    Column("game_id", String(32), nullable=False),
    Column("category", String(64), nullable=False),
    Column("category_title", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("ended_ms", BigInteger, nullable=False),
    Column("outcome", String(16), nullable=False),
    Column("cause", String(16)),
    Column("clock_ms", BigInteger, nullable=False),
    Column("bbbv", Integer),
    Column("clicks", Integer, nullable=False),
    Column("no_flags", Boolean, nullable=False),
    Column("assisted", Boolean, nullable=False),
    Column("ranked_ms", BigInteger),
    Column("pace", Float),
    # Games are sorted by this. It is `ended_ms`, unless the clock had gone back since the game before.
    Column("order_ms", BigInteger, nullable=False, server_default="0"),
    # Whether training has looked for its mistakes.
    Column("studied", Boolean, nullable=False, server_default=false()),
    Column("solved", Integer),
    Column("mark", String(1), nullable=False, server_default="L"),
    # It holds all that filters and figures read, so that a pass over a long history never visits the table.
    Index(
        "outcomes_by_category",
        *("player_id", "category", "order_ms", "game"),
        *("mark", "ranked_ms", "no_flags", "bbbv", "ended_ms", "pace", "clicks", "clock_ms", "solved"),
    ),
    Index("outcomes_in_order", "player_id", "order_ms"),
)
Index(
    "outcomes_of_wins",
    *outcomes.c["player_id", "category", "ranked_ms", "order_ms", "game"],
    *outcomes.c["no_flags", "bbbv", "ended_ms", "pace", "clicks", "solved", "mark"],
    sqlite_where=outcomes.c.mark == "W",
    postgresql_where=outcomes.c.mark == "W",
)

training = Table(
    "training",
    metadata,
    _owner(primary_key=True),
    Column("progress", JSON, nullable=False),
    # The overall rating in `progress`, as it is shown. Null before the first rated puzzle.
    Column("rating", Integer),
)

mistakes = Table(
    "mistakes",
    metadata,
    _owner(primary_key=True),
    Column("id", String(32), primary_key=True),
    # No foreign key, since an import brings the mistakes before their games.
    Column("game_id", String(32), nullable=False),
    Column("made_ms", BigInteger, nullable=False),
    Column("theme", String(32), nullable=False),
    Column("cutting", JSON(none_as_null=True)),
    Column("lost_game", Boolean, nullable=False),
    Column("waited_ms", Integer, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("run", Integer, nullable=False),
    # Null once it is learnt.
    Column("due_ms", BigInteger),
)

theme_corrections = Table(
    "theme_corrections",
    metadata,
    Column("theme", String(32), primary_key=True),
    Column("points", Float, nullable=False),
)

# One with no members has been deleted, and its rows are being removed.
groups = Table(
    "groups",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("name", Text, nullable=False),
    # Not hashed, since members show it again and again.
    Column("invite", String(32), nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    # Event streams watch these two. The first counts every change, and the second all but racers' moves.
    Column("changes", BigInteger, nullable=False),
    Column("major_changes", BigInteger, nullable=False),
    Index("groups_by_invite", "invite", unique=True),
)

members = Table(
    "members",
    metadata,
    Column("group_id", String(32), ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True),
    _owner(primary_key=True),
    # What other members know them by, so that a player's own id is never shown.
    Column("id", String(32), nullable=False),
    Column("name", Text, nullable=False),
    Column("is_owner", Boolean, nullable=False),
    Column("hides_figures", Boolean, nullable=False),
    Column("joined_ms", BigInteger, nullable=False),
    Index("members_by_player", "player_id"),
)

# What a member gets back by joining again.
former_members = Table(
    "former_members",
    metadata,
    Column("group_id", String(32), ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True),
    _owner(primary_key=True),
    Column("id", String(32), nullable=False),
    Column("hides_figures", Boolean, nullable=False),
    Index("former_members_by_player", "player_id"),
)

races = Table(
    "races",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("group_id", String(32), ForeignKey("groups.id", ondelete="CASCADE"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("kind", String(16), nullable=False),
    Column("size", String(16), nullable=False),
    Column("layout", Text, nullable=False),
    # A member's id.
    Column("starter", String(32), nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    # Null in the lobby.
    Column("starts_ms", BigInteger),
    Column("closes_ms", BigInteger, nullable=False),
    # Set when it is ended before its time, so that putting the clock back does not open it again.
    Column("is_ended", Boolean, nullable=False),
    Column("rematch", String(32)),
    Index("races_by_group", "group_id", "number", unique=True),
    Index("races_by_closing", "group_id", "closes_ms"),
)

# A race's games are kept apart from `games`, so that no export, import, review or deletion can reach them.
entries = Table(
    "entries",
    metadata,
    Column("race_id", String(32), ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    _owner(primary_key=True),
    Column("entered_ms", BigInteger, nullable=False),
    # When their time began to run. Null until they have been given the board.
    Column("started_ms", BigInteger),
    Column("cleared", Float, nullable=False),
    Column("mines_hit", Integer, nullable=False),
    Column("time_ms", BigInteger),
    Column("gave_up", Boolean, nullable=False),
    Column("is_struck", Boolean, nullable=False),
    Column("writer", String(32)),
    Column("state", JSON(none_as_null=True)),
    Column("moves", LargeBinary, nullable=False),
    Column("share", String(32)),
    Index("entries_by_player", "player_id"),
    Index("entries_by_share", "share", unique=True),
)

shares = Table(
    "shares",
    metadata,
    # A game has one, and any that its copies had before they became one game.
    _game(primary_key=False),
    Column("token", String(32), primary_key=True),
    Index("shares_by_game", "game"),
)
