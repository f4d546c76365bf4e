import asyncio
import tracemalloc

import pytest

from bugyard.domains import spec_of
from bugyard_shared.contract import (
    CallRequest,
    Grade,
    GradeRequest,
    ScoreItem,
    ScoreRequest,
    Verdict,
)
from bugyard_shared.errors import UnavailableError
from bugyard_shared.service import Service
from bugyard_shared.settings import SandboxSettings
from bugyard_shared.sharing import SharedGrades


class Grader:
    def __init__(self, *failures, answer=""):
        self.calls, self.failures, self.answer = 0, list(failures), answer

    async def __call__(self):
        self.calls += 1
        await asyncio.sleep(0)
        if self.failures:
            raise self.failures.pop()
        return Grade(score=1, solved=True, verdict=Verdict.OK, reward_parts={}, answer=self.answer)


async def test_equal_answers_are_graded_once_and_each_gets_its_own_copy():
    grades, grader = SharedGrades(1), Grader(answer="\ud800")
    together = await asyncio.gather(*(grades.get(("a",), grader) for _ in range(3)))
    for grade in together:
        grade.fields["changed"] = True
    assert (await grades.get(("a",), grader)).fields == {}
    assert grader.calls == 1


async def test_our_failure_reaches_those_who_wait_and_is_not_kept():
    grades, grader = SharedGrades(1), Grader(UnavailableError("down"))
    waiting = (grades.get(("a",), grader) for _ in range(3))
    results = await asyncio.gather(*waiting, return_exceptions=True)
    assert [type(result) for result in results] == [UnavailableError] * 3
    assert (await grades.get(("a",), grader)).solved


@pytest.mark.parametrize("leaving", [0, 1])
async def test_a_client_that_leaves_takes_no_other_grade_with_it(leaving):
    grades, grader = SharedGrades(1), Grader()
    tasks = [asyncio.create_task(grades.get(("a",), grader)) for _ in range(3)]
    await asyncio.sleep(0)
    tasks.pop(leaving).cancel()
    assert [grade.solved for grade in await asyncio.gather(*tasks)] == [True, True]


async def test_the_grades_stay_within_their_room():
    grades, grader = SharedGrades(1), Grader(answer="x" * 10_000)
    tracemalloc.start()
    for number in range(500):
        await grades.get((number,), grader)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 1.5 * 2**20


@pytest.fixture(scope="module", params=["python", "sql", "logs"])
async def service(request):
    opened = Service(spec_of(request.param), SandboxSettings(), None, grade_cache_mb=1)
    async with opened.sandbox:
        yield opened


def first_problems(service, workspace):
    tasks = service.index.tasks
    return (
        info.problem_id
        for info in service.index.problems.values()
        if tasks[info.task_id].workspace == workspace and info.task_id != "classify_issue"
    )


async def test_a_shared_grade_is_the_one_that_the_answer_gets_alone(service):
    ids = first_problems(service, workspace=False)
    one, other = next(ids), [*ids][-1]
    right, wrong = (
        await service.domain.solution(one),
        await service.domain.describe(one, hints=True),
    )
    for problem_id in (one, other, one):
        for content in (right, f"Here:\n{right}", wrong.starter, "No idea.", ""):
            alone = await service.domain.grade(problem_id, content, explain=True)
            item = ScoreItem(problem_id=problem_id, content=content)
            scored = await service.score(ScoreRequest(items=[item, item]))
            assert [result.score for result in scored.results] == [alone.score] * 2
            assert (await service.grade(GradeRequest(**item.model_dump()))).grade == alone


async def test_a_repeated_answer_does_not_run_again(service, monkeypatch):
    problem_id = next(first_problems(service, workspace=False))
    content = await service.domain.solution(problem_id) + "\n\n"
    await service.grade(GradeRequest(problem_id=problem_id, content=content))
    monkeypatch.delattr(type(service.sandbox), "run")
    monkeypatch.delattr(type(service.sandbox), "run_after")
    words = "" if service.spec.name == "sql" else "In other words:\n"
    again = await service.grade(GradeRequest(problem_id=problem_id, content=words + content))
    assert again.grade.solved


async def test_equal_workspaces_share_a_grade_but_not_what_their_last_step_said(service):
    problem_id = next(first_problems(service, workspace=True))
    view = '<tool_call>{"name": "view", "arguments": {"path": "."}}</tool_call>'
    patch = await service.domain.solution(problem_id)
    first = await service.call(CallRequest(problem_id=problem_id, action="submit", content=patch))
    same = {"problem_id": problem_id, "workspace": first.workspace}
    late = await service.call(CallRequest(**same, action="submit", content=view, calls_left=0))
    again = await service.call(CallRequest(**same, action="noop", content=""))
    assert "No calls were left" in late.grade.feedback
    assert first.grade.solved
    assert again.grade == first.grade
