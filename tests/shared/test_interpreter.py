import platform

import pytest

from bugyard.audit.versions import digest
from bugyard.domains import open_bank
from bugyard_shared.contract import DescribeRequest
from bugyard_shared.errors import ConflictError
from bugyard_shared.interpreter import RUNS_ON, without_python

RELEASE = ".".join(platform.python_version_tuple()[:2])
TASKS = ["fix_logic_bug", "parse_traces"]


@pytest.fixture(scope="module")
async def bank():
    async with open_bank() as opened:
        yield opened


@pytest.mark.parametrize("task_id", TASKS)
async def test_the_prompt_and_the_version_name_the_python_that_grades(bank, task_id):
    service, version = bank.service(task_id), bank.index.tasks[task_id].version
    problem_id = service.index.matching(task_id)[0].problem_id
    here = DescribeRequest(problem_id=problem_id, task_version=version)
    assert f"Python {RELEASE}." in (await service.describe(here)).prompt
    assert version == f"{without_python(version)}+py{RELEASE}"
    elsewhere = f"{without_python(version)}+py3.99"
    with pytest.raises(ConflictError):
        await service.describe(DescribeRequest(problem_id=problem_id, task_version=elsewhere))


async def test_a_recorded_digest_does_not_depend_on_the_python_that_is_named(bank, monkeypatch):
    service = bank.service(TASKS[0])
    problem_id = service.index.matching(TASKS[0])[0].problem_id
    here, describe = await digest(service, problem_id), service.domain.describe
    other = RUNS_ON.replace(RELEASE, "3.99")

    async def elsewhere(problem_id, *, hints):
        description = await describe(problem_id, hints=hints)
        return description.model_copy(update={"prompt": description.prompt.replace(RUNS_ON, other)})

    monkeypatch.setattr(service.domain, "describe", elsewhere)
    assert await digest(service, problem_id) != here
    monkeypatch.setattr("bugyard.audit.versions.RUNS_ON", other)
    assert await digest(service, problem_id) == here
