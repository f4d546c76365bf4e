import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bugyard_shared.errors import BadInputError
from bugyard_shared.service import open_service
from bugyard_sql.auditing.auditor import auditor_for
from bugyard_sql.domain import SPEC
from bugyard_sql.importing.pipelines import import_file
from bugyard_sql.importing.splicing import mistakes

HERE = Path(__file__).parent
MODELS, DATABASE = HERE / "bakery" / "sql", HERE / "bakery" / "bakery.sql"


async def check_pack(folder, name):
    async with open_service(SPEC, folder) as service:
        domain, auditor = service.domain, auditor_for(service.domain)
        problems = [info.problem_id for info in service.index.matching(name)]
        for problem in problems:
            for reply in [
                await domain.solution(problem),
                *(await auditor.rewrites(problem)).values(),
            ]:
                assert (await domain.grade(problem, reply, explain=False)).solved
            for label, reply in (await auditor.non_answers(problem)).items():
                assert (await domain.grade(problem, reply, explain=False)).score == 0, label
            assert await auditor.inspect(problem) == []
        return [(await domain.workspace(problem)).incident for problem in problems]


async def test_the_command_makes_a_pack_that_keeps_the_reward_rules(tmp_path):
    options = ["--database", DATABASE, "--name", "b", "--out", tmp_path, "--limit", "3"]
    command = [sys.executable, "-m", "bugyard", "import", "pipeline", MODELS, *options]
    assert "Checked outputs: takings, best_days" in subprocess.check_output(command, text=True)
    incidents = await check_pack(tmp_path, "b")
    assert [len(incident.faults) > 1 for incident in incidents] == [False, False, True]
    assert "data/sales.csv" in incidents[0].files


async def test_a_stored_pack_still_opens_and_grades():
    assert len(await check_pack(HERE / "stored_pack", "stored_pack")) == 3


@pytest.fixture
def imported(sql, tmp_path):
    """Imports the bakery, with some files added or replaced."""

    def run(files, database=DATABASE):
        shutil.copytree(MODELS, tmp_path, dirs_exist_ok=True)
        for name, data in files.items():
            (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return import_file(tmp_path, "b", sql.sandbox, database=tmp_path / database, limit=2)

    return run


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"4.sql": "\nSELEC 1;"}, '4.sql, line 2.: near "SELEC": syntax error'),
        ({"2_lines.sql": "CREATE VIEW sale_lines AS SELECT x"}, "2_lines.sql, line 1.* column: x"),
        ({"4.sql": "CREATE VIEW late AS SELECT * FROM nowhere"}, "4.sql, line 1.* no such table"),
        ({"4.sql": "ATTACH 'other.db' AS other"}, "4.sql, line 1.: ATTACH"),
        ({"10_last.sql": "SELECT 1"}, "10_last.sql would run before 1_load.sql"),
        ({"4.sql": b"-- caf\xe9"}, "4.sql, line 1: this is not UTF-8"),
    ],
)
async def test_a_file_that_does_not_run_is_named_with_the_reason(imported, files, said):
    with pytest.raises(BadInputError, match=said):
        await imported(files)


@pytest.mark.parametrize(
    ("files", "said"),
    [({}, "does not exist"), ({"db": "words " * 99}, "not a database"), ({"db": ""}, "no tables")],
)
async def test_a_database_that_cannot_be_used_is_refused(imported, files, said):
    with pytest.raises(BadInputError, match=said):
        await imported(files, "db")


async def test_files_as_windows_saves_them_give_the_same_pack(imported):
    saved = {
        p.name: "\ufeff" + p.read_text().replace("\n", "\r\n").strip() for p in MODELS.iterdir()
    }
    assert await imported({}) == await imported(saved)


async def test_an_output_that_depends_on_the_order_of_a_scan_is_not_checked(imported):
    result = await imported({"4.sql": "CREATE TABLE any_one AS SELECT id FROM sales LIMIT 1"})
    assert [name for name, _ in result.warnings] == ["any_one"]
    assert result.summary[0] == "Checked outputs: takings, best_days"


def test_a_mistake_keeps_the_layout_and_comments_around_it():
    head = "create view v as  -- why\n  select a\n  from   t left join u on u.k = t.k\n"
    found = {text for _, text in mistakes(f"{head}  where a > 1\n    and b = 2;", {})}
    assert {
        f"{head}  where a >= 1\n    and b = 2;",
        f"{head}  where a > 1;",
        f"{head}  where a > 1\n    or b = 2;",
        f"{head.replace(' left', '')}  where a > 1\n    and b = 2;",
    } <= found
