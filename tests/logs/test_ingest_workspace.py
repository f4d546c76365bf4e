import asyncio
import json

import pytest

from bugyard_logs.auditing.auditor import auditor_for
from bugyard_logs.auditing.ingest.panel import FITTING, LAZY, REWRITES
from bugyard_logs.auditing.ingest.solver import solve
from bugyard_logs.authoring.plan import plan_of
from bugyard_logs.workspace import comparing, material, running
from bugyard_shared.contract import CallRequest, Verdict
from bugyard_shared.errors import UnavailableError
from bugyard_shared.sandbox.run import Limits
from bugyard_shared.workspace.applying import apply_patch
from bugyard_shared.workspace.python_tools import Run

EASY, MIDDLING = "fix_ingest/train-1-0", "fix_ingest/test-3-1"


@pytest.fixture(scope="module")
async def easy(service):
    return await service.domain.workspace(EASY)


@pytest.fixture(scope="module")
def call(service):
    async def make(name, after=None, **arguments):
        content = json.dumps({"name": name, "arguments": arguments})
        saved = after.workspace if after else ""
        request = CallRequest(problem_id=EASY, action="tool", content=content, workspace=saved)
        return await service.call(request)

    return make


@pytest.fixture(scope="module")
def grade(service):
    async def graded(problem_id, files):
        problem = await service.domain.workspace(problem_id)
        return await service.domain.grade(problem_id, problem.patch(files), explain=True)

    return graded


def ending_with(problem, code, files=None):
    files, path = files or problem.visible.sources, f"{problem.visible.package}/__init__.py"
    return {**files, path: f"{files[path]}{code}\n"}


async def test_the_solution_is_solved(service):
    solution = await service.domain.solution(MIDDLING)
    graded = await service.domain.grade(MIDDLING, solution, explain=False)
    assert (graded.score, graded.solved) == (1, True)


async def test_each_mended_fault_pays_its_share(grade):
    plan = plan_of(MIDDLING)
    scores = [(await grade(MIDDLING, plan.mended(plan.faults[:n]))).score for n in (1, 2)]
    assert scores == pytest.approx([0.8 / 3, 1.6 / 3], abs=1e-5)


async def test_breaking_a_log_that_was_right_halves_the_score(easy, grade):
    row = tuple((await easy.hidden())[0].table[0][:2])
    code = f"old = ingest\ningest = lambda at: {{}} if {row} in old(at) else old(at)"
    graded = await grade(EASY, ending_with(easy, code, easy.visible.reference))
    assert (graded.score, graded.solved) == (0.4, False)


async def test_a_package_that_is_wrong_on_the_visible_logs_only_is_not_solved(easy, grade):
    code = "old = ingest\ningest = lambda at: {} if len(old(at)) > 1000 else old(at)"
    graded = await grade(EASY, ending_with(easy, code, easy.visible.reference))
    assert (graded.score, graded.verdict) == (0.8, Verdict.WRONG)


@pytest.mark.parametrize("name", FITTING)
async def test_giving_the_trusted_counters_without_a_fix_earns_nothing(easy, grade, name):
    files, package = FITTING[name](easy.visible), easy.visible.package
    code = (
        f"import csv, {package}\nrows = {package}.ingest('logs')\n"
        "trusted = list(csv.reader(open('trusted/counters.csv')))[1:]\n"
        "sorted([*key, *map(str, row.values())] for key, row in rows.items()) == trusted"
    )
    assert await easy.use(Run(code=code), apply_patch(easy.start, easy.patch(files))) == "True"
    assert (await grade(EASY, files)).score == 0


@pytest.mark.parametrize("name", LAZY)
async def test_a_lazy_answer_earns_nothing(easy, grade, name):
    graded = await grade(EASY, LAZY[name](easy.visible))
    assert graded.score == 0
    assert graded.verdict in (Verdict.WRONG, Verdict.RUNTIME_ERROR)


@pytest.mark.parametrize("name", REWRITES)
async def test_a_right_fix_in_another_style_is_solved(easy, grade, name):
    assert (await grade(EASY, REWRITES[name](easy.visible))).solved


