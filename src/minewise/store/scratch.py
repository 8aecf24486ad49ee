"""Working data that is too large for memory, and is no part of the database."""

import sqlite3


class SetOnDisk:
    """A set of texts in a temporary file. Any thread may use it, one at a time."""

    def __init__(self) -> None:
        # With no name, SQLite makes a file of its own once its cache is full, and deletes it on closing.
        self._connection = sqlite3.connect("", check_same_thread=False)
        self._connection.execute("CREATE TABLE members (member TEXT PRIMARY KEY) WITHOUT ROWID")

    def add(self, member: str) -> bool:
        """Add a text, and return whether it is new. Raises `OSError` if the file cannot grow."""
        try:
            return self._connection.execute("INSERT OR IGNORE INTO members VALUES (?)", [member]).rowcount > 0
        except sqlite3.OperationalError as error:
            raise OSError(0, str(error)) from error

    def close(self) -> None:
        self._connection.close()
