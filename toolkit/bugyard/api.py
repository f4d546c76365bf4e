"""A client of the HTTP API. It needs only the core install."""

import asyncio
import json
import os
import uuid
from collections.abc import Iterable, Iterator, Sequence
from http import HTTPStatus
from typing import Any, Self, TypeVar

import httpx
from pydantic import BaseModel, ValidationError
from tenacity import (
    AsyncRetrying,
    retry_if_exception_type,
    stop_before_delay,
    wait_random_exponential,
)

from bugyard_gateway.wire import (
    ActionType,
    ErrorReply,
    ForbiddenError,
    ResetReply,
    State,
    StepReply,
    UnauthorizedError,
)
from bugyard_gateway.wire.catalogue import (
    ANSWERED,
    IN_WORKSPACES,
    MAX_PROMPTS,
    ProblemEntry,
    ProblemList,
    PromptList,
    TaskEntry,
    TaskList,
)
from bugyard_shared.contract import MAX_SCORE_BODY_BYTES, SPLITS, ScoreReply, ScoreResult, Split
from bugyard_shared.errors import (
    BadInputError,
    ConflictError,
    NotFoundError,
    TooLargeError,
    UnavailableError,
)
from bugyard_shared.selection import ProblemIndex

ModelT = TypeVar("ModelT", bound=BaseModel)

DEFAULT_URL = "http://127.0.0.1:7860"
_REFUSALS: dict[int, type[BadInputError]] = {
    kind.status: kind
    for kind in (UnauthorizedError, ForbiddenError, NotFoundError, ConflictError, TooLargeError)
}
# httpx's pool slows down with the square of the requests that it holds, so the rest wait outside.
_CONNECTIONS = 32
_TIMEOUT = httpx.Timeout(120, connect=10)
_SCORE_TIMEOUT = httpx.Timeout(1800, connect=10)
_CHUNK_ITEMS = 1024
_CHUNK_BYTES = MAX_SCORE_BODY_BYTES // 4


def server_url(url: str | None = None) -> str:
    """`url`, or else BUGYARD_URL, or else where `bugyard serve` listens by default."""
    url = (url or os.environ.get("BUGYARD_URL") or DEFAULT_URL).strip().rstrip("/")
    try:
        parts = httpx.URL(url)
    except httpx.InvalidURL as error:
        raise BadInputError(f"The server's URL is not valid: {error}.") from error
    if parts.scheme not in ("http", "https") or not parts.host:
        raise BadInputError(f"The server's URL must look like {DEFAULT_URL}, not '{url}'.")
    return url


def server_token(token: str | None = None) -> str:
    """`token`, or with None BUGYARD_TOKEN. An empty one means that the server needs none."""
    token = (os.environ.get("BUGYARD_TOKEN", "") if token is None else token).strip()
    if not (token.isascii() and token.isprintable()):
        raise BadInputError("The token (BUGYARD_TOKEN) must be one line of printable ASCII.")
    return token


def token_headers(token: str | None = None) -> dict[str, str]:
    token = server_token(token)
    return {"Authorization": f"Bearer {token}"} if token else {}


def error_for(status: int, message: str) -> BadInputError | UnavailableError:
    """The exception that an HTTP status stands for. Only UnavailableError is worth a retry."""
    if status >= 500 or status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS):
        return UnavailableError(message)
    return _REFUSALS.get(status, BadInputError)(message)


def retrying(patience_s: float) -> AsyncRetrying:
    """Retries after UnavailableError, with growing pauses, until `patience_s` has passed."""
    return AsyncRetrying(
        retry=retry_if_exception_type(UnavailableError),
        wait=wait_random_exponential(0.25, max=5),
        stop=stop_before_delay(patience_s),
        reraise=True,
    )


