"""Calling a domain: choosing a replica, and trying again when that is of use."""

import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type

from bugyard_gateway.codec import encode
from bugyard_gateway.metrics import Metrics
from bugyard_gateway.services.replica import Answer, NoAnswerError, Replica
from bugyard_shared.contract import Catalogue
from bugyard_shared.errors import OverloadedError, UnavailableError

ReplyT = TypeVar("ReplyT", bound=BaseModel)

# Tries in all, by the last failure. A mismatch costs the service nothing; a timeout may have cost
# it a whole run. A service's own 503 is never retried, which would only add to its overload.
_TRIES = {"mismatch": 8, "unreachable": 6, "timeout": 2}
_REASONS = {404: "mismatch", 409: "mismatch", 502: "unreachable", 504: "timeout"}
_FIRST_PAUSE_S = 0.1


class MismatchError(UnavailableError):
    """No replica that was tried has the problem in the version that was asked for."""


class DomainClient:
    """The replicas of one domain, and the one catalogue that the gateway holds them to."""

    def __init__(self, catalogue: Catalogue, digest: str, metrics: Metrics) -> None:
        self.name = catalogue.domain
        self.catalogue = catalogue
        self.digest = digest
        self.replicas: list[Replica] = []
        self.mixed = False
        self._metrics = metrics

    async def call(
        self, path: str, request: BaseModel, reply: type[ReplyT], timeout_s: float
    ) -> ReplyT:
        """The service's reply. Raises UnavailableError, and never invents one."""
        body, tried = encode(request), list[Replica]()

        async def try_once() -> bytes:
            replica = self._choose(tried)
            tried.append(replica)
            return self._accept(await replica.post(path, body, timeout_s, renew=len(tried) > 1))

        try:
            return reply.model_validate_json(await self._persist(try_once))
        except UnavailableError:
            self._metrics.failures.labels(self.name).inc()
            raise

    def _choose(self, tried: list[Replica]) -> Replica:
        """Prefer one not yet tried, then one that is up, has our catalogue and is least busy."""
        if not self.replicas:
            raise NoAnswerError("unreachable")
        self.replicas.append(self.replicas.pop(0))
        return min(
            self.replicas,
            key=lambda replica: (
                not replica.up,
                tried.count(replica),
                not (replica.health and replica.health.catalogue_digest == self.digest),
                replica.load,
            ),
        )

    def _accept(self, answer: Answer) -> bytes:
        if answer.status == 200:
            return answer.body
        if answer.status in _REASONS:
            raise NoAnswerError(_REASONS[answer.status])
        with suppress(ValueError, LookupError, TypeError):
            detail = json.loads(answer.body)["detail"]
            raise OverloadedError(f"The {self.name} service could not answer: {detail}")
        # Only a balancer answers without our JSON.
        raise NoAnswerError("unreachable")

    async def _persist(self, try_once: Callable[[], Awaitable[bytes]]) -> bytes:
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(NoAnswerError),
            stop=self._gives_up,
            wait=_pause_s,
            before_sleep=self._count_retry,
            reraise=True,
        )
        try:
            return await retrying(try_once)
        except NoAnswerError as error:
            if error.args == ("mismatch",):
                raise MismatchError(
                    f"The {self.name} service's replicas have different task versions. Retry soon."
                ) from error
            raise UnavailableError(
                f"The {self.name} service did not answer ({error}). It is safe to retry."
            ) from error

    def _gives_up(self, state: RetryCallState) -> bool:
        if _reason(state) == "timeout" and not any(replica.up for replica in self.replicas):
            return True
        return state.attempt_number >= _TRIES[_reason(state)]

    def _count_retry(self, state: RetryCallState) -> None:
        self._metrics.retries.labels(self.name, _reason(state)).inc()


def _reason(state: RetryCallState) -> str:
    return str(state.outcome and state.outcome.exception())


def _pause_s(state: RetryCallState) -> float:
    """Nothing before the second try, and then long enough in all for a service to restart."""
    if _reason(state) != "unreachable" or state.attempt_number == 1:
        return 0
    return _FIRST_PAUSE_S * 2.0 ** (state.attempt_number - 2)
