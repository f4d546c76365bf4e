from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from bugyard_gateway.app import create_app
from bugyard_gateway.settings import GatewaySettings
from tests.gateway.servers import Client, service, serving
from tests.gateway.spelling import Spelling
from tests.postgres import pooled_url, postgres_server, postgres_url

__all__ = ["pooled_url", "postgres_server", "postgres_url"]


@asynccontextmanager
async def running_gateway(**settings):
    app = create_app(GatewaySettings(**settings))
    async with serving(app) as url, Client(url) as client:
        yield client


@pytest.fixture(autouse=True)
def nothing_unforeseen(caplog):
    """The servers turn a bug into a 503 and a traceback in the log. No test may leave one."""
    yield
    assert [record for record in caplog.get_records("call") if record.exc_info] == []


@pytest.fixture(scope="package")
def shared_domain():
    return Spelling()


@pytest.fixture
def spelling(shared_domain):
    """The domain behind `service_url`, with nothing counted or released yet."""
    shared_domain.calls.clear()
    shared_domain.released.clear()
    yield shared_domain
    shared_domain.released.set()


@pytest.fixture(scope="package")
async def service_url(shared_domain):
    async with service(shared_domain) as url:
        yield url


@pytest.fixture(scope="package")
async def gateway(service_url, tmp_path_factory):
    """A client of a gateway on default settings, which tests share."""
    data = tmp_path_factory.mktemp("data")
    async with running_gateway(service_urls=[service_url], data=data) as client:
        yield client


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def own_gateway(service_url, tmp_path):
    """Makes a context manager that runs a gateway with the given settings and the test's store."""
    defaults = {"service_urls": [service_url], "data": tmp_path / "data"}
    return lambda **settings: running_gateway(**defaults | settings)


@pytest.fixture
def start(own_gateway, stack):
    """Like `own_gateway`, for one that runs until the test ends."""
    return lambda **settings: stack.enter_async_context(own_gateway(**settings))


@pytest.fixture(params=["sqlite", "postgres"])
def store(request, tmp_path):
    """The settings of an empty store, of each kind."""
    if request.param == "sqlite":
        return {"data": tmp_path / "data"}
    return {"database_url": request.getfixturevalue("postgres_url")}