class Api:
    """One server, for any number of episodes at once. Use it on one event loop.

    A request that the server refuses raises a BadInputError. An outage is retried for
    `patience_s`, and then raises UnavailableError.
    """

    def __init__(
        self, url: str | None = None, *, token: str | None = None, patience_s: float = 60
    ) -> None:
        self.url = server_url(url)
        self.patience_s = patience_s
        self._turns = asyncio.Semaphore(_CONNECTIONS)
        self._http = httpx.AsyncClient(
            base_url=self.url,
            headers={"Content-Type": "application/json"} | token_headers(token),
            timeout=_TIMEOUT,
            limits=httpx.Limits(max_connections=_CONNECTIONS),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def reset(self, **arguments: Any) -> ResetReply:
        """Start an episode in a new session. The arguments are those of `POST /reset`."""
        return await self.call(ResetReply, "/reset", arguments)

    async def step(
        self,
        session_id: str,
        content: str | None = None,
        action_type: ActionType = "submit",
        *,
        request_id: str | None = None,
    ) -> StepReply:
        """Take one step. Its retries share a request id, so it counts once."""
        action = {"content": content, "action_type": action_type}
        ids = {"session_id": session_id, "request_id": request_id or uuid.uuid4().hex}
        return await self.call(StepReply, "/step", action | ids)

    async def use(
        self, session_id: str, tool: str, arguments: Any = None, *, request_id: str | None = None
    ) -> StepReply:
        """Call one of the task's tools, as a step. Its retries count once too."""
        action = {"action_type": "tool", "tool": tool, "arguments": arguments}
        ids = {"session_id": session_id, "request_id": request_id or uuid.uuid4().hex}
        return await self.call(StepReply, "/step", action | ids)

    async def state(self, session_id: str) -> State:
        return await self.call(State, f"/state?{httpx.QueryParams(session_id=session_id)}")

    async def tasks(self) -> list[TaskEntry]:
        """The tasks of every service that has answered, with counts of their problems."""
        return (await self.call(TaskList, "/tasks")).tasks

    async def problems(
        self,
        split: Split,
        start: int | None = None,
        stop: int | None = None,
        *,
        workspace: bool = False,
    ) -> list[ProblemEntry]:
        """A slice of a split's problems, from OpenEnv's Task API, of either kind of task."""
        body = {"split": split, "start": start, "stop": stop}
        environment = IN_WORKSPACES if workspace else ANSWERED
        return (await self.call(ProblemList, f"/{environment}/task_range", body)).tasks

    async def catalogue(self) -> ProblemIndex:
        """Every task and problem. It is never partial: a missing service is an outage."""
        problems = [problem for split in SPLITS for problem in await self.problems(split)]
        tasks = await self.tasks()
        for split in SPLITS if any(task.workspace for task in tasks) else ():
            problems += await self.problems(split, workspace=True)
        return ProblemIndex(tasks, problems)

    async def prompts(
        self, problem_ids: Sequence[str], *, hints: bool = True, max_calls: int | None = None
    ) -> list[str]:
        """The first prompt of any number of problems, in order, without starting an episode."""
        prompts: list[str] = []
        for start in range(0, len(problem_ids), MAX_PROMPTS):
            chunk = list(problem_ids[start : start + MAX_PROMPTS])
            body = {"problem_ids": chunk, "hints": hints, "max_calls": max_calls}
            prompts += (await self.call(PromptList, "/prompts", body, _SCORE_TIMEOUT)).prompts
        return prompts

    async def score(self, submissions: Iterable[tuple[str, str]]) -> list[ScoreResult]:
        """Grade any number of (problem id, content) pairs, in order, without episodes.

        A result whose `score` is None could not be graded, and its `error` says why.
        """
        results: list[ScoreResult] = []
        for items in _chunks(submissions):
            reply = await self.call(ScoreReply, "/score", {"items": items}, _SCORE_TIMEOUT)
            results += reply.results
        return results

    async def call(
        self,
        model: type[ModelT],
        path: str,
        body: dict[str, Any] | None = None,
        timeout: httpx.Timeout = _TIMEOUT,
    ) -> ModelT:
        """POST `body` to any route, or with no body GET it, and read the reply as `model`."""
        content = None if body is None else json.dumps(body)
        method = "GET" if body is None else "POST"
        request = self._http.build_request(method, path, content=content, timeout=timeout)
        response: httpx.Response = await retrying(self.patience_s)(self._send, request)
        try:
            return model.model_validate_json(response.content)
        except ValidationError as error:
            raise BadInputError(self._stranger(response)) from error

    async def _send(self, request: httpx.Request) -> httpx.Response:
        try:
            async with self._turns:
                response = await self._http.send(request)
        except httpx.RequestError as error:
            raise UnavailableError(
                f"No answer from {self._shown_url} ({type(error).__name__}). "
                "Is `bugyard serve` running there?"
            ) from error
        if response.is_success:
            return response
        try:
            message = ErrorReply.model_validate_json(response.content).detail
        except ValidationError:
            message = self._stranger(response)
        raise error_for(response.status_code, message)

    def _stranger(self, response: httpx.Response) -> str:
        return (
            f"The reply from {self._shown_url} ({response.status_code} {response.reason_phrase}) "
            "is not a Bugyard server's. Check the URL, and any proxy on the way."
        )

    @property
    def _shown_url(self) -> str:
        return str(httpx.URL(self.url).copy_with(userinfo=b""))


def _chunks(submissions: Iterable[tuple[str, str]]) -> Iterator[list[dict[str, str]]]:
    chunk: list[dict[str, str]] = []
    size = 0
    for problem_id, content in submissions:
        item = {"problem_id": problem_id, "content": content}
        weight = len(json.dumps(item))
        if chunk and (size + weight > _CHUNK_BYTES or len(chunk) == _CHUNK_ITEMS):
            yield chunk
            chunk, size = [], 0
        chunk.append(item)
        size += weight
    if chunk:
        yield chunk
