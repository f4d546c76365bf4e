import pytest

from bugyard_python.domain import SPEC
from bugyard_shared.service import open_service
from tests.python.projects.playing import PACK, Player


@pytest.fixture(scope="package")
async def service():
    async with open_service(SPEC, PACK) as opened:
        yield opened


@pytest.fixture
def player(service):
    return Player(service)
