"""A queue in which addresses take turns, and so do the players at each address."""

from collections import deque
from typing import Generic, TypeVar

Waiting = TypeVar("Waiting")


class Turns(Generic[Waiting]):
    """A fair queue. A club shares one address, and one visitor can be many players: neither crowds it."""

    def __init__(self) -> None:
        self._waiting: dict[str, dict[str, deque[Waiting]]] = {}

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, address: str, player: str, entry: Waiting) -> None:
        self._waiting.setdefault(address, {}).setdefault(player, deque()).append(entry)

    def take(self) -> Waiting:
        """The next entry. Its player and its address go to the back."""
        address = next(iter(self._waiting))
        players = self._waiting.pop(address)
        player = next(iter(players))
        entries = players.pop(player)
        entry = entries.popleft()
        if entries:
            players[player] = entries
        if players:
            self._waiting[address] = players
        return entry