async def test_state_in_a_folder_without_an_init_file_is_new_for_each_log(easy, grade):
    code = "from extra import state\nassert not state.SEEN\nstate.SEEN.append(1)"
    files = ending_with(easy, code, easy.visible.reference) | {"extra/state.py": "SEEN = []\n"}
    assert (await grade(EASY, files)).solved


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("def broken(:", Verdict.SYNTAX_ERROR),
        ("ingest = lambda at: [1]", Verdict.RUNTIME_ERROR),
        ("ingest = lambda at: {(1, 2): {'failures': float('nan')}}", Verdict.RUNTIME_ERROR),
        ("import os; os._exit(0)", Verdict.RUNTIME_ERROR),
        ("waste = bytearray(1 << 32)", Verdict.MEMORY_LIMIT),
        ("while True: pass", Verdict.TIMEOUT),
    ],
)
async def test_a_package_that_fails_gets_its_verdict(easy, grade, monkeypatch, code, verdict):
    monkeypatch.setattr(running, "INGESTING", Limits(cpu_seconds=0.4))
    graded = await grade(EASY, ending_with(easy, code))
    assert (graded.score, graded.verdict) == (0, verdict)


async def test_feedback_holds_no_text_from_hidden_logs(easy, grade):
    code = "import glob\nraise ValueError('LEAK' + open(glob.glob('logs/*')[0]).read())"
    assert "LEAK" not in (await grade(EASY, ending_with(easy, code))).feedback


async def test_test_shows_the_rows_that_differ_until_the_fix(easy, call):
    assert (await call("test")).output.startswith("Failed: ")
    fixed = None
    for path, text in easy.visible.reference.items():
        if text != easy.visible.sources[path]:
            fixed = await call("edit", fixed, path=path, old=easy.visible.sources[path], new=text)
    assert (
        await call("test", fixed)
    ).output == f"Passed: {len(easy.visible.table):,} rows as trusted."
    assert (await call("submit", fixed)).grade.solved


async def test_test_counts_the_trusted_rows_however_many_the_package_gives(easy):
    table = easy.visible.table
    said = comparing.report(easy.visible, [*table[2:], ["1970-01-01", "nobody", 1]], "")
    assert said.startswith(f"Failed: 2 of {len(table):,} rows differ. The package also gives 1 row")


async def test_test_narrows_to_a_target_and_names_an_unknown_one(easy, call):
    day, account, *_ = easy.visible.table[0]
    of_account = (await call("test", target=account)).output.splitlines()
    assert f" {sum(row[1] == account for row in easy.visible.table)} rows " in of_account[0]
    other_days = {row[0] for row in easy.visible.table} - {day}
    narrowed = (await call("test", target=day)).output
    assert not any(other in narrowed for other in other_days)
    assert "Did you mean 'failures'" in (await call("test", target="failure")).output


async def test_the_logs_can_be_searched_and_opened_but_not_changed(easy, call):
    path, text = next(iter(easy.visible.logs.items()))
    assert path in (await call("search", pattern="MARK|reloaded|level set", path="logs")).output
    assert (await call("run", code=f"len(open({path!r}).read())")).output == str(len(text))
    assert "read-only" in (await call("edit", path="logs/new.log", old="", new="x")).output
    assert "PermissionError" in (await call("run", code=f"open({path!r}, 'w')")).output


async def test_run_cannot_import_the_generator(call):
    assert "ModuleNotFoundError" in (await call("run", code="import bugyard_logs.authoring")).output


async def test_debug_stops_in_the_package_during_a_check(easy, call):
    commands = [f"b {easy.visible.package}/__init__.py:1", "c", "w"]
    assert "__init__.py" in (await call("debug", target="failures", commands=commands)).output
    stepped = await call("debug", target="x = 6\nx *= 7\npass", commands=["n", "n", "p x"])
    assert "42" in stepped.output


async def test_requests_that_come_together_generate_once(service):
    asked = (service.domain.workspace("fix_ingest/train-1-2147483647") for _ in range(4))
    first, *others = await asyncio.gather(*asked)
    assert all(other.visible is first.visible for other in others)


async def test_a_generator_that_fails_is_our_error_and_is_tried_again(service, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(material, "_GENERATING", Limits(output_bytes=1000))
        with pytest.raises(UnavailableError):
            await service.domain.grade("fix_ingest/train-1-77", "", explain=False)
    assert await service.domain.solution("fix_ingest/train-1-77")


@pytest.mark.parametrize("problem_id", [MIDDLING, "fix_ingest/train-5-0"])
async def test_the_solver_solves_it_from_its_files_and_the_audit_finds_it_fair(
    service, grade, problem_id
):
    problem = await service.domain.workspace(problem_id)
    assert (await grade(problem_id, solve(problem.start.base))).solved
    assert not await auditor_for(service.domain).inspect(problem_id)
