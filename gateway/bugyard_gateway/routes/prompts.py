"""The first prompts of many problems, for a data set. No episode is started or stored."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator

from fastapi import APIRouter, Request, Response

from bugyard_gateway.gateway import gateway_of
from bugyard_gateway.play import lowered
from bugyard_gateway.routes.plain import BODY_ERRORS, PlainRoute, errors, json_response
from bugyard_gateway.services.directory import Directory
from bugyard_gateway.services.problems import Problems
from bugyard_gateway.wire.catalogue import PromptList, PromptRequest
from bugyard_shared.contract import DescribeRequest, task_of

posts = APIRouter(route_class=PlainRoute, tags=["Catalogue"], responses=BODY_ERRORS)

_AT_ONCE = 4  # For each domain, which leaves room in its queue for the episodes under way.


@posts.post("/prompts", response_model=PromptList, responses=errors(404, 409))
async def prompts(request: Request, body: PromptRequest) -> Response:
    """The `prompt` that a reset would give for each problem, in order."""
    gateway = gateway_of(request)
    problems = Problems(gateway.directory, gateway.settings.service_timeout_s)
    by_domain = await _requests(gateway.directory, body)
    found: dict[str, str] = {}

    async def work(pending: Iterator[DescribeRequest]) -> None:
        for wanted in pending:
            found[wanted.problem_id] = (await problems.describe_once(wanted)).prompt

    try:
        async with asyncio.TaskGroup() as workers:
            for pending in [*map(iter, by_domain)] * _AT_ONCE:
                workers.create_task(work(pending))
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
    return json_response({"prompts": [found[problem_id] for problem_id in body.problem_ids]})


async def _requests(directory: Directory, body: PromptRequest) -> list[list[DescribeRequest]]:
    by_domain = defaultdict(list)
    for problem_id in dict.fromkeys(body.problem_ids):
        index = await directory.index_for(task_of(problem_id))
        task = index.tasks[index.problem(problem_id).task_id]
        by_domain[task.domain].append(
            DescribeRequest(
                problem_id=problem_id,
                task_version=task.version,
                hints=body.hints,
                calls_left=lowered(task.max_calls, body.max_calls),
            )
        )
    return list(by_domain.values())
