"""Which service has which task, learnt in the background and kept up to date."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from pydantic import ValidationError

from bugyard_gateway.metrics import Metrics
from bugyard_gateway.services.domain_client import DomainClient
from bugyard_gateway.services.replica import Health, NoAnswerError, Replica
from bugyard_gateway.settings import GatewaySettings
from bugyard_shared.contract import Catalogue
from bugyard_shared.errors import UnavailableError
from bugyard_shared.seeding import short_digest
from bugyard_shared.selection import ProblemIndex

log = logging.getLogger(__name__)

_DOWN_INTERVAL_S = 0.25
# Behind a balancer, each health check may reach another replica.
_LOOKS_BEFORE_CHANGE = 8


class Directory:
    """A domain's catalogue is kept while its service is down, and replaced only when no replica
    has it any more. So a seed keeps its meaning through an outage, and versions are never mixed.
    """

    def __init__(self, settings: GatewaySettings, metrics: Metrics) -> None:
        self.replicas = [Replica(url, settings) for url in dict.fromkeys(settings.service_urls)]
        self.domains: dict[str, DomainClient] = {}
        self.index = ProblemIndex([], [])
        self._owners: dict[str, DomainClient] = {}
        self._settings = settings
        self._metrics = metrics
        self._names: dict[Replica, str] = {}
        self._tried: set[Replica] = set()
        self._checks: dict[Replica, asyncio.Task[None]] = {}
        self._learnt = asyncio.Event()
        self._patient_until = 0.0

    @property
    def complete(self) -> bool:
        """Whether every URL has told us its domain and that domain's catalogue."""
        return len(self._names) == len(self.replicas)

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        self._patient_until = asyncio.get_running_loop().time() + self._settings.startup_wait_s
        watchers = [asyncio.create_task(self._watch(replica)) for replica in self.replicas]
        try:
            yield
        finally:
            tasks = [*watchers, *self._checks.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await asyncio.gather(*(replica.close() for replica in self.replicas))

    async def first_look(self) -> None:
        """Wait until each URL has been tried once, which takes a while only if one is starting."""
        await self._wait_until(lambda: len(self._tried) == len(self.replicas))

    async def settled(self) -> None:
        """Just after the start, wait for the services that have not answered yet."""
        await self._wait_until(lambda: self.complete)

    async def index_for(self, task_id: str | None) -> ProblemIndex:
        """An index with all problems of the task, or with None of every task, if it exists.

        Raises UnavailableError when a service that we have never reached may hold some.
        """
        await self._wait_until(lambda: self.complete or task_id in self._owners)
        if not (self.complete or task_id in self._owners):
            missing = len(self.replicas) - len(self._names)
            raise UnavailableError(
                f"{missing} of {len(self.replicas)} services have not answered yet, so the "
                "catalogue is incomplete. Retry soon, or name a task that GET /tasks lists."
            )
        return self.index

    async def owner(self, task_id: str) -> DomainClient:
        (await self.index_for(task_id)).task(task_id)
        return self._owners[task_id]

    async def refresh(self, domain: DomainClient) -> None:
        """Look at the domain's live replicas now."""
        await asyncio.gather(*(self._check(r) for r in domain.replicas if r.up))

    async def _wait_until(self, known: Callable[[], bool]) -> None:
        while not known() and asyncio.get_running_loop().time() < self._patient_until:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._patient_until):
                    await self._learnt.wait()

    async def _watch(self, replica: Replica) -> None:
        self._metrics.queue.labels(replica.url).set_function(lambda: replica.load)
        self._metrics.up.labels(replica.url).set_function(lambda: replica.up)
        while True:
            await self._check(replica)
            self._tried.add(replica)
            self._wake_waiters()
            pause = self._settings.health_interval_s
            await asyncio.sleep(pause if replica.up else min(pause, _DOWN_INTERVAL_S))

    async def _check(self, replica: Replica) -> None:
        """Callers that come together share one check."""
        if replica not in self._checks or self._checks[replica].done():
            self._checks[replica] = asyncio.create_task(self._learn_from(replica))
        await asyncio.shield(self._checks[replica])

    async def _learn_from(self, replica: Replica) -> None:
        was_up, health = replica.up, await replica.check()
        if health is None:
            if was_up or replica not in self._tried:
                log.warning("The service at %s is down", replica.url)
            return
        try:
            if await self._is_news(replica, health):
                self._adopt(await replica.get("/catalogue", self._settings.service_timeout_s))
        except (NoAnswerError, ValidationError) as error:
            log.warning("Cannot read the catalogue at %s: %s", replica.url, error)
        if health.domain in self.domains and self._names.get(replica) != health.domain:
            self._names[replica] = health.domain
            self._rebuild()

    async def _is_news(self, replica: Replica, health: Health) -> bool:
        """Whether the replica has a catalogue that should replace its domain's."""
        domain = self.domains.get(health.domain)
        if domain is None:
            return True
        if health.catalogue_digest == domain.digest:
            self._note_mixed(domain, any(_digest(r) != domain.digest for r in _live(domain)))
            return False
        kept = any(_digest(other) == domain.digest for other in _live(domain))
        for _ in range(_LOOKS_BEFORE_CHANGE):
            kept = kept or not await replica.check() or _digest(replica) == domain.digest
        if kept:
            self._note_mixed(domain, True)
        return not kept

    def _note_mixed(self, domain: DomainClient, mixed: bool) -> None:
        if mixed and not domain.mixed:
            log.warning("Replicas of the %s service have different catalogues", domain.name)
        domain.doubts = _LOOKS_BEFORE_CHANGE if mixed else max(domain.doubts - 1, 0)

    def _adopt(self, body: bytes) -> None:
        catalogue = Catalogue.model_validate_json(body)
        digest = short_digest(body.decode())
        domain = self.domains[catalogue.domain] = DomainClient(catalogue, digest, self._metrics)
        self._metrics.mixed.labels(domain.name).set_function(lambda: domain.mixed)
        self._rebuild()

    def _rebuild(self) -> None:
        self._owners = {}
        for name, domain in sorted(self.domains.items()):
            domain.replicas = [r for r in self.replicas if self._names.get(r) == name]
            for task in domain.catalogue.tasks if domain.replicas else ():
                if self._owners.setdefault(task.task_id, domain) is not domain:
                    log.error("Two domains have a task '%s'; %s's is hidden", task.task_id, name)
        in_url_order = dict.fromkeys(self._names[r] for r in self.replicas if r in self._names)
        domains, owners = [self.domains[name] for name in in_url_order], self._owners
        self.index = ProblemIndex(
            (t for d in domains for t in d.catalogue.tasks if owners.get(t.task_id) is d),
            (p for d in domains for p in d.catalogue.problems if owners.get(p.task_id) is d),
        )
        self._wake_waiters()

    def _wake_waiters(self) -> None:
        self._learnt.set()
        self._learnt.clear()


def _live(domain: DomainClient) -> list[Replica]:
    return [replica for replica in domain.replicas if replica.up]


def _digest(replica: Replica) -> str | None:
    return replica.health.catalogue_digest if replica.health else None
