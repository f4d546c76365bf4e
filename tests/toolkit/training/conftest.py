"""A real gateway that a test can stop and start, in front of the small spelling domain."""

from contextlib import ExitStack, contextmanager

import pytest
from anyio.from_thread import start_blocking_portal

from bugyard.domains import open_bank
from bugyard_gateway.app import create_app
from bugyard_gateway.settings import GatewaySettings
from bugyard_shared.errors import OverloadedError
from tests.gateway.servers import port_of, service, serving
from tests.gateway.spelling import Spelling
from tests.toolkit.evaluation.conftest import endpoint  # noqa: F401
from tests.toolkit.training.solved import project, query  # noqa: F401


class Unreliable(Spelling):
    failures = 0

    @contextmanager
    def failing(self, times):
        """The next grades are failures of ours."""
        self.failures = times
        try:
            yield
        finally:
            self.failures = 0

    async def grade(self, problem_id, content, *, explain):
        if self.failures:
            self.failures -= 1
            raise OverloadedError("The queue is full.")
        return await super().grade(problem_id, content, explain=explain)


class Yard:
    """Its servers run on the portal's thread, so that a test may block."""

    def __init__(self, portal, service_url, data):
        self.url = None
        self._portal = portal
        self._settings = {"service_urls": [service_url], "data": data}
        self._running = ExitStack()

    def start(self, **settings):
        """Start, or restart on the same port."""
        self.stop()
        app = create_app(GatewaySettings(**self._settings | settings))
        gateway = serving(app, port_of(self.url) if self.url else 0)
        self.url = self._running.enter_context(self._portal.wrap_async_context_manager(gateway))
        return self.url

    def stop(self):
        self._running.close()


@pytest.fixture(scope="module")
def portal():
    with start_blocking_portal() as running:
        yield running


@pytest.fixture(scope="module")
def spelling():
    return Unreliable()


@pytest.fixture(scope="module")
def service_url(portal, spelling):
    with portal.wrap_async_context_manager(service(spelling)) as url:
        yield url


@pytest.fixture
def yard(portal, service_url, tmp_path):
    """A gateway of the test's own, not yet started."""
    own = Yard(portal, service_url, tmp_path / "data")
    yield own
    own.stop()


@pytest.fixture(scope="module")
def url(portal, service_url, tmp_path_factory):
    """A gateway that tests share."""
    shared = Yard(portal, service_url, tmp_path_factory.mktemp("data"))
    yield shared.start()
    shared.stop()


@pytest.fixture(scope="module")
def solution(portal):
    """Gives a reply that solves a built-in problem."""
    with portal.wrap_async_context_manager(open_bank()) as bank:
        yield lambda problem_id: portal.call(bank.solution, problem_id)
