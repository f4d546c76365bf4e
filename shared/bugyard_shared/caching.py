"""Keeping the latest results of slow work, which `functools.lru_cache` cannot do for coroutines."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Cache(Generic[K, V]):
    """The most recently used values, up to a total weight. The latest one is always kept."""

    def __init__(self, capacity: int, weigh: Callable[[V], int] = lambda _: 1) -> None:
        self._values: OrderedDict[K, V] = OrderedDict()
        self._room = capacity
        self._weigh = weigh

    async def get(self, key: K, make: Callable[[], Awaitable[V]]) -> V:
        """The key's value, made now if it is not kept. A failure is never kept."""
        value = self.find(key)
        return self.keep(key, await make()) if value is None else value

    def find(self, key: K) -> V | None:
        if key in self._values:
            self._values.move_to_end(key)
        return self._values.get(key)

    def keep(self, key: K, value: V) -> V:
        if key in self._values:
            self._room += self._weigh(self._values.pop(key))
        self._values[key] = value
        self._room -= self._weigh(value)
        while self._room < 0 and len(self._values) > 1:
            self._room += self._weigh(self._values.popitem(last=False)[1])
        return value
