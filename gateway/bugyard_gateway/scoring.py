"""Grading a batch without episodes, spread over the services and their replicas."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel

from bugyard_gateway.codec import check
from bugyard_gateway.metrics import Metrics
from bugyard_gateway.services.directory import Directory
from bugyard_gateway.services.domain_client import DomainClient, MismatchError
from bugyard_gateway.settings import GatewaySettings
from bugyard_gateway.wire import Name, Text
from bugyard_shared.contract import ScoreItem, ScoreReply, ScoreRequest, ScoreResult, task_of
from bugyard_shared.errors import BugyardError
from bugyard_shared.serving import as_reportable, message_of

_LARGEST_CHUNK = 32
# A chunk's items take turns at the workers, so it gets one timeout for each few of them.
_ITEMS_PER_TIMEOUT = 4
_ITEMS_BETWEEN_PAUSES = 500


class Submission(BaseModel):
    problem_id: Name
    content: Text


class Job(NamedTuple):
    position: int
    item: ScoreItem


class Batch:
    """One `/score` request. It is cancelled if its client goes."""

    def __init__(
        self,
        settings: GatewaySettings,
        directory: Directory,
        metrics: Metrics,
    ) -> None:
        self._settings = settings
        self._directory = directory
        self._metrics = metrics
        self._results: dict[int, ScoreResult] = {}
        self._outdated: set[DomainClient] = set()

    async def score(self, items: Sequence[Any]) -> ScoreReply:
        """A result for each item, in order. An item's failure is its own."""
        with self._metrics.seconds.labels("score").time():
            await self._grade_all(items)
            # Starting again, and not only with the rest, keeps one version for the whole batch.
            if self._outdated:
                self._outdated.clear()
                await self._grade_all(items)
        return ScoreReply(results=[self._results[position] for position in range(len(items))])

    async def _grade_all(self, items: Sequence[Any]) -> None:
        jobs = await self._assign(items)
        await asyncio.gather(*(self._spread(domain, jobs[domain]) for domain in jobs))

    async def _assign(self, items: Sequence[Any]) -> dict[DomainClient, list[Job]]:
        jobs = defaultdict(list)
        for position, item in enumerate(items):
            if (position + 1) % _ITEMS_BETWEEN_PAUSES == 0:
                await asyncio.sleep(0)
            try:
                domain, versioned = await self._place(check(Submission, item))
            except BugyardError as error:
                self._results[position] = ScoreResult(error=message_of(error))
            else:
                jobs[domain].append(Job(position, versioned))
        return jobs

    async def _place(self, submission: Submission) -> tuple[DomainClient, ScoreItem]:
        problem_id = submission.problem_id
        index = await self._directory.index_for(task_of(problem_id))
        task = index.tasks[index.problem(problem_id).task_id]
        item = ScoreItem(
            problem_id=problem_id, task_version=task.version, content=submission.content
        )
        return await self._directory.owner(task.task_id), item

    async def _spread(self, domain: DomainClient, jobs: list[Job]) -> None:
        lanes = self._settings.score_concurrency * max(len(domain.replicas), 1)
        size = min(math.ceil(len(jobs) / lanes), _LARGEST_CHUNK)
        chunks = (jobs[start : start + size] for start in range(0, len(jobs), size))
        await asyncio.gather(*(self._work(domain, chunks) for _ in range(min(lanes, len(jobs)))))

    async def _work(self, domain: DomainClient, chunks: Iterator[list[Job]]) -> None:
        failure = None
        for chunk in chunks:
            # Retrying every chunk against a dead service would keep the client for minutes.
            hopeless = domain in self._outdated or not any(r.up for r in domain.replicas)
            if not (failure and hopeless):
                failure = await self._grade(domain, chunk)
            if failure:
                self._results.update((job.position, ScoreResult(error=failure)) for job in chunk)

    async def _grade(self, domain: DomainClient, chunk: list[Job]) -> str | None:
        """Record the chunk's results, or else say why there are none."""
        request = ScoreRequest(items=[job.item for job in chunk])
        timeout_s = self._settings.service_timeout_s * math.ceil(len(chunk) / _ITEMS_PER_TIMEOUT)
        try:
            reply = await domain.call("/score", request, ScoreReply, timeout_s)
            graded = list(zip(chunk, reply.results, strict=True))
        except Exception as error:  # noqa: BLE001 - one chunk's failure must not lose the others
            if isinstance(error, MismatchError):
                await self._directory.refresh(domain)
                if self._directory.domains[domain.name] is not domain:
                    self._outdated.add(domain)
            return message_of(as_reportable(error))
        for job, result in graded:
            self._results[job.position] = result
            if result.verdict:
                task_id = task_of(job.item.problem_id)
                self._metrics.verdicts.labels(task_id, result.verdict.value).inc()
        return None
