"""An installation, and carrying out plans on it."""

from dataclasses import dataclass
from typing import Protocol

from .errors import InstallError, TransientError
from .lock import Pin
from .plan import Plan, Step


class Installer(Protocol):
    """The part that touches the outside world."""

    def fetch(self, pin: Pin) -> None: ...

    def perform(self, step: Step) -> None: ...


@dataclass(frozen=True)
class Receipt:
    steps: tuple[str, ...]
    downloaded: int
    retries: int


class Site:
    def __init__(self, installer: Installer, *, quota: int | None = None, tries: int = 3) -> None:
        if tries < 1:
            raise ValueError("tries must be at least 1")
        self._installer = installer
        self._quota = quota
        self._tries = tries
        self._installed: tuple[Pin, ...] = ()
        self._archives: dict[str, int] = {}

    @property
    def installed(self) -> tuple[Pin, ...]:
        return self._installed

    @property
    def used(self) -> int:
        return sum(pin.size for pin in self._installed)

    def apply(self, plan: Plan) -> Receipt:
        if plan.base != self._installed:
            raise InstallError("the plan was made for another state")
        if self._quota is not None and self.used + plan.growth > self._quota:
            raise InstallError("over quota")
        # Downloads are what usually fails, so all of them happen before anything is touched.
        downloaded = retries = 0
        for step in plan.steps:
            pin = step.after
            if pin is not None and pin.digest not in self._archives:
                retries += self._fetch(pin)
                self._archives[pin.digest] = pin.size
                downloaded += pin.size
        self._perform(plan.steps)
        self._installed = plan.target
        return Receipt(tuple(plan.describe()), downloaded, retries)

    def sweep(self) -> int:
        """Forget the archives of what is not installed. Returns the bytes freed."""
        in_use = {pin.digest for pin in self._installed}
        spare = [digest for digest in self._archives if digest not in in_use]
        return sum(self._archives.pop(digest) for digest in spare)

    def _fetch(self, pin: Pin) -> int:
        """Download one archive. Returns the number of failed tries."""
        for failures in range(self._tries):
            try:
                self._installer.fetch(pin)
            except TransientError:
                continue
            return failures
        raise InstallError(f"could not fetch {pin.name} {pin.version}")

    def _perform(self, steps: tuple[Step, ...]) -> None:
        done: list[Step] = []
        try:
            for step in steps:
                self._installer.perform(step)
                done.append(step)
        except InstallError:
            for step in reversed(done):
                self._installer.perform(step.inverse())
            raise
