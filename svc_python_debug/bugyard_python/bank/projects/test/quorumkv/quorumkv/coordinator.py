from dataclasses import dataclass, field
from itertools import count

from .config import Config
from .handoff import Courier
from .health import Detector, Stats
from .messages import Deadline, Done, Fetch, Get, Put, Refused, Repair, Store
from .network import Network
from .ring import Ring
from .storage import Hint
from .versions import Siblings, reconcile, unseen


@dataclass
class Read:
    client: str
    request: Get
    homes: list[str]
    answers: dict[str, Siblings] = field(default_factory=dict)

    def merged(self) -> Siblings:
        return reconcile(version for answer in self.answers.values() for version in answer)


@dataclass
class Write:
    client: str
    request: Put
    homes: list[str]
    spares: list[str]
    # Both sets name homes. A home and its stand-in are one copy, never two.
    confirmed: set[str] = field(default_factory=set)
    hinted: set[str] = field(default_factory=set)
    last_round: bool = False


class Coordinator:
    def __init__(
        self,
        name: str,
        config: Config,
        network: Network,
        ring: Ring,
        courier: Courier,
        stats: Stats,
    ) -> None:
        self.detector = Detector(config)
        self._name = name
        self._config = config
        self._network = network
        self._ring = ring
        self._courier = courier
        self._stats = stats
        self._numbers = count()
        self._open: dict[int, Read | Write] = {}

    def forget(self) -> None:
        self._open.clear()
        self.detector.reset()

    def start_read(self, client: str, request: Get) -> None:
        self._stats.reads += 1
        read = Read(client, request, self._ring.homes(request.key))
        op = self._register(read)
        for home in read.homes:
            self._send(home, Fetch(op, request.key))

    def start_write(self, client: str, request: Put) -> None:
        self._stats.writes += 1
        write = Write(
            client, request, self._ring.homes(request.key), self._ring.spares(request.key)
        )
        op = self._register(write)
        suspects = self.detector.suspects(self._network.now)
        for home in write.homes:
            self._send(home, Store(op, request.key, request.version, home))
            # There is no point in waiting out the deadline for a home that looks dead.
            if home in suspects:
                self._hint(op, write, home)

    def on_fetched(self, op: int, source: str, versions: Siblings) -> None:
        read = self._open.get(op)
        if not isinstance(read, Read) or source in read.answers:
            return
        read.answers[source] = versions
        if len(read.answers) == read.request.quorum:
            self._send(read.client, Done(read.request.ticket, read.merged()))
        # The read stays open after the client has its answer, to hear from slow replicas.
        if len(read.answers) == len(read.homes):
            self._finish_read(op, read)

    def on_stored(self, op: int, source: str, home: str) -> None:
        write = self._open.get(op)
        if not isinstance(write, Write) or home in write.confirmed:
            return
        if source == home or self._config.sloppy:
            write.confirmed.add(home)
            if len(write.confirmed) == write.request.quorum:
                self._send(write.client, Done(write.request.ticket, (write.request.version,)))

    def on_deadline(self, op: int) -> None:
        match self._open.get(op):
            case Read() as read:
                self._note_silent([home for home in read.homes if home not in read.answers])
                self._refuse_if_short(read, len(read.answers))
                self._finish_read(op, read)
            case Write(last_round=False) as write:
                self._second_round(op, write)
            case Write() as write:
                self._refuse_if_short(write, len(write.confirmed))
                del self._open[op]

    def _second_round(self, op: int, write: Write) -> None:
        silent = [home for home in write.homes if home not in write.confirmed]
        self._note_silent(silent)
        for home in silent:
            if home not in write.hinted:
                self._hint(op, write, home)
        write.last_round = True
        self._set_deadline(op)

    def _hint(self, op: int, write: Write, home: str) -> None:
        key, version = write.request.key, write.request.version
        write.hinted.add(home)
        suspects = self.detector.suspects(self._network.now)
        spare = next((node for node in write.spares if node not in suspects), None)
        if spare is None:
            # Better than nothing, but no extra copy as far as the quorum goes.
            self._courier.keep(Hint(home, key, version))
        else:
            write.spares.remove(spare)
            self._send(spare, Store(op, key, version, home))

    def _finish_read(self, op: int, read: Read) -> None:
        del self._open[op]
        merged = read.merged()
        for home, answer in read.answers.items():
            if missing := unseen(merged, (version.vector for version in answer)):
                self._stats.repairs_sent += 1
                self._send(home, Repair(read.request.key, missing))

    def _refuse_if_short(self, operation: Read | Write, got: int) -> None:
        request = operation.request
        if got < request.quorum:
            self._stats.refusals += 1
            self._send(operation.client, Refused(request.ticket, got, request.quorum))

    def _note_silent(self, homes: list[str]) -> None:
        for home in homes:
            self.detector.missed(home, self._network.now)

    def _register(self, operation: Read | Write) -> int:
        op = next(self._numbers)
        self._open[op] = operation
        self._set_deadline(op)
        return op

    def _set_deadline(self, op: int) -> None:
        self._network.set_timer(self._name, self._config.replica_timeout, Deadline(op))

    def _send(self, target: str, message: object) -> None:
        self._network.send(self._name, target, message)
