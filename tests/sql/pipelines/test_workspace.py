import asyncio
import subprocess
import sys
from dataclasses import replace

import pytest

from bugyard_shared.errors import UnavailableError
from bugyard_shared.sandbox.run import Limits
from bugyard_sql.auditing.auditor import auditor_for
from bugyard_sql.auditing.pipelines import auditor as pipeline_auditor
from bugyard_sql.auditing.pipelines import panel
from bugyard_sql.auditing.pipelines.auditor import unseen_values
from bugyard_sql.auditing.pipelines.solver import solve
from bugyard_sql.bank.data.layout import read_layout
from bugyard_sql.runtime.connection import image_of, opened
from bugyard_sql.workspace import incidents, running
from bugyard_sql.workspace.problem import models_of

EASY, MEDIUM = "fix_pipeline/train-1-0", "fix_pipeline/test-4-2147483647"
ENDLESS = "WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM n) SELECT max(x) FROM n"


async def graded(sql, problem_id, models):
    patch = (await sql.workspace(problem_id)).patch_to(models)
    return await sql.grade(problem_id, patch, explain=True)


@pytest.mark.parametrize(
    "problem_id", ["fix_pipeline/test-1-47", "fix_pipeline/validation-2-1", MEDIUM]
)
async def test_the_panel_keeps_the_reward_rules(sql, problem_id, monkeypatch):
    monkeypatch.setattr(pipeline_auditor, "_turn", lambda names, *_: sorted(names))
    auditor = auditor_for(sql)
    for reply in [await sql.solution(problem_id), *(await auditor.rewrites(problem_id)).values()]:
        assert (await sql.grade(problem_id, reply, explain=False)).score == 1
    lazy = await auditor.non_answers(problem_id)
    grades = {name: await sql.grade(problem_id, text, explain=True) for name, text in lazy.items()}
    assert {grade.score for grade in grades.values()} == {0}
    for name in ("copying the trusted figures", "fitting the visible data only"):
        assert "the trusted figures are met" in grades[name].feedback
    assert "no such table" in grades["looking the trusted figures up"].feedback
    assert await auditor.inspect(problem_id) == []


async def test_problems_take_turns_at_all_but_the_core_of_the_panel(sql):
    one, other = [set(await auditor_for(sql).non_answers(p)) for p in (EASY, MEDIUM)]
    assert one != other
    assert one & other > set(panel.CORE)


async def test_the_audit_finds_two_problems_that_need_the_same_fix(sql, monkeypatch):
    first, other, twin = (f"fix_pipeline/test-3-{number}" for number in (3, 143, 144))
    auditor, workspace = auditor_for(sql), sql.workspace
    monkeypatch.setattr(sql, "workspace", lambda p: workspace(first if p == twin else p))
    assert [await auditor.inspect(p) for p in (first, other, first)] == [[], [], []]
    assert [f.message for f in await auditor.inspect(twin)] == [f"it needs the same fix as {first}"]


async def test_the_statement_gives_the_limits_on_steps(sql):
    statement = (await sql.workspace(EASY)).statement
    assert "pipeline may take 20,000,000 steps" in statement
    assert "`run` may take 200,000,000" in statement


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
async def test_the_solver_solves_from_the_workspace_alone(sql, level):
    problem = await sql.workspace(problem_id := f"fix_pipeline/test-{level}-3")
    assert (await graded(sql, problem_id, solve(problem.statement, problem.start.base))).solved


async def test_the_largest_problem_is_solved_by_its_reference(sql):
    problem = await sql.workspace(problem_id := "fix_pipeline/test-8-0")
    assert len(problem.incident.faults) == 29
    assert (await graded(sql, problem_id, problem.incident.right)).solved


async def test_each_mended_fault_pays_its_share(sql):
    incident = (await sql.workspace(MEDIUM)).incident
    for fault in incident.faults:
        grade = await graded(sql, MEDIUM, {**incident.right, **fault.alone})
        assert (grade.verdict, grade.reward_parts["faults"]) == ("wrong", 0.64), fault.kind


async def test_breaking_a_figure_that_was_right_halves_the_score(sql):
    incident = (await sql.workspace(EASY)).incident
    name, (key, *_), _ = incident.outputs[0]
    accounts = (row[0] for row in incident.expected[0][name])
    sound = next(account for account in accounts if (0, name, account) not in incident.failing)
    last = f"CREATE TEMP TABLE {name} AS SELECT * FROM main.{name} WHERE {key} <> {sound}"
    grade = await graded(sql, EASY, {**incident.right, "models/z.sql": last})
    assert (grade.solved, grade.score) == (False, 0.4)


@pytest.mark.parametrize(
    "extra",
    [
        "\ufeff-- Only a comment",
        "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; BEGIN; CREATE TABLE a (b); ANALYZE",
        "CREATE TABLE a (b); CREATE TRIGGER t AFTER INSERT ON a BEGIN SELECT ';'; END;;\r\n"
        "INSERT INTO a VALUES (random()) RETURNING b; ALTER TABLE a RENAME TO c; DROP TABLE c",
    ],
)
async def test_ordinary_scripts_and_notes_do_no_harm(sql, extra):
    right = (await sql.workspace(EASY)).incident.right
    assert (await graded(sql, EASY, {**right, "models/z.sql": extra, "NOTES.md": "x"})).solved


