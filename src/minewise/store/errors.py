"""Why the database cannot be used."""

from minewise.core.errors import MinewiseError


class DatabaseError(MinewiseError):
    """A failure to open, read or write the database. Trying again later is safe."""

    @property
    def disk_is_full(self) -> bool:
        return any(words in str(self) for words in ("disk is full", "No space left on device"))
