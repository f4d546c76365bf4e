import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bugyard_shared.errors import BadInputError
from bugyard_shared.packs import write_pack
from bugyard_shared.service import open_service
from bugyard_sql.domain import SPEC
from bugyard_sql.importing.importer import import_file
from bugyard_sql.importing.sources import read_source

ZOO = """
PRAGMA journal_mode = WAL;
CREATE TABLE keeper (id int PRIMARY KEY, name text, age int);
CREATE TABLE animal (id int PRIMARY KEY, species text, keeper_id int REFERENCES keeper);
INSERT INTO keeper VALUES
  (1, 'Ada', 30), (2, 'Bo', 52), (3, CAST(x'4cff' AS text), 52), (4, 'Cy', 41);
INSERT INTO animal VALUES (1, 'otter', 1), (2, 'lynx', 1), (3, 'otter', 2), (4, 'heron', 3);
"""
JOINED = "FROM keeper k JOIN animal a ON a.keeper_id = k.id"
RECORDS = [
    {"query": f'SELECT DISTINCT name, age {JOINED} WHERE species = "otter" AND age > 35'},
    {"id": "tie", "query": "SELECT name FROM keeper ORDER BY age DESC LIMIT 1"},
    {"id": "own", "query": "SELECT id FROM keeper WHERE age > 99", "broken": "SELECT nope"},
    {"id": "same", "query": "SELECT age FROM keeper", "broken": "SELECT age + 0 FROM keeper"},
    {"id": "lost", "query": "SELECT 1", "db_id": "farm"},
    {"id": "write", "query": "DROP TABLE keeper"},
]


@pytest.fixture(scope="module")
async def zoo(sql, tmp_path_factory):
    folder = tmp_path_factory.mktemp("zoo")
    (folder / "zoo").mkdir()
    with closing(sqlite3.connect(folder / "zoo" / "zoo.sqlite")) as db:
        db.executescript(ZOO)
    path = folder / "dev.json"
    path.write_text(json.dumps([{"db_id": "zoo", "question": "Which?"} | r for r in RECORDS]))
    imported = await import_file(path, "zoo", sql.sandbox, databases=folder)
    async with open_service(
        SPEC, write_pack(folder / "out", "sql", "zoo", "test", imported)
    ) as pack:
        yield imported, pack.domain


def test_records_are_kept_or_left_out_with_a_reason(zoo):
    imported, _ = zoo
    reasons = dict(imported.left_out)
    assert (imported.kept, list(reasons)) == (3, ["same", "lost", "write"])
    assert "farm.sqlite" in reasons["lost"]
    assert [label for label, _ in imported.warnings] == ["tie"]
    assert {"zoo/0/0", "zoo/tie/0", "zoo/own"} <= {p["problem_id"] for p in imported.problems}


async def check_pack(domain, name):
    problems = [p.problem_id for p in domain.problems() if p.task_id == name]
    assert problems
    for problem in problems:
        starter = (await domain.describe(problem, hints=True)).starter
        assert (await domain.grade(problem, await domain.solution(problem), explain=True)).solved
        assert (await domain.grade(problem, starter, explain=True)).score <= 0.1


async def test_references_are_solved_and_broken_queries_are_not(zoo):
    await check_pack(zoo[1], "zoo")


@pytest.mark.parametrize(
    ("problem", "query", "solved"),
    [
        (
            "0",
            f"SELECT age, name {JOINED} WHERE species = 'otter' AND age >= 36 GROUP BY 1, 2",
            True,
        ),
        ("0", f"SELECT name, age {JOINED} WHERE species = 'otter' AND age > 35", False),
        ("0", f"SELECT DISTINCT name, age {JOINED} WHERE species = 'otter' AND age >= 35", False),
        ("0", f"SELECT DISTINCT name, age {JOINED} WHERE age > 35", False),
        ("tie", "SELECT name FROM keeper WHERE age = (SELECT max(age) FROM keeper)", True),
        ("tie", "SELECT 'Bo'", False),
    ],
)
async def test_variations_tell_wrong_answers_from_equivalent_ones(zoo, problem, query, solved):
    assert (await zoo[1].grade(f"zoo/{problem}/0", query, explain=True)).solved is solved


async def test_a_file_of_other_records_is_refused(sql, tmp_path):
    (tmp_path / "f.jsonl").write_text('{"prompt": "x"}')
    with pytest.raises(BadInputError, match="db_id"):
        await import_file(tmp_path / "f.jsonl", "x", sql.sandbox, databases=tmp_path)


async def test_a_stored_pack_still_opens_and_grades():
    async with open_service(SPEC, Path(__file__).parent / "stored_pack") as service:
        await check_pack(service.domain, "stored_pack")