@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("ATTACH ':memory:' AS other", "forbidden"),
        ("VACUUM INTO 'copy.db'", "forbidden"),
        ("PRAGMA writable_schema = ON", "forbidden"),
        ("SELECT load_extension('x')", "forbidden"),
        ("CREATE VIRTUAL TABLE v USING fts5(a)", "forbidden"),
        (ENDLESS, "timeout"),
        ("SELECT zeroblob(1e9)", "memory_limit"),
        ("SELEC 1", "syntax_error"),
        ("SELECT :x", "syntax_error"),
        ("SELECT 1\0;", "syntax_error"),
        ("SELECT abs(-9223372036854775808)", "runtime_error"),
    ],
)
async def test_a_hostile_file_gets_a_clear_verdict(sql, script, verdict):
    right = (await sql.workspace(EASY)).incident.right
    grade = await graded(sql, EASY, {**right, "models/z.sql": script})
    assert (grade.verdict, grade.score) == (verdict, 0)
    assert "models/z.sql, line 1" in grade.feedback


async def test_no_text_from_a_hidden_database_reaches_the_model(sql):
    incident = (await sql.workspace(EASY)).incident
    name, (key, *_), _ = incident.outputs[0]
    seen = ", ".join(str(row[0]) for row in incident.expected[0][name])
    leak = f"SELECT json_extract('{{}}', 'secret' || {key}) FROM {name} WHERE {key} NOT IN ({seen})"
    grade = await graded(sql, EASY, {**incident.right, "models/z.sql": leak})
    assert (grade.verdict, "secret" in grade.feedback) == ("runtime_error", False)


async def test_run_sees_the_changed_files_the_data_and_the_trusted_figures(sql, call):
    incident = (await sql.workspace(EASY)).incident
    name = incident.outputs[0].name
    code = "CREATE TABLE t AS SELECT * FROM mine; SELECT * FROM t;"
    code += f"SELECT count(*) n FROM trusted_{name}"
    said = await call(EASY, "run", {"models/z.sql": "CREATE VIEW mine AS SELECT ' a' b"}, code=code)
    assert said == f"b\n' a'\n\nn\n{len(incident.expected[0][name])}"


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("SELECT 1 a;\nSELECT nope", "a\n1\n\nYour SQL fails (line 2): no such column: nope."),
        ("SELECT 1::int", "another dialect"),
        ("SELECT name FROM pragma_table_info('sqlite_master')", "rootpage"),
        (ENDLESS.replace("max(x)", "x"), "more rows are cut. There are more than that."),
        ("SELECT 1;" * 20, "Only the first 12 results"),
        ("SELECT '\ud800'", "arguments"),
        ("SELECT datetime('now')", "2025-01-15 12:00:00"),
    ],
)
async def test_run_says_what_went_wrong_or_was_cut(call, code, said):
    output = await call(EASY, "run", code=code)
    assert said in output
    assert "characters cut" not in output


async def test_a_stopped_call_names_the_limit_that_it_met(call, monkeypatch):
    assert "limit of steps." in await call(EASY, "test", {"models/z.sql": ENDLESS})
    monkeypatch.setattr(running, "_LIMITS", Limits(cpu_seconds=0.2))
    assert "limit of CPU time." in await call(EASY, "run", code=ENDLESS)


async def test_a_broken_view_is_blamed_on_its_own_file(call):
    files = {"models/y.sql": "\nCREATE VIEW v AS SELECT nope", "models/z.sql": "SELECT * FROM v"}
    assert "(models/y.sql, line 2): no such column: nope" in await call(EASY, "test", files)


async def test_test_shows_the_rows_that_differ(sql, call):
    incident = (await sql.workspace(EASY)).incident
    account = min(key for database, _, key in incident.failing if database == 0)
    assert f"{account}|" in await call(EASY, "test")
    rows = (await call(EASY, "test", target=str(account))).splitlines()[2:]
    assert {row[8:].partition("|")[0] for row in rows} == {str(account)}
    assert incident.outputs[0].name in await call(EASY, "test", target="nothing")


async def test_data_can_be_searched_and_not_changed(sql, call):
    problem = await sql.workspace(EASY)
    path = problem.start.paths("data")[0]
    assert f"{path}:2:" in await call(EASY, "search", pattern=".", path=path)
    assert "read-only" in await call(EASY, "edit", path="trusted/new.csv", old="", new="1")
    assert models_of(problem.start).keys() == problem.incident.right.keys()


async def test_requests_that_come_together_share_one_generation(sql):
    problem_id = "fix_pipeline/train-3-77"
    given_up = asyncio.create_task(sql.workspace(problem_id))
    await asyncio.sleep(0)
    given_up.cancel()
    problems = await asyncio.gather(*(sql.workspace(problem_id) for _ in range(6)))
    problems.append(await sql.workspace(problem_id))
    assert len({id(problem.incident) for problem in problems}) == 1


async def test_a_generator_that_is_cut_short_is_our_failure_and_is_tried_again(sql, monkeypatch):
    problem_id = "fix_pipeline/train-2-78"
    with monkeypatch.context() as patched:
        patched.setattr(incidents, "_GENERATING", Limits(output_bytes=100))
        with pytest.raises(UnavailableError):
            await sql.grade(problem_id, "", explain=False)
    assert (await sql.grade(problem_id, await sql.solution(problem_id), explain=False)).solved


def test_the_runtime_of_submissions_imports_no_generator():
    code = "import sys, bugyard_sql.runtime.jobs; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.split(".")[1] for name in loaded if name.startswith("bugyard_sql.")} == {"runtime"}


async def test_the_audit_finds_a_value_that_only_hidden_data_has(sql):
    incident = (await sql.workspace("fix_pipeline/test-3-143")).incident  # It has an archive.
    assert unseen_values(incident) == []
    with opened(incident.databases[1]) as db:
        feed = next(iter(read_layout(db).values()))
        category = feed.columns[5].name
        db.execute(f"UPDATE {feed.name} SET {category} = 'novel'")
        altered = replace(incident, databases=[incident.databases[0], image_of(db)])
    assert unseen_values(altered) == [f"{category} = 'novel'"]
