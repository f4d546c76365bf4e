"""Calling a domain: choosing a replica, and trying again when that is of use."""

import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn, TypeVar

from pydantic import BaseModel, ValidationError
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type

from bugyard_gateway.codec import encode
from bugyard_gateway.metrics import Metrics
from bugyard_gateway.services.replica import Answer, NoAnswerError, Replica
from bugyard_shared.contract import Catalogue
from bugyard_shared.errors import OverloadedError, UnavailableError, explain_invalid

log = logging.getLogger(__name__)

ReplyT = TypeVar("ReplyT", bound=BaseModel)

# Tries in all, by the last failure. A mismatch costs the service nothing; a timeout may have cost
# it a whole run. A service's own 503 is never retried, which would only add to its overload.
_TRIES = {"mismatch": 8, "unreachable": 6, "timeout": 2, "garbled": 2}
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
        self.doubts = 0
        """Health checks that must yet agree before its replicas count as alike again."""
        self._metrics = metrics

    @property
    def mixed(self) -> bool:
        return self.doubts > 0

    async def call(
        self, path: str, request: BaseModel, reply: type[ReplyT], timeout_s: float
    ) -> ReplyT:
        """The service's reply. Raises UnavailableError, and never invents one."""
        body, tried = encode(request), list[Replica]()

        async def try_once() -> ReplyT:
            replica = self._choose(tried)
            tried.append(replica)
            answer = await replica.post(path, body, timeout_s, renew=len(tried) > 1)
            return self._accept(answer, reply)

        # The first try is made outside tenacity, which would add a fifth to the cost of a step.
        try:
            return await try_once()
        except NoAnswerError as error:
            return await self._retry(try_once, error)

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

    def _accept(self, answer: Answer, reply: type[ReplyT]) -> ReplyT:
        if answer.status == 200:
            try:
                return reply.model_validate_json(answer.body)
            except ValidationError as error:
                log.error("Garbled reply from %s: %s", self.name, explain_invalid(error.errors()))
                raise NoAnswerError("garbled") from error
        if answer.status in _REASONS:
            raise NoAnswerError(_REASONS[answer.status])
        with suppress(ValueError, LookupError, TypeError):
            detail = json.loads(answer.body)["detail"]
            self._metrics.failures.labels(self.name).inc()
            raise OverloadedError(f"The {self.name} service could not answer: {detail}")
        # Only a balancer answers without our JSON.
        raise NoAnswerError("unreachable")

    async def _retry(
        self, try_once: Callable[[], Awaitable[ReplyT]], first: NoAnswerError
    ) -> ReplyT:
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(NoAnswerError),
            stop=self._is_hopeless,
            wait=_pause_s,
            before_sleep=self._count_retry,
            retry_error_callback=self._give_up,
        )
        async for attempt in retrying:
            with attempt:
                if attempt.retry_state.attempt_number == 1:
                    raise first
                reply = await try_once()
        return reply

    def _give_up(self, state: RetryCallState) -> NoReturn:
        self._metrics.failures.labels(self.name).inc()
        if _reason(state) == "mismatch":
            raise MismatchError(
                f"The {self.name} service's replicas have different task versions. Retry soon."
            )
        raise UnavailableError(
            f"The {self.name} service did not answer ({_reason(state)}). It is safe to retry."
        )

    def _is_hopeless(self, state: RetryCallState) -> bool:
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
