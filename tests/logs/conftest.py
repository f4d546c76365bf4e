import pytest

from bugyard_logs.domain import SPEC
from bugyard_shared.contract import GradeRequest
from bugyard_shared.service import open_service


@pytest.fixture(scope="module")
async def service():
    async with open_service(SPEC) as opened:
        yield opened


@pytest.fixture(scope="module")
def step(service):
    """Submit a reply as an episode would, and give the service's whole answer."""

    async def submit(problem_id, content):
        reply = await service.grade(GradeRequest(problem_id=problem_id, content=content))
        reply.model_dump_json()
        return reply

    return submit
