"""The schema as it stands. A change here needs a migration; a test compares the two."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    SmallInteger,
    String,
    Table,
)

metadata = MetaData()

installs = Table(
    "installs",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("last_port", Integer),
)

players = Table(
    "players",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("settings", JSON, nullable=False),
)

careers = Table(
    "careers",
    metadata,
    Column("player_id", String(32), ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("mode", String(16), primary_key=True),
    Column("career", JSON, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("player_id", String(32), ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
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
    # The tab that may move. Null once the game is over, or has been left for a newer one in its slot.
    Column("writer", String(32)),
    Column("status", String(16), nullable=False),
    Column("result", JSON(none_as_null=True)),
    # The winning time, if the game counts for records.
    Column("ranked_ms", BigInteger),
    Column("created_ms", BigInteger, nullable=False),
    Column("updated_ms", BigInteger, nullable=False),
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

moves = Table(
    "moves",
    metadata,
    Column("game_id", String(32), ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("x", SmallInteger),
    Column("y", SmallInteger),
    Column("clock_ms", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

outcomes = Table(
    "outcomes",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("game_id", String(32), ForeignKey("games.id", ondelete="CASCADE"), nullable=False, unique=True),
    Column("player_id", String(32), nullable=False),
    Column("category", String(64), nullable=False),
    Column("category_title", String(64), nullable=False),
    Column("title", String(64), nullable=False),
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
    Index("outcomes_by_category", "player_id", "category", "number"),
)
