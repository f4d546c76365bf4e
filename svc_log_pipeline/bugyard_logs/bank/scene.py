"""A service's vocabulary and clock: where the values of its records come from."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")

_NEW_YEAR_MS = 1_735_689_600_000  # 2025. Formats that write no year are read as that one.
_DAY_MS = 86_400_000
_INCIDENT_DAYS = 40
_PATHS = (
    *("/api/v2/{nouns}/{n}", "/{nouns}/{n}/{others}", "/{nouns}/search"),
    *("/static/{noun}-{n}.js", "/media/{noun}_{n}.png", "/v1/{nouns}/{n}"),
)
_MESSAGES = (
    *("created {noun} {n}", "{noun} {n} not found", "retrying {noun} sync (attempt {small} of 9)"),
    *("{noun} cache miss: loading {n}", "linked {noun} {n} to {other} {small}"),
    *("slow {noun} query, {n} rows scanned", "can't lock {noun} {n} - giving up"),
    *("flushed {small} {noun} updates [batch {n}]", "{noun} {n} rejected: {other} expired"),
)
_OPERATIONS = ("GET /{nouns}", "POST /{nouns}", "SELECT {nouns}", "publish {noun}", "load {noun}")


class Scene:
    """Draws values for one service during one incident. `now` is the current record's time."""

    def __init__(self, service: str, nouns: str, first_day: int, rng: Random) -> None:
        self.service = service
        self.package = service.partition("-")[0]
        self.nouns = nouns.split()
        self.plurals = [_plural(noun) for noun in self.nouns]
        self._start = _NEW_YEAR_MS + (1 + first_day % (363 - _INCIDENT_DAYS)) * _DAY_MS
        self.now = self._start
        self.random = rng.random
        self._bits = rng.getrandbits

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.random() * len(choices))]

    def number(self, low: int, high: int) -> int:
        return low + int(self.random() * (high - low + 1))

    def skewed(self, high: int) -> int:
        """From 1 to `high`, and more often small, as sizes and latencies are."""
        share = self.random()
        return 1 + int(share * share * share * high)

    def hex(self, digits: int) -> str:
        """Never with a leading zero, which only some drifts bring."""
        return f"{self._bits(4 * digits) | 1 << (4 * digits - 4):x}"

    def tick(self) -> int:
        self.now = self._start + int(self.random() * _INCIDENT_DAYS * _DAY_MS)
        return self.now

    def address(self) -> str:
        """From the IPv4 ranges that are set aside for documentation and benchmarks."""
        network = self.pick(("192.0.2", "198.51.100", "203.0.113", "198.18.7", "198.19.240"))
        return f"{network}.{self.number(1, 254)}"

    def path(self) -> str:
        return self._phrase(_PATHS)

    def message(self) -> str:
        return self._phrase(_MESSAGES)

    def operation(self) -> str:
        return self._phrase(_OPERATIONS)

    def _phrase(self, templates: Sequence[str]) -> str:
        n = self.number(100, 99_999)
        at = n % len(self.nouns)
        return self.pick(templates).format(
            noun=self.nouns[at],
            nouns=self.plurals[at],
            other=self.nouns[at - 1],
            others=self.plurals[at - 1],
            n=n,
            small=2 + n % 7,
        )


def _plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")
