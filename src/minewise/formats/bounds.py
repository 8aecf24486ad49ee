"""Limits on the JSON of a request or a link. They come before validation, which costs by the fault."""

from minewise.core.errors import MinewiseError

MOST_ENTRIES = 500
MOST_FIELDS = 50
MOST_CHARACTERS = 1000
MOST_VALUES = 5000
MOST_DEPTH = 8
_LONGEST_NAME = 50

Place = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""


class TooLargeError(MinewiseError):
    """A list, a text or an object is past its limit."""


def check_bounds(document: object, whole: str) -> None:
    """Raise `TooLargeError` past a limit. `whole` is what to call the document, such as "request"."""
    # Containers and long texts are added to the list as they are reached. The rest are only counted.
    values: list[tuple[Place, object]] = [((), document)]
    count = 1
    for place, value in values:
        if isinstance(value, str):
            _check_size(len(value), MOST_CHARACTERS, "characters", place, whole)
        elif isinstance(value, list | dict):
            if isinstance(value, list):
                _check_size(len(value), MOST_ENTRIES, "entries", place, whole)
            else:
                _check_size(len(value), MOST_FIELDS, "fields", place, whole)
                if max(map(len, value), default=0) > _LONGEST_NAME:
                    raise TooLargeError(f"The {whole} has a field name of over {_LONGEST_NAME} characters.")
            if len(place) >= MOST_DEPTH:
                raise TooLargeError(f"The {whole} is nested more than {MOST_DEPTH} deep, which is the limit.")
            if (count := count + len(value)) > MOST_VALUES:
                raise TooLargeError(f"The {whole} has more than {MOST_VALUES:,} values, which is the limit.")
            entries = enumerate(value) if isinstance(value, list) else value.items()
            values += [
                ((*place, key), entry)
                for key, entry in entries
                if type(entry) is not int and (type(entry) is not str or len(entry) > MOST_CHARACTERS)
            ]


def name_place(place: Place) -> str:
    """A place's name, such as `moves[3].kind`. What cannot be printed of the sender's keys is left out."""
    name = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in place).removeprefix(".")
    return "".join(filter(str.isprintable, name))


def _check_size(size: int, most: int, unit: str, place: Place, whole: str) -> None:
    if size > most:
        subject = f"The {whole}'s field {name_place(place)}" if place else f"The {whole}"
        raise TooLargeError(f"{subject} has {size:,} {unit}, and the limit is {most:,}.")
