import pytest
from pinwright import Catalog, InstallError, Release, TransientError


class Recorder:
    """An installer that writes down its calls and fails where it is told to."""

    def __init__(self):
        self.fetched = []
        self.performed = []
        self.flaky = {}
        self.refused = set()

    def fetch(self, pin):
        self.fetched.append(pin.digest)
        if self.flaky.get(pin.name, 0):
            self.flaky[pin.name] -= 1
            raise TransientError("connection lost")

    def perform(self, step):
        if str(step) in self.refused:
            raise InstallError("refused")
        self.performed.append(str(step))


@pytest.fixture
def installer():
    return Recorder()


@pytest.fixture
def shelf():
    """Builds a catalog from releases and from texts like 'web 1.0: http @2.0; log'."""

    def release(spec):
        if isinstance(spec, Release):
            return spec
        head, _, needs = spec.partition(":")
        return Release.of(*head.split(), needs.split(";") if needs else ())

    return lambda *specs: Catalog(*map(release, specs))
