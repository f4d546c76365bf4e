import pytest

from bugyard_shared.service import open_service
from bugyard_sql.domain import SPEC


@pytest.fixture(scope="session")
async def sql():
    async with open_service(SPEC) as service:
        yield service.domain


@pytest.fixture(scope="session")
def shop(sql):
    """Finds the shop's `fix_query` problem with a flaw of some kind and words in its statement."""

    def find(kind, words):
        infos = (p for p in sql.problems() if p.source == "shop" and p.category == kind)
        return next(p.problem_id for p in infos if words in sql.problem(p.problem_id).statement)

    return find
