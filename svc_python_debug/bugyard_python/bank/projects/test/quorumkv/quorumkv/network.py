import heapq
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count, permutations

from .config import Conditions
from .errors import AddressError, ConfigError

Handler = Callable[[str, object], None]


@dataclass(frozen=True)
class Event:
    source: str
    target: str
    message: object
    timer: bool = False


@dataclass
class Traffic:
    sent: int = 0
    delivered: int = 0
    dropped: int = 0


class Network:
    """A discrete-event network. Time only moves when somebody runs it."""

    def __init__(self, seed: int = 0) -> None:
        self.now = 0
        self.conditions = Conditions()
        self.traffic = Traffic()
        self._random = random.Random(seed)
        self._handlers: dict[str, Handler] = {}
        self._links: dict[tuple[str, str], Conditions] = {}
        self._cuts: set[tuple[str, str]] = set()
        self._down: set[str] = set()
        # The serial number keeps events of one tick in the order they were queued.
        self._queue: list[tuple[int, int, Event]] = []
        self._serial = count()

    def attach(self, address: str, handler: Handler) -> None:
        if address in self._handlers:
            raise AddressError(f"{address} is taken")
        self._handlers[address] = handler

    def shape(self, source: str, target: str, conditions: Conditions) -> None:
        self._require(source, target)
        self._links[source, target] = conditions

    def cut(self, source: str, target: str) -> None:
        self._require(source, target)
        self._cuts.add((source, target))

    def partition(self, *groups: Iterable[str]) -> None:
        sides = [list(group) for group in groups]
        self._require(*(address for side in sides for address in side))
        self._cuts = {
            (source, target)
            for here, there in permutations(sides, 2)
            for source in here
            for target in there
        }

    def heal(self) -> None:
        self._cuts.clear()

    def is_up(self, address: str) -> bool:
        self._require(address)
        return address not in self._down

    def take_down(self, address: str) -> None:
        self._require(address)
        self._down.add(address)
        # Timers die with their process, but what it has sent is already on the wire.
        self._queue = sorted(
            (due, serial, event)
            for due, serial, event in self._queue
            if not (event.timer and event.target == address)
        )

    def bring_up(self, address: str) -> None:
        self._require(address)
        self._down.discard(address)

    def send(self, source: str, target: str, message: object) -> None:
        self._require(source, target)
        self.traffic.sent += 1
        event = Event(source, target, message)
        link = self._links.get((source, target), self.conditions)
        if source in self._down or (source, target) in self._cuts:
            self.traffic.dropped += 1
        elif source == target:
            # Loopback never touches the wire, so it is instant and reliable.
            self._enqueue(0, event)
        elif self._random.random() < link.loss:
            self.traffic.dropped += 1
        else:
            copies = 2 if self._random.random() < link.duplication else 1
            for _ in range(copies):
                self._enqueue(link.latency + int(self._random.random() * (link.jitter + 1)), event)

    def set_timer(self, address: str, delay: int, message: object) -> None:
        self._enqueue(delay, Event(address, address, message, timer=True))

    def step(self) -> None:
        self.now, _, event = heapq.heappop(self._queue)
        if not event.timer:
            # A link can break, or the target can crash, while a message is under way.
            if event.target in self._down or (event.source, event.target) in self._cuts:
                self.traffic.dropped += 1
                return
            self.traffic.delivered += 1
        self._handlers[event.target](event.source, event.message)

    def run(self, ticks: int) -> None:
        if ticks < 0:
            raise ConfigError("time cannot run backwards")
        end = self.now + ticks
        while self._queue and self._queue[0][0] <= end:
            self.step()
        self.now = end

    def settle(self) -> None:
        while self._queue:
            self.step()

    def _enqueue(self, delay: int, event: Event) -> None:
        heapq.heappush(self._queue, (self.now + delay, next(self._serial), event))

    def _require(self, *addresses: str) -> None:
        for address in addresses:
            if address not in self._handlers:
                raise AddressError(f"unknown address {address}")
