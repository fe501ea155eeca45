"""Caches the results for a position, so that reviews which pass through it share the work."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, Protocol, TypeVar

from games.engine import Position, write

# Raise it whenever a change to a player, a budget or a threshold would change a stored value.
VERSION = 3

Value = TypeVar("Value")


class Store(Protocol):
    """A cache of JSON values under keys of 64 hex digits. It may forget any at any time."""

    def get(self, key: str) -> Any | None: ...

    def put(self, key: str, value: Any) -> None: ...


def cached(store: Store, topic: str, compute: Callable[..., Value], *positions: Position) -> Value:
    """Return `compute(*positions)`, from the store if it is there.

    `compute` must depend only on its arguments, and return plain JSON.
    """
    described = [
        f"{rules.name}/{'/'.join(map(write, piles))}/{write(stock)}"
        for rules, piles, stock in positions
    ]
    key = sha256("|".join([str(VERSION), topic, *described]).encode()).hexdigest()
    value: Value | None = store.get(key)
    if value is None:
        value = compute(*positions)
        store.put(key, value)
    return value
