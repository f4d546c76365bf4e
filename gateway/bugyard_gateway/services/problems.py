"""Describing, grading and probing a problem, on whichever service has it."""

from bugyard_gateway.services.directory import Directory
from bugyard_gateway.services.domain_client import MismatchError, ReplyT
from bugyard_shared.caching import Cache
from bugyard_shared.contract import (
    MAX_CALLS,
    CallReply,
    CallRequest,
    DescribeRequest,
    Description,
    GradeReply,
    GradeRequest,
    ProbeReply,
    ProbeRequest,
    task_of,
)
from bugyard_shared.errors import ConflictError

_CACHED_DESCRIPTIONS = 2048


class TaskChangedError(ConflictError):
    """The version of the task that was asked for is no longer served."""


class Problems:
    def __init__(self, directory: Directory, timeout_s: float) -> None:
        self._directory = directory
        self._timeout_s = timeout_s
        self._descriptions = Cache[tuple[object, ...], Description](_CACHED_DESCRIPTIONS)

    async def describe(
        self, problem_id: str, task_version: str, *, hints: bool, calls_left: int = MAX_CALLS
    ) -> Description:
        domain = await self._directory.owner(task_of(problem_id))
        key = (domain.digest, problem_id, task_version, hints, calls_left)
        request = DescribeRequest(
            problem_id=problem_id, task_version=task_version, hints=hints, calls_left=calls_left
        )
        return await self._descriptions.get(key, lambda: self.describe_once(request))

    async def describe_once(self, request: DescribeRequest) -> Description:
        """Past the cache, which is for the problems that are being played."""
        return await self._call("/describe", request, Description)

    async def grade(self, request: GradeRequest) -> GradeReply:
        return await self._call("/grade", request, GradeReply)

    async def probe(self, request: ProbeRequest) -> ProbeReply:
        return await self._call("/probe", request, ProbeReply)

    async def call(self, request: CallRequest) -> CallReply:
        return await self._call("/call", request, CallReply)

    async def _call(self, path: str, request: DescribeRequest, reply: type[ReplyT]) -> ReplyT:
        task_id = task_of(request.problem_id)
        domain = await self._directory.owner(task_id)
        try:
            return await domain.call(path, request, reply, self._timeout_s)
        except MismatchError as error:
            await self._directory.refresh(domain)
            index = self._directory.index
            served = index.find(request.problem_id) and index.tasks[task_id].version
            if served == request.task_version:
                raise
            raise TaskChangedError(
                f"Task '{task_id}' has changed since this episode began, and version "
                f"{request.task_version} is no longer served. Reset to start another."
            ) from error
