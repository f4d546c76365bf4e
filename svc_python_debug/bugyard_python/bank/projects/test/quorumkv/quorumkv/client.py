from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from .config import Config
from .errors import QuorumError, RequestTimeout, StoreError
from .messages import AttemptExpired, Done, Get, Put, Refused, RetryDue, Ticket
from .network import Network
from .ring import Ring
from .versions import Reading, Vector, Version


class Call:
    """A request that may still be under way."""

    def __init__(self, network: Network) -> None:
        self.tried: list[str] = []
        self.outcome: Reading | StoreError | None = None
        self._network = network

    @property
    def done(self) -> bool:
        return self.outcome is not None

    def wait(self) -> Reading:
        while self.outcome is None:
            self._network.step()
        if isinstance(self.outcome, StoreError):
            raise self.outcome
        return self.outcome


@dataclass
class Job:
    call: Call
    key: str
    quorum: int
    # None for a read.
    version: Version | None
    # The attempt whose failure would still be news.
    awaited: Ticket | None = None


class Client:
    def __init__(
        self, name: str, config: Config, network: Network, ring: Ring, via: Sequence[str]
    ) -> None:
        self.name = name
        self._config = config
        self._network = network
        self._ring = ring
        self._via = list(via)
        self._contexts: dict[str, Vector] = {}
        self._numbers = count()
        self._jobs: dict[int, Job] = {}
        network.attach(name, self._receive)

    def context(self, key: str) -> Vector:
        return self._contexts.get(key, Vector())

    def begin_get(self, key: str, r: int | None = None) -> Call:
        quorum = self._config.check_quorum(self._config.r if r is None else r)
        return self._begin(key, quorum, None)

    def begin_put(self, key: str, value: str | None, w: int | None = None) -> Call:
        quorum = self._config.check_quorum(self._config.w if w is None else w)
        version = Version(value, self.context(key).bump(self.name))
        # Even a write that fails may reach a replica, so its vector is spent from here on.
        self._learn(key, version.vector)
        return self._begin(key, quorum, version)

    def get(self, key: str, r: int | None = None) -> Reading:
        return self.begin_get(key, r).wait()

    def put(self, key: str, value: str, w: int | None = None) -> Vector:
        return self.begin_put(key, value, w).wait().context

    def delete(self, key: str, w: int | None = None) -> Vector:
        return self.begin_put(key, None, w).wait().context

    def update(self, key: str, change: Callable[[list[str]], str]) -> Vector:
        return self.put(key, change(self.get(key).values))

    def _learn(self, key: str, vector: Vector) -> None:
        self._contexts[key] = self.context(key).merge(vector)

    def _begin(self, key: str, quorum: int, version: Version | None) -> Call:
        number = next(self._numbers)
        job = self._jobs[number] = Job(Call(self._network), key, quorum, version)
        self._attempt(job, Ticket(number, 1))
        return job.call

    def _attempt(self, job: Job, ticket: Ticket) -> None:
        route = self._via or self._ring.homes(job.key)
        coordinator = route[(ticket.attempt - 1) % len(route)]
        job.call.tried.append(coordinator)
        job.awaited = ticket
        if job.version is None:
            self._network.send(self.name, coordinator, Get(ticket, job.key, job.quorum))
        else:
            request = Put(ticket, job.key, job.version, job.quorum)
            self._network.send(self.name, coordinator, request)
        self._network.set_timer(self.name, self._config.client_timeout, AttemptExpired(ticket))

    def _receive(self, source: str, message: object) -> None:
        match message:
            # Success is welcome from any attempt, even one that was given up on.
            case Done(ticket, versions) if ticket.call in self._jobs:
                job = self._jobs.pop(ticket.call)
                job.call.outcome = reading = Reading(versions)
                self._learn(job.key, reading.context)
            case Refused(ticket, got, needed):
                self._fail(ticket, QuorumError(got, needed))
            case AttemptExpired(ticket):
                self._fail(ticket, RequestTimeout("the coordinator did not answer"))
            case RetryDue(ticket) if ticket.call in self._jobs:
                self._attempt(self._jobs[ticket.call], ticket)

    def _fail(self, ticket: Ticket, error: StoreError) -> None:
        job = self._jobs.get(ticket.call)
        if job is None or job.awaited != ticket:
            return
        if ticket.attempt < self._config.attempts:
            job.awaited = None
            retry = RetryDue(Ticket(ticket.call, ticket.attempt + 1))
            self._network.set_timer(self.name, self._config.pause_after(ticket.attempt), retry)
        else:
            job.call.outcome = error
            del self._jobs[ticket.call]