async def test_a_sample_of_spider_is_kept(sql, public_data, tmp_path):
    lines = (public_data / "spider" / "dev.jsonl").read_text().splitlines()[::40]
    (tmp_path / "dev.jsonl").write_text("\n".join(lines))
    databases = public_data / "spider" / "database"
    imported = await import_file(tmp_path / "dev.jsonl", "s", sql.sandbox, databases=databases)
    assert imported.kept >= 0.85 * len(lines)
    async with open_service(SPEC, write_pack(tmp_path, "sql", "s", "test", imported)) as service:
        await check_pack(service.domain, "s")


PETS = "CREATE TABLE pets (id INTEGER PRIMARY KEY, name TEXT, kind TEXT, age INTEGER);" + "".join(
    f"INSERT INTO pets VALUES ({n}, 'pet {n}', '{('cat', 'dog', 'eel')[n % 3]}', {n * 5 % 11});"
    for n in range(1, 25)
)
OLDER = "SELECT name FROM pets WHERE kind = {} AND age > {}"
PET_RECORDS = [
    {"question_id": 7, "SQL": OLDER.format("'cat'", 6), "evidence": "Old is over 6.", "grade": 1},
    {"id": "named", "query": OLDER.format(":kind", ":age"), "params": {"kind": "cat", "age": 3}},
    {"id": "listed", "query": OLDER.format("?", "?"), "parameters": ["dog", 2], "sql": {}},
    {"id": "fixed", "query": "SELECT name || :s FROM pets WHERE age > 2", "params": {"s": "!"}},
    {"question_id": "unbound", "query": OLDER.format(":kind", 1)},
    {"id": "spare", "query": OLDER.format("?", 1), "params": ["cat", 1]},
    {"id": "nested", "query": OLDER.format(":kind", 1), "params": {"kind": ["cat"]}},
]


@pytest.fixture(scope="module")
async def pets(sql, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pets")
    (folder / "pets.sql").write_text(PETS)
    path = folder / "dev.json"
    path.write_text(json.dumps([{"db_id": "pets", "question": "Which?"} | r for r in PET_RECORDS]))
    imported = await import_file(path, "pets", sql.sandbox, databases=folder)
    async with open_service(SPEC, write_pack(folder, "sql", "pets", "test", imported)) as pack:
        yield imported, pack.domain


def test_nothing_is_dropped_in_silence(pets):
    imported, _ = pets
    assert [(label, text.split(" (")[0].split(",")[0]) for label, text in imported.warnings] == [
        ("field grade", "it is not used"),
        ("field sql", "it is not used"),
        ("fixed", ":s has too few values"),
    ]
    assert dict(imported.left_out) == {
        "unbound": "its query has :kind, for which 'params' gives no value",
        "spare": "its query must have one placeholder for each value in 'params'",
        "nested": "the parameter 'kind' must be text, a number or null",
    }


async def test_an_imported_prompt_has_the_evidence_the_parameters_and_what_may_repeat(pets):
    await check_pack(pets[1], "pets")
    prompt = (await pets[1].describe("pets/7/0", hints=True)).prompt
    assert "Old is over 6." in prompt
    assert "may repeat values" in prompt
    assert "`:p2` (such as" in (await pets[1].describe("pets/listed/0", hints=True)).prompt


@pytest.mark.parametrize(
    ("kind", "age", "solved"),
    [
        ("%(kind)s", "@age", True),
        ("?", "?", True),
        ("'cat'", ":age", False),
        (":kind", "3", False),
        (":kind", ":age - 1", False),
    ],
)
async def test_an_answer_must_use_the_parameters(pets, kind, age, solved):
    grade = await pets[1].grade("pets/named/0", OLDER.format(kind, age), explain=True)
    assert grade.solved is solved


async def test_records_in_the_layout_of_bird_are_kept(sql, public_data):
    folder = public_data / "imports"
    imported = await import_file(folder / "bird.json", "b", sql.sandbox, databases=folder)
    assert {problem["problem_id"].split("/")[1] for problem in imported.problems} == {"41", "42"}


async def test_sql_that_trails_a_stored_definition_is_never_run(sql, tmp_path):
    with closing(sqlite3.connect(tmp_path / "odd.sqlite")) as db:
        db.executescript(
            "CREATE TABLE a (b); PRAGMA writable_schema = ON;"
            "UPDATE sqlite_master SET sql = sql || '; CREATE TABLE smuggled (c)'"
        )
    with pytest.raises(ValueError, match="malformed"):
        await read_source(tmp_path / "odd.sqlite", sql.sandbox)
