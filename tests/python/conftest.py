import json

import pytest

from bugyard_python.domain import SPEC
from bugyard_python.importing.importer import import_file
from bugyard_shared.packs import load_packs, write_pack
from bugyard_shared.service import open_service


@pytest.fixture(scope="session")
async def python_service():
    async with open_service(SPEC) as service:
        yield service


@pytest.fixture(scope="session")
def domain(python_service):
    return python_service.domain


@pytest.fixture(scope="session")
def problem_of(domain):
    """The id of a program's first problem in a task that passes the test."""

    def find(source, task="fix_algorithm_bug", test=lambda problem: True):
        ids = (p.problem_id for p in domain.problems() if (p.source, p.task_id) == (source, task))
        return next(id_ for id_ in ids if test(domain.problem(id_)))

    return find


@pytest.fixture
def import_records(domain, tmp_path):
    """Import records, or a file, as the pack `mine`. Gives the report and a domain that has it."""

    async def run(records):
        path = tmp_path / "records.jsonl"
        if isinstance(records, list):
            path.write_text("".join(json.dumps(record) + "\n" for record in records))
        else:
            path = records
        imported = await import_file(path, "mine", domain.sandbox)
        folder = write_pack(tmp_path / "packs", "python", "mine", "test", imported)
        return imported, SPEC.open(domain.sandbox, load_packs(folder))

    return run
